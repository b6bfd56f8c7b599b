"""The ways from one part of the program to another. Each screen is imported when first needed."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from game.play.local import LocalMatch
from game.play.remote import NetworkError, RemoteMatch
from game.record import Record, RecordError, read_record
from game.record.players import Players, new_record, with_tags
from game.rules import Game
from game.rules.clock import TimeControl
from game.ui.widgets.dialog import tell
from game.words.i18n import _

if TYPE_CHECKING:
    from game.ui.app import App


class Routes:
    def __init__(self, app: "App") -> None:
        self._app = app

    def title(self) -> None:
        from game.ui.screens.title import TitleScreen

        self._app.push(TitleScreen(self._app))

    def welcome(self) -> None:
        from game.ui.screens.title import offer_lessons

        if not self._app.settings.welcomed:
            offer_lessons(self._app)

    def crash(self, message: str) -> None:
        from game.ui.screens.about import CrashScreen

        self._app.push(CrashScreen(self._app, message))

    def new_game(self) -> None:
        from game.ui.screens.new_game import NewGameScreen

        self._app.push(NewGameScreen(self._app))

    def ladder(self) -> None:
        from game.ui.screens.ladder import LadderScreen

        self._app.show(LadderScreen(self._app))

    def lessons(self, *, begin: bool = False) -> None:
        from game.ui.screens.lessons import LessonsScreen

        self._app.show(lessons := LessonsScreen(self._app))
        if begin:
            lessons.begin(0)

    def puzzles(self) -> None:
        from game.ui.screens.puzzles import PuzzlesScreen

        self._app.push(PuzzlesScreen(self._app))

    def library(self) -> None:
        from game.ui.screens.library import LibraryScreen

        self._app.push(LibraryScreen(self._app))

    def settings(self) -> None:
        from game.ui.screens.settings import SettingsScreen

        self._app.push(SettingsScreen(self._app))

    def rules(self) -> None:
        from game.ui.screens.rules import RulesScreen

        self._app.push(RulesScreen(self._app))

    def credits(self) -> None:
        from game.ui.screens.about import CreditsScreen

        self._app.push(CreditsScreen(self._app))

    def toggle_controls(self) -> None:
        from game.ui.screens.about import ControlsScreen

        if isinstance(top := self._app.screens[-1], ControlsScreen):
            top.close()
        else:
            self._app.push(ControlsScreen(self._app))

    def online(self) -> None:
        from game.ui.screens.online import OnlineScreen

        self._app.push(OnlineScreen(self._app))

    def join(self, invite: str, name: str, *, watch: bool) -> None:
        from game.ui.screens.online import OnlineScreen

        self._app.push(screen := OnlineScreen(self._app, name=name, is_watching=watch))
        if invite:
            screen.join(invite, watch=watch)

    def enter_remote(
        self, match: RemoteMatch, on_invite: Callable[[str], None] | None = None
    ) -> None:
        from game.ui.screens.waiting import WaitingScreen

        self._app.push(WaitingScreen(self._app, match, on_invite))

    def start_local(
        self,
        game: Game,
        players: Players,
        control: TimeControl | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        record = with_tags(new_record(game, players, control), tags or {})
        self._play_local(record, self._app.games.new_path())

    def review(
        self, record: Record, path: Path, on_notes: Callable[[Record], None] | None = None
    ) -> None:
        from game.ui.screens.review import ReviewScreen

        self._app.push(ReviewScreen(self._app, record, path, on_notes))

    def open_file(self, path: Path) -> None:
        self._app.games.flush()
        try:
            self.open_record(read_record(path), path)
        except RecordError as error:
            tell(self._app, _("That game cannot be opened"), f"{path.name}: {error}")

    def open_record(self, record: Record, source: Path | None) -> None:
        """Review a finished game, rejoin an online one, or play on."""
        app, path = self._app, self._app.games.own_path(source)
        if not (record.game.result and app.screens[-1].lists_games):
            app.return_to_title()  # whatever is open saves itself, and frees its port
        if record.game.result:
            return self.review(record, path)
        try:
            remote = app.network.resume(path, record) if record.tag("Site") else None
        except NetworkError as error:
            return tell(app, _("That game cannot be opened"), str(error))
        return self.enter_remote(remote) if remote else self._play_local(record, path)

    def _play_local(self, record: Record, path: Path) -> None:
        from game.ui.screens.local_game import LocalGameScreen

        app = self._app
        app.return_to_title()
        app.push(LocalGameScreen(app, LocalMatch(record, app.games, path, app.worker)))
