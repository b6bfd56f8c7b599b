"""Play two text engines over paired random openings, and give the first one's Elo lead.

python -m tools.bench.arena "python main.py engine --level 5" "./uct 10000 {seed}" --games 200
"""

import argparse
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from random import Random
from statistics import mean

from game.rules import Colour, Game, action_name, parse_action
from game.rules.start import parse_komi
from tools.engines.elo import summary
from tools.engines.games import random_opening


class Engine:
    def __init__(self, command: str, seed: int, stack: ExitStack) -> None:
        words = shlex.split(command.replace("{seed}", str(seed)))
        pipe = subprocess.PIPE
        self._process = stack.enter_context(
            subprocess.Popen(words, stdin=pipe, stdout=pipe, text=True)
        )
        self.seconds = 0.0
        self.actions = 0
        self.knows_komi = self._reply("komi 0").startswith("=")

    def _reply(self, command: str) -> str:
        assert self._process.stdin
        print(command, file=self._process.stdin, flush=True)
        return "".join(iter(self._read_line, "\n"))

    def ask(self, command: str) -> str:
        reply = self._reply(command)
        if not reply.startswith("="):
            raise RuntimeError(f"{self._process.args!r} answered {command!r} with {reply!r}")
        return reply[1:].strip()

    def _read_line(self) -> str:
        return (self._process.stdout and self._process.stdout.readline()) or "\n"


def play(black: Engine, white: Engine, opening: Game) -> Game:
    """The count is made here, so an engine that knows no head start can be given one."""
    game = Game.from_start(opening.start)
    engines = {Colour.BLACK: black, Colour.WHITE: white}
    for engine in (black, white):
        engine.ask(f"boardsize {game.side}")
        if engine.knows_komi:
            engine.ask(f"komi {game.start.komi:g}")
    while not game.result:
        mover, listeners = game.position.mover, [black, white]
        if len(game.actions) < len(opening.actions):
            action = opening.actions[len(game.actions)]
        else:
            engine, started = engines[mover], time.monotonic()
            named = parse_action(engine.ask(f"genmove {mover.value}"), game.side)
            engine.seconds += time.monotonic() - started
            engine.actions += 1
            action, listeners = -1 if named is None else named, [engines[mover.other]]
        game = game.play(action)
        for engine in listeners:
            engine.ask(f"play {mover.value} {action_name(action)}")
    return game


def play_pairs(args: argparse.Namespace, seeds: range) -> tuple[list[float], list[float]]:
    """Each opening with each engine as Black: the first engine's leads, and each one's pace."""
    leads = []
    with ExitStack() as stack:
        first, second = (Engine(command, seeds[0], stack) for command in (args.first, args.second))
        for seed in seeds:
            komi = args.komi[seed % len(args.komi)]
            opening = random_opening(args.size, args.opening, Random(seed), komi)
            for colour, pair in zip(Colour, ((first, second), (second, first)), strict=True):
                leads.append(play(*pair, opening).position.lead(colour))
            print(f"opening {seed}: {leads[-2:]}", file=sys.stderr, flush=True)
        return leads, [engine.seconds / engine.actions for engine in (first, second)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", help="a command; {seed} in it becomes a number")
    parser.add_argument("second")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--size", type=int, default=6)
    parser.add_argument("--opening", type=int, default=4, help="random stones to begin with")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2, help="games at a time")
    parser.add_argument(
        "--komi", type=parse_komi, nargs="+", default=[0], help="the openings take these in turn"
    )
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.games // 2)
    shares = [seeds[job :: args.jobs] for job in range(min(args.jobs, len(seeds)))]
    with ThreadPoolExecutor(args.jobs) as pool:
        played = list(pool.map(partial(play_pairs, args), shares))
    leads = [lead for share, _paces in played for lead in share]
    first, second = (mean(paces[index] for _share, paces in played) for index in (0, 1))
    print(f"{summary(leads)}; {first:.3f} s and {second:.3f} s an action")


if __name__ == "__main__":
    main()
