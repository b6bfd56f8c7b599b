"""The lessons on the rules, from one of them onwards."""

from collections.abc import Collection, Sequence
from functools import partial

from game.learn.lessons import Lesson, LessonRun, Signs, Task, load_lessons
from game.learn.rewards import record_lesson
from game.learn.teacher import TEACHER
from game.present.activity import BOARD, Activity, Cheer, Complaint, Focus, Signal
from game.present.board import Board
from game.present.cards import face_of
from game.present.marks import Marks
from game.present.scene import Choice, Face, Remark, Status, TaskScene, Voice
from game.present.scoreline import count_line
from game.present.tone import Tone
from game.record.context import GameContext, with_context
from game.record.players import Player, new_record
from game.rules import PASS, Colour, Game
from game.rules.cells import Action
from game.storage.profiles import Profile
from game.words.i18n import _
from game.words.mood import Mood
from game.words.phrases import colour_name, turn_text

FIRST_OPPONENT = 1
_RETRY_SECONDS = 2.4


class Lessons(Activity[TaskScene]):
    def __init__(
        self, lessons: Sequence[Lesson], pupil: Profile, ways: Collection[str] = (), step: int = 0
    ) -> None:
        """It takes them in order, from this step of the first."""
        super().__init__(ways)
        self._later = list(lessons)
        self._pupil = pupil
        self._tried_at = 0.0
        self._open(step)

    def _open(self, step: int = 0) -> None:
        self.run = LessonRun(self._later.pop(0), step)
        self.go("jump")
        self.emit(Focus("next" if self._is_done else BOARD))

    @property
    def _is_done(self) -> bool:
        return self.run.is_solved or self.run.step.task is Task.GAME

    def _poll(self) -> None:
        if self.run.is_spoilt and self.now - self._tried_at > _RETRY_SECONDS:
            self.run.retry()

    def _place(self, action: Action, *, is_typed: bool = False) -> None:
        run = self.run
        if self._is_done:
            self.emit(Complaint(_("Press Next to go on.")))
            return
        run.choose(action)
        self._tried_at = self.now
        if run.is_solved:
            cells = run.step.target | (0 if action == PASS else 1 << action)
            self.emit(Focus("next"), Signal.CORRECT, Cheer(cells))
            if run.is_last:
                for lesson in (run.lesson.id, *run.lesson.covers):
                    record_lesson(self._pupil.progress, lesson)
        elif run.is_spoilt or run.step.task is Task.POINT:
            self.emit(Signal.REFUSE)

    def _next(self) -> None:
        run = self.run
        if run.step.task is Task.GAME:
            pupil, opponent = Player(self._pupil.name), Player(level=FIRST_OPPONENT)
            game = Game.from_actions(run.position.side)
            record = new_record(game, {Colour.BLACK: pupil, Colour.WHITE: opponent})
            self.go("play", with_context(record, GameContext(lesson=run.lesson.id)))
        elif not run.is_last:
            run.advance()
            self.emit(Focus(BOARD))
        elif self._later:
            self._open()
            if (
                run.lesson is load_lessons()[0]
                and not self._pupil.name
                and "introduce" in self._ways
            ):
                self.go("introduce")
        else:
            self.go("learnt" if "learnt" in self._ways else "back")

    def _scene(self) -> TaskScene:
        run, step, position = self.run, self.run.step, self.run.position
        is_open = not (self._is_done or run.is_spoilt) and step.task is not Task.POINT
        marks = Marks(
            goal=step.star & position.empty,
            target=0 if self._is_done else step.target,
            refusal=run.shown_refusal,
            area=run.subject,
        )
        board = Board(
            position,
            marks,
            is_open=is_open,
            asks_for_cell=step.task is Task.POINT and not self._is_done,
            areas=None if step.signs else [],
            shows_held=step.signs is Signs.ALL,
            shows_tallies=step.signs >= Signs.TALLIES,
        )
        headline = turn_text(position, colour_name(Colour.BLACK)) if is_open else self._prompt()
        mood = Mood.THINKING if run.feedback else Mood.CALM
        return TaskScene(
            board,
            Status(Colour.BLACK, headline, Remark()),
            self._rows(),
            voice=Voice(
                Face(TEACHER), run.feedback or _(step.say), Mood.GLOATING if run.is_solved else mood
            ),
            place=TEACHER,
            is_plain=True,
            title=_(run.lesson.title),
            caption=self._caption(),
            pupil=face_of(self._pupil),
            score=count_line(position) if step.counted else None,
        )

    def _caption(self) -> str:
        run, lessons = self.run, load_lessons()
        if run.lesson not in lessons:
            count = _("Step {number} of {total}")
            return count.format(number=run.index + 1, total=len(run.lesson.steps))
        count = _("Lesson {number} of {total}")
        return count.format(number=lessons.index(run.lesson) + 1, total=len(lessons))

    def _prompt(self) -> str:
        if self.run.is_solved:
            return _("Well done!")
        if self._is_done:
            return _("Ready?")
        return _("Have another go.") if self.run.is_spoilt else _("Choose a cell.")

    def _rows(self) -> list[list[Choice]]:
        onward = self.offer("next", _("Next"), self._next if self._is_done else None, Tone.PRIMARY)
        rows = [[self.way("back", _("Back")), onward]]
        if self.run.step.offers_pass:  # not in Next's place, where an eager press would land on it
            passing = None if self._is_done else partial(self._place, PASS)
            rows.insert(0, [self.offer("pass", _("Pass"), passing, Tone.ON)])
        return rows
