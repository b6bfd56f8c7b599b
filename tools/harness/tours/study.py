"""The stops of the review, the analysis board and setting up a position."""

from collections.abc import Iterator
from pathlib import Path

from game.record import parse_record
from game.record.players import Player, new_record
from game.rules import Colour
from game.rules.cells import action_names
from tools.engines.games import turns_from
from tools.harness.driver import Driver

_GAME = (
    "h8 j6 f10 b4 j5 e3 g8 g9 g10 h11 h10 b5 d3 e9 i5 i8 f3 d8 i10 b3 c3 b2 j11 c6 g3 f11 f7 k6 "
    "c8 k7 a2 i6 a1 k8 j8 h6 b7 h4 a5 k11 h5 a6 f9 k9 g5 d7 f6 e7 f5 d6 e5 d4 c5 e6 pass pass "
)


def stops(window: Driver, folder: Path) -> Iterator[str]:
    yield from _review(window)
    yield from _analysis(window)


def _review(window: Driver) -> Iterator[str]:
    game = parse_record(_GAME.encode()).game
    players = {Colour.BLACK: Player(), Colour.WHITE: Player(level=2)}
    window.app.routes.open_record(new_record(game, players), None)
    study = window.screen.study
    window.until(lambda: study.analyst.is_explained)
    yield "review"
    window.press("moment-black-0")
    window.skip(5)
    yield "moment"
    window.press("play-out")
    window.until(lambda: not window.screen.activity.moment.is_working)
    window.skip(20)
    yield "played-out"
    window.press("retry")
    yield "retry"
    window.press("better")
    window.skip(5)
    yield "better-line"
    window.press("back", "explore")
    study.lines.go_to_turn(16)
    study.lines.set_comment("A comment.")
    played = set(game.turns()[16].actions)
    others = [
        turn for turn, _before in turns_from(study.lines.cursor.position) if set(turn) != played
    ]
    for actions in others[:2]:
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
    window.app.routes.player_page()
    yield "to-work-on"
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
    window.press("forecast", "turns", "more")
    yield "analysis-menu"
    window.press("numbers", "more", "sketch")
    window.type("g7 g7", "d3 b4", "e6 h7")
    yield "sketch"
    window.press("back", "set-up")
    window.type("d4")
    yield "set-up"
