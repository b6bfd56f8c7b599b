"""Visits every screen. `python -m tools.harness.tour FOLDER` saves a picture of each."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

import pygame

from game.ai.brain import Brain
from game.learn.lessons import Task, load_lessons
from game.levels import LEVELS
from game.play.match import OfferKind
from game.play.remote import Terms
from game.record.players import Player
from game.rules import Colour, Game, action_name
from game.rules.clock import TimeControl
from game.storage.games import GameStore
from game.ui.screens.lessons import LessonScreen
from game.words.i18n import _
from net.client.online_match import Surroundings
from net.relay.limits import Limits
from net.service import NetworkService
from tools.bench.games import engine_game
from tools.harness.driver import Driver, InstantWorker
from tools.harness.local_relay import LocalRelay


def _stops(window: Driver, folder: Path) -> Iterator[str]:
    app = window.app
    app.routes.welcome()
    yield "welcome"
    yield from _games(window)
    app.return_to_title()
    yield "title"
    for key in (
        "new",
        "ladder",
        "lessons",
        "puzzles",
        "games",
        "settings",
        "controls",
        "credits",
        "rules",
    ):
        app.return_to_title()
        window.send()
        window.press(key)
        yield key
    window.press("page")
    yield "rulings"
    yield from _learning(window)
    yield from _online(window, folder)
    app.return_to_title()
    window.skip(60)
    yield "demo"
    app.routes.crash("The details are in a file.")
    yield "crash"


def _games(window: Driver) -> Iterator[str]:
    game, _chances = engine_game(Brain(), LEVELS[3], Game.from_actions(), Random(3))
    players, turns = {Colour.BLACK: Player("Ada"), Colour.WHITE: Player(level=7)}, game.turns()
    window.app.routes.start_local(game.up_to(turns[14].start), players, TimeControl(600, 5))
    yield "game"
    window.press("hint")
    yield "hint"
    window.press("hint", "forecast")
    yield "forecast"
    window.press("menu")
    yield "pause"
    window.press("resign")
    yield "resign"
    window.app.routes.start_local(
        game.up_to(-1), dict.fromkeys(Colour, Player()), tags={"Series": "3 2 1 61 58"}
    )
    window.send()
    window.type("pass")
    window.skip(2)
    yield "count"
    window.skip(7)
    yield "result"
    window.press("review")
    yield "review"
    window.screen.study.go_to_turn(7)
    window.screen.study.set_comment("A comment.")
    yield "review-turn"
    window.type(action_name(window.screen.study.cursor.position.legal_actions[0]))
    yield "variation"
    window.press("comment", "answer-keys")
    yield "keyboard"


def _learning(window: Driver) -> Iterator[str]:

    for number, lesson in enumerate(load_lessons()):
        window.app.show(screen := LessonScreen(window.app, number))
        for index, step in enumerate(lesson.steps):
            screen.run.feedback = _(step.wrong or step.done or step.say)
            yield f"lesson-{number + 1}-{index + 1}"
            if step.task is not Task.GAME and not screen.run.is_last:
                screen.run.advance()
    window.app.return_to_title()
    window.send()
    window.press("puzzles", "daily")
    yield "puzzle"
    while (attempt := window.screen.attempt).is_right is None:
        window.type(action_name(attempt.game.position.legal_actions[0]))
    yield "puzzle-answer"


def _online(window: Driver, folder: Path) -> Iterator[str]:
    relay, home = LocalRelay(folder / "tour-relay", Limits()), folder / "tour-guest"
    other = NetworkService(Surroundings(home, GameStore(home, print), lambda: None, print))
    theirs = other.create(str(relay.address), "Bob", Terms(control=TimeControl(300, 3)))

    def until(key: str) -> None:
        def is_there() -> bool:
            theirs.poll(window.now)
            return any(control.key.startswith(key) for control in window.app.frame.controls)

        window.until(is_there)

    window.app.return_to_title()
    window.send()
    window.press("online")
    yield "online"
    window.press("relay")
    yield "relay"
    window.type(str(relay.address))
    until("match-")
    yield "lobby"
    window.press("host")
    until("copy")
    yield "invite"
    window.press("cancel")
    window.screen.join(theirs.invite, watch=False)
    until("chat")
    window.until(lambda: theirs.poll(window.now) or theirs.has_started)
    theirs.play(60, window.now)
    theirs.say("Good luck!")
    theirs.say("This is a rather longer line, which has to wrap.")
    theirs.propose(OfferKind.DRAW, window.now)
    until("accept")
    yield "online-game"
    window.press("chat")
    yield "chat"
    window.press("close")
    theirs.close(window.now)
    window.until(lambda: window.screen.match.claim_at)
    yield "away"
    relay.close()
    window.until(lambda: window.screen.match.problem)
    yield "reconnecting"
    window.app.routes.join(theirs.invite, "Carol", watch=True)
    window.until(lambda: window.screen.match.problem)
    yield "failure"


def tour(window: Driver, folder: Path) -> Iterator[str]:
    """Yields each stop's name while it is on show."""
    for name in _stops(window, folder):
        window.send()
        window.skip(0.7)
        yield name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 800))
    parser.add_argument("--theme", default="forest")
    parser.add_argument("--language", default="en")
    parser.add_argument("--large-text", action="store_true")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        window = Driver(Path(scratch, "home"), tuple(args.size))
        window.app.worker = InstantWorker(0.5)
        window.app.change_settings(
            theme=args.theme, language=args.language, large_text=args.large_text
        )
        for name in tour(window, Path(scratch)):
            pygame.image.save(window.app.display.surface, args.folder / f"{name}.png")
        window.close()


if __name__ == "__main__":
    main()
