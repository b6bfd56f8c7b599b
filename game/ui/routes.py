"""The navigator: the ways from one part of the program to another.

A screen is imported when it is first needed, since most of them load NumPy, which is slow.
So is each kind of match.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.record import Record, RecordError
from game.rules import Colour, Game, Start
from game.ui.kit.display import pasted_text
from game.ui.screens.dialog import confirm, tell
from game.ui.screens.screen import Screen
from game.ui.screens.services import Services
from game.ui.stack import Stack
from game.words.i18n import _

if TYPE_CHECKING:
    from game.play.match import Match
    from game.play.remote import ClubSeat, RemoteMatch, RunningClub
    from game.present.moment import Why
    from game.tactics.ideas import Idea
    from game.ui.board.fungus import Fungus


def _fungus_class() -> "type[Fungus]":
    from game.ui.board.fungus import Fungus

    return Fungus


class Routes(Stack):
    def __init__(self, services: Services, before_change: Callable[[Screen], None]) -> None:
        super().__init__(before_change)
        self._services = services
        self.has_quit = False
        self._quit_question: Screen | None = None

    def quit(self) -> None:
        """At once, unless something would be lost. To ask again is to agree to the question."""
        from game.ui.screens.quitting import UnsavedDialog

        warning = next(filter(None, (screen.leave_warning() for screen in self.screens)), "")
        warning = warning or self._services.quit_warning()
        if any(isinstance(screen, UnsavedDialog) for screen in self.screens):
            self.quit_now()
        elif warning and self._quit_question not in self.screens:
            self._quit_question = confirm(
                self._services, self, _("Quit?"), warning, _("Quit"), self._quit_if_saved
            )
        else:
            self._quit_if_saved()

    def _quit_if_saved(self) -> None:
        from game.ui.screens.quitting import UnsavedDialog

        if self._services.save_everything():
            self.quit_now()
        else:
            self.push(UnsavedDialog(self._services, self, self.quit_now))

    def quit_now(self) -> None:
        self.has_quit = True

    # The title, and the pages that only tell

    def title(self) -> None:
        from game.ui.screens.title import TitleScreen

        self.push(TitleScreen(self._services, self, _fungus_class))

    def welcome(self) -> None:
        from game.ui.screens.welcome import greet

        greet(self._services, self)

    def demo(self) -> None:
        from game.ui.screens.demo import DemoScreen

        self.push(DemoScreen(self._services, self))

    def crash(self, message: str) -> None:
        from game.ui.screens.about import CrashScreen

        self.push(CrashScreen(self._services, self, message))

    def player_page(self) -> None:
        from game.ui.screens.statistics import StatisticsScreen

        self.push(StatisticsScreen(self._services, self))

    def settings(self) -> None:
        from game.ui.screens.settings import SettingsScreen

        self.push(SettingsScreen(self._services, self))

    def rules(self) -> None:
        from game.ui.screens.rules import RulesScreen

        self.push(RulesScreen(self._services, self))

    def credits(self) -> None:
        from game.ui.screens.about import CreditsScreen

        self.push(CreditsScreen(self._services, self))

    def toggle_controls(self) -> None:
        from game.ui.screens.about import ControlsScreen

        if isinstance(self.top, ControlsScreen):
            self.top.close()
        else:
            self.push(ControlsScreen(self._services, self))

    # Learning

    def learning(self) -> None:
        from game.ui.screens.learning_menu import LearningMenu

        self.show(LearningMenu(self._services, self))

    def lessons(self, *, begin: bool = False) -> None:
        from game.ui.screens.learning.lessons import LessonsScreen
        from game.ui.screens.learning_menu import LearningMenu

        lessons = LessonsScreen(self._services, self)
        if not isinstance(self.top, LearningMenu):
            self.learning()
        self.push(lessons)
        if begin:
            lessons.begin(0)

    def puzzles(self) -> None:
        from game.ui.screens.learning.puzzles import PuzzlesScreen

        self.push(PuzzlesScreen(self._services, self))

    def lesson_on(self, idea: "Idea") -> None:
        from game.ui.screens.learning.lessons import open_idea

        open_idea(self._services, self, idea)

    def daily_puzzle(self) -> None:
        from game.ui.screens.learning.puzzles import open_daily

        open_daily(self._services, self)

    def rush(self, *, begin: bool = False) -> None:
        from game.ui.screens.learning.rush import RushScreen

        self.puzzles()
        scores = RushScreen(self._services, self)
        self.push(scores)
        if begin:
            scores.begin()

    def review(
        self,
        record: Record,
        path: Path,
        on_notes: Callable[[Record], None] | None = None,
        *,
        turn: int | None = None,
    ) -> None:
        from game.ui.screens.review import ReviewScreen

        self.push(ReviewScreen(self._services, self, record, path, on_notes, turn=turn))

    def why(self, why: "Why") -> None:
        from game.ui.screens.review.moment import MomentScreen

        self.push(MomentScreen(self._services, self, why))

    def analyse(self, record: Record | None = None, *, after_turns: int | None = None) -> None:
        from game.ui.screens.review import ReviewScreen

        record = record or Record(Game.from_actions())
        path = self._services.games.new_path()
        board = ReviewScreen(self._services, self, record, path, None, is_analysis=True)
        if after_turns is not None:
            board.study.lines.go_to_turn(after_turns)
        self.push(board)

    # Playing

    def new_game(self, *, for_two: bool = False) -> None:
        from game.ui.screens.new_game import NewGameScreen

        self.push(NewGameScreen(self._services, self, for_two=for_two))

    def ladder(self) -> None:
        from game.ui.screens.ladder import LadderScreen

        self.show(LadderScreen(self._services, self))

    def library(self) -> None:
        from game.ui.screens.library import LibraryScreen

        self.push(LibraryScreen(self._services, self))

    def online(self) -> None:
        from game.ui.screens.friend.online import OnlineScreen

        self.push(OnlineScreen(self._services, self))

    def join(self, invite: str, name: str, *, watch: bool) -> None:
        from game.ui.screens.friend.online import OnlineScreen

        screen = OnlineScreen(self._services, self, name=name, is_watching=watch)
        self.push(screen)
        if invite:
            screen.join(invite, watch=watch)

    def enter_remote(
        self, match: "RemoteMatch", on_invite: Callable[[str], None] | None = None
    ) -> None:
        from game.ui.screens.friend.waiting import WaitingScreen

        self._services.claim_seat(match)
        self.push(WaitingScreen(self._services, self, match, on_invite))

    def set_up_club(self) -> None:
        from game.ui.screens.club.set_up import ClubSetUpScreen

        self.push(ClubSetUpScreen(self._services, self))

    def resume_club(self) -> None:
        from game.ui.screens.club.past import open_club

        open_club(self._services, self, self._services.network.resume_club)

    def run_club(self, running: "RunningClub", on_ready: Callable[[], None] | None = None) -> None:
        from game.ui.screens.club.organiser import OrganiserScreen

        self.show(OrganiserScreen(self._services, self, running, on_ready))

    def enter_club(self, seat: "ClubSeat") -> None:
        from game.ui.screens.club.member import MemberScreen

        self.show(MemberScreen(self._services, self, seat))

    def start_local(self, record: Record) -> None:
        from game.play.local import LocalMatch

        games, record = self._services.games, self._services.claim(record)
        self._enter(LocalMatch(record, games, games.new_path(), self._services.worker))

    def start_by_message(self, start: Start, seat: Colour, *, is_even: bool = False) -> None:
        from game.ui.screens.friend.message_game import start_by_message

        start_by_message(self._services, self, start, seat, is_even=is_even)

    def paste_message(self) -> None:
        from game.ui.screens.friend.message_game import paste_message

        paste_message(self._services, self, pasted_text())

    def open_file(self, path: Path) -> None:
        self._services.games.flush()
        try:
            self.open_record(self._services.games.read(path), path)
        except RecordError as error:
            self._tell_unopened(f"{path.name}: {error}")

    def open_record(self, record: Record, source: Path | None) -> None:
        """Review a finished game, or go on with any other."""
        from game.play.joining import resumed_match
        from game.play.remote import NetworkError
        from game.record.opening import opens_in_review

        services = self._services
        for warning in record.warnings:
            services.notify(warning)
        path = services.games.own_path(source)
        is_review = opens_in_review(record)
        if not (is_review and self.top.lists_games):
            self.return_to_title()  # whatever is open saves itself, and frees its port
        if is_review:
            self.review(record, path)
            return
        claim = partial(services.claim, is_saved=path.exists())
        try:
            match = resumed_match(
                record, path, services.games, services.worker, lambda: services.network, claim
            )
        except NetworkError as error:
            self._tell_unopened(str(error))
        else:
            self._enter(match)

    def _enter(self, match: "Match") -> None:
        from game.play.by_message.match import MessageMatch
        from game.play.local import LocalMatch
        from game.play.remote import RemoteMatch
        from game.ui.screens.friend.message_game import MessageGameScreen
        from game.ui.screens.game.local import LocalGameScreen

        if isinstance(match, RemoteMatch):
            self.enter_remote(match)
        elif isinstance(match, MessageMatch):
            self.show(MessageGameScreen(self._services, self, match))
        elif isinstance(match, LocalMatch):
            self.show(LocalGameScreen(self._services, self, match))

    def _tell_unopened(self, reason: str) -> None:
        tell(self._services, self, _("That game cannot be opened"), reason)
