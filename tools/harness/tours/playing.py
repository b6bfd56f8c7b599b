"""The stops of a local game."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from game.ai.brain import Brain
from game.levels import LEVELS
from game.record.players import Player
from game.rules import Colour, Game, Start
from game.rules.clock import TimeControl
from game.tactics.ground import left_open
from tools.engines.games import engine_game
from tools.harness.driver import Driver


def stops(window: Driver, folder: Path) -> Iterator[str]:
    game, _chances = engine_game(Brain(), LEVELS[3], Game.from_actions(), Random(3))
    players, turns = {Colour.BLACK: Player(), Colour.WHITE: Player(level=7)}, game.turns()
    window.start_local(game.up_to(turns[14].start), players, TimeControl(600, 5))
    yield "game"
    window.press("turn-9")
    yield "look-back"
    window.press("back", "hint")
    yield "help-costs"
    window.press("confirm")
    yield "hint"
    window.until(lambda: window.screen.kept.runner.assistant.elsewhere)
    window.send()
    window.press("why")
    window.skip(5)
    yield "why-here"
    window.press("back")
    window.press("threat")
    yield "threat"
    window.press("forecast")
    yield "forecast"
    window.press("forecast", "count")
    yield "count-asked"
    window.press("menu")
    yield "pause"
    window.press("share")
    yield "share"
    window.press("resume", "menu", "resign")
    yield "resign"
    early = next(t for t in turns[16:] if left_open(t.before) and t.before.lead(t.before.mover) > 0)
    window.start_local(game.up_to(early.start), dict.fromkeys(Colour, Player()))
    window.send()
    window.press("outlook", "pass")
    yield "pass-question"
    window.press("confirm")
    yield "after-a-pass"
    yield from _coach(window, game.up_to(turns[14].start))
    with_head_start = Game.from_start(Start(komi=2.5), game.actions[:-1])
    window.start_local(
        with_head_start, dict.fromkeys(Colour, Player()), tags={"Series": "3 2 1 61 58"}
    )
    window.send()
    window.type("pass")
    window.skip(2)
    yield "count"
    window.skip(7)
    window.skip(2)
    yield "result-of-two"
    window.press("board")
    yield "final-board"
    window.start_local(
        Game.from_actions(4), {Colour.BLACK: Player(level=3.5), Colour.WHITE: Player()}
    )
    yield "greeting"


def _coach(window: Driver, game: Game) -> Iterator[str]:
    window.app.services.change_settings(coach=True)
    window.start_local(game, {Colour.BLACK: Player(), Colour.WHITE: Player(level=2)})
    window.send()
    window.type("pass")
    window.until(lambda: window.screen.kept.runner.assistant.blunder)
    yield "coach"
    window.app.services.change_settings(coach=False)
