"""The stops of the review."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from game.ai.brain import Brain
from game.levels import LEVELS
from game.record import Record
from game.rules import Game, action_name
from tools.bench.games import engine_game
from tools.harness.driver import Driver


def stops(window: Driver, folder: Path) -> Iterator[str]:
    game, _chances = engine_game(Brain(), LEVELS[3], Game.from_actions(), Random(3))
    window.app.routes.open_record(Record(game), None)
    yield "review"
    window.screen.study.go_to_turn(7)
    window.screen.study.set_comment("A comment.")
    yield "review-turn"
    window.type(action_name(window.screen.study.cursor.position.legal_actions[0]))
    yield "variation"
    window.press("comment", "answer-keys")
    yield "keyboard"
