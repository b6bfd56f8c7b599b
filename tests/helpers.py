import json
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from game.rules import PASS, Game, parse_action

ROOT = Path(__file__).parents[1]
DATA = Path(__file__).parent / "data"
VECTORS = json.loads((DATA / "rules.json").read_text())
SETUP = "f6 a1 a3 k6 k11 a6"


def game_of(names, side=6):
    names = names.split() if isinstance(names, str) else names
    return Game.from_actions(side, [parse_action(name, side) for name in names])


def vector(note):
    return next(entry for entry in VECTORS["positions"] if entry["note"] == note)


def vector_game(note):
    return game_of(vector(note)["actions"], vector(note)["size"])


def random_game(seed, side=6, length=None):
    random, game = Random(seed), Game.from_actions(side)
    while not game.result and len(game.actions) != length:
        actions = game.position.legal_actions
        cells = [action for action in actions if action != PASS]
        game = game.play(random.choice(cells if cells and random.random() < 0.9 else actions))
    return game


def command(*arguments):
    return [sys.executable, str(ROOT / "main.py"), *map(str, arguments)]


def mycelium(*arguments, stdin=b"", **environment):
    stdin = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        command(*arguments),
        input=stdin,
        capture_output=True,
        timeout=100,
        cwd="/",
        env=os.environ | environment,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return value
