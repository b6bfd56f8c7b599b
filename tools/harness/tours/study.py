"""The stops of the review, the analysis board and setting up a position."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from game.ai.brain import Brain
from game.levels import LEVELS
from game.record.players import Player, new_record
from game.rules import Colour, Game
from game.rules.cells import action_names
from tools.bench.games import engine_game, turns_from
from tools.harness.driver import Driver


def stops(window: Driver, folder: Path) -> Iterator[str]:
    yield from _review(window)
    yield from _analysis(window)


def _review(window: Driver) -> Iterator[str]:
    game, _chances = engine_game(Brain(), LEVELS[2], Game.from_actions(), Random(3))
    players = {Colour.BLACK: Player("Ada"), Colour.WHITE: Player(level=2)}
    window.app.routes.open_record(new_record(game, players), None)
    study = window.screen.study
    window.until(lambda: study.analyst.progress is None)
    yield "review"
    window.press("moment-black-1")
    window.skip(5)
    yield "moment"
    window.press("onward")
    yield "retry"
    window.press("better")
    window.skip(5)
    yield "better-line"
    window.press("back", "explore")
    study.lines.go_to_turn(16)
    study.lines.set_comment("A comment.")
    for actions, _before in list(turns_from(study.lines.cursor.position))[:2]:
        window.type(*action_names(actions))
        window.press("previous")
    window.press("mistake")
    yield "review-turn"
    study.lines.go_to_turn(16)
    window.type(*action_names(actions))
    window.until(lambda: study.analysis)
    yield "variation"
    window.press("more", "comment", "answer-keys")
    yield "keyboard"
    window.app.routes.return_to_title()


def _analysis(window: Driver) -> Iterator[str]:
    window.app.routes.analyse()
    study = window.screen.study
    window.type("c3", "c6 h4", "h9 e9", "f3", "d3 e3", "d6 e6")
    window.until(lambda: study.analysis)
    yield "analysis"
    window.press("forecast")
    row = next(control for control in window.app.frame.controls if control.key == "candidate-0")
    window.point(row.rect.center)
    yield "analysis-line"
    window.press("set-up")
    window.type("d4")
    yield "set-up"
