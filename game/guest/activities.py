"""The window's activities, less what a page has no screen for, and with what it needs instead."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from msgspec import structs

from game.guest.home import GuestHome
from game.learn import ladder, practice
from game.learn.exercises import RatedPuzzles
from game.learn.puzzles import load_puzzles
from game.play.local import LocalMatch
from game.present.activity import Activity, Effect
from game.present.cards import face_of
from game.present.drill import Drilling
from game.present.local import LocalGame
from game.present.result import GameResult
from game.present.scene import Choice, GameScene, TaskScene, Voice
from game.present.summary import Summary, SummaryScene
from game.present.tone import Tone
from game.record import Record
from game.rules import Result
from game.study.study import Study
from game.words.i18n import _

_ONLY_IN_THE_WINDOW = ("look", "analyse")


class GuestGame(LocalGame):
    def __init__(self, match: LocalMatch, home: GuestHome) -> None:
        super().__init__(match, home, ["rules"])

    def _scene(self) -> GameScene:
        """A page's menu pauses nothing."""
        return structs.replace(super()._scene(), menu_title=_("Menu"))

    def _menu(self) -> list[Choice]:
        menu = [choice for choice in super()._menu() if choice.key not in _ONLY_IN_THE_WINDOW]
        save = self.way("record", _("Save the record"), self.table.record)
        return [*menu, save] if self.table.game.actions else menu

    def choose(self, key: str, now: float, typed: str = "") -> None:
        if key not in _ONLY_IN_THE_WINDOW:
            super().choose(key, now, typed)


class EndScene(GameScene, kw_only=True, tag="end"):
    goals: Sequence[tuple[str, bool]] = ()
    notes: Sequence[str] = ()


class Ending(Activity[EndScene]):
    """The last position with its result. The engine reviews it only if it is asked to."""

    def __init__(self, game: GuestGame, result: Result, top_level: int) -> None:
        super().__init__()
        assert game.kept
        self._game = game
        self._result = GameResult(game, game.kept, result, reviews=False)
        self._progress = game.kept.home.profiles.progress
        self._top_level = top_level

    def take_effects(self) -> list[Effect]:
        return super().take_effects() + self._result.take_effects()

    def _scene(self) -> EndScene:
        result, match = self._result.scene(self.now), self._game.table
        scene = EndScene(**structs.asdict(self._game.scene(self.now)))
        stars, rating = result.stars, result.rating
        onward = next((each for each in result.choices if each.key in ("onward", "again")), None)
        if onward and not (stars and stars.level == self._top_level and onward.key == "onward"):
            go_on = partial(self._result.choose, onward.key, self.now)
            row = [self.offer("again", onward.label, go_on, Tone.PRIMARY)]
        else:
            row = []
        if match.game.actions:
            row.insert(0, self.way("review", _("Review"), match.record, match.path.stem))
        scene.rows, scene.menu, scene.onward, scene.voice = [row], [], None, None
        scene.links = [self.way("record", _("Save the record"), match.record)]
        for finisher in result.finishers:
            if finisher.says:
                scene.voice = Voice(finisher.face, finisher.says, finisher.mood)
        if level := ladder.rung_of(match.record):
            scene.goals = ladder.goals_with(self._progress.value.stars_at(level))
        if rating:
            scene.notes = [f"{rating.title}: {round(rating.value)}"]
        return scene


class Puzzles(Drilling):
    """From the puzzle with this id, or from one that suits. Today's is one press away."""

    def __init__(self, home: GuestHome, first: str) -> None:
        given = [puzzle for puzzle in load_puzzles() if puzzle.id == first] if first else []
        self.source = RatedPuzzles(home.player, date.today, first=given)
        super().__init__(self.source, home.worker, face_of(home.player))
        self._progress = home.player.progress

    def _scene(self) -> TaskScene:
        scene, today = super()._scene(), date.today()
        daily = practice.daily_puzzle(today)
        if daily != self.source.puzzle and not self._progress.value.is_daily_solved(today):
            scene.links = [self.way("daily", _("Daily puzzle"), daily.id)]
        return scene


class GuestReview(Summary):
    def __init__(self, record: Record, home: GuestHome) -> None:
        self.study = Study(record, home.worker, lambda _old, _new: None)
        super().__init__(self.study)

    def close(self, now: float) -> None:
        self.study.close()

    def _poll(self) -> None:
        self.study.poll(is_on_board=False)

    def _scene(self) -> SummaryScene:
        scene, analyst = super()._scene(), self.study.analyst
        result = self.study.lines.record.game.result
        scene.lead, scene.onward = scene.title if result else "", None
        scene.title = _("Review") if analyst.is_graded else scene.progress_text
        winner, label = result.winner if result else None, _("The deciding moment")
        if winner and self.study.people == (winner,):  # a computer's mistake teaches less
            winner, label = winner.other, _("Your costliest turn")
        if moment := analyst.report.deciding_moment(winner):
            scene.onward = self.way("moment", label, moment, tone=Tone.PRIMARY)
        return scene
