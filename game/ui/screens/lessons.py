"""The list of lessons, and a lesson being taken."""

from functools import partial

from game.learn.lessons import LessonRun, Task, load_lessons
from game.learn.rewards import record_lesson
from game.record.occasion import Occasion, with_occasion
from game.record.players import Player, new_record
from game.rules import PASS, Colour, Game
from game.rules.cells import Action
from game.ui.art.portraits import portrait
from game.ui.art.shapes import Icon
from game.ui.art.theme import THEMES
from game.ui.board import pane
from game.ui.board.marks import Marks
from game.ui.board.picture import thumbnail
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input
from game.ui.kit.layout import cells, stage, take_bottom, take_top
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Choice, Tone, card
from game.ui.widgets.page import page
from game.ui.widgets.status import Remark, draw_status
from game.ui.widgets.tutor import draw_tutor
from game.words.i18n import _
from game.words.narration import score_sentence
from game.words.phrases import colour_name, turn_text

_TEACHER = 2
_PLANTED = Game.from_actions(4, (12, 14, 34, 38, 59, 61)).position  # a picture of the setup
_RETRY_SECONDS = 1.6


class LessonsScreen(Screen):
    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self.resume()

    def resume(self) -> None:
        done = self.services.progress.value.lessons
        self.focus = next((lesson.id for lesson in load_lessons() if lesson.id not in done), "back")

    def begin(self, number: int) -> None:
        self.nav.push(LessonScreen(self.services, self.nav, number))

    def draw(self, frame: Frame) -> None:
        theme, lessons = frame.theme, load_lessons()
        places = cells(page(frame, _("Lessons"), self.close), 4, 2, 12)
        for number, (lesson, place) in enumerate(zip(lessons, places, strict=True)):
            card(frame, place.copy(), lesson.id, partial(self.begin, number))
            if lesson.id in self.services.progress.value.lessons:
                frame.icon(Icon.TICK, (place.right - 28, place.y + 28), theme.accent, 30)
            place.inflate_ip(-24, -24)
            frame.text(
                str(number + 1), take_top(place, 30, -10).move(6, 0), Style.HEADING, theme.soft
            )
            frame.text(_(lesson.title), take_bottom(place, 60, 0), Style.HEADING, align=CENTRE)
            step = lesson.steps[-1]
            if step.task is Task.GAME:
                frame.image(portrait(1, frame.pixels(160)), place.center)
            else:
                frame.image(
                    thumbnail(
                        step.position or _PLANTED,
                        frame.pixels(196),
                        frame.settings.theme,
                        all_areas=step.counted,
                    ),
                    place.center,
                )


class LessonScreen(Screen):
    def __init__(self, services: Services, nav: Navigator, number: int) -> None:
        super().__init__(services, nav)
        self._open(number)

    def _open(self, number: int) -> None:
        self._number, self.run, self._tried_at = number, LessonRun(load_lessons()[number]), 0.0
        self.pane = pane.BoardPane(
            self.run.position, self._choose, self.services.clock, self.services.audio.play
        )
        self.focus = "next" if self.run.step.task is Task.GAME else pane.KEY

    def intercept(self, given: Input) -> bool:
        return self.pane.intercept(given)

    def update(self, now: float) -> None:
        run = self.run
        if run.is_spoilt and now - self._tried_at > _RETRY_SECONDS:
            run.retry()
        self.pane.show(run.position, run.position.areas() if run.step.counted else None)

    def _choose(self, action: Action) -> None:
        run, progress = self.run, self.services.progress
        if run.is_solved or run.step.task is Task.GAME:
            return self.pane.complain(_("Press Next to go on."))
        run.choose(action)
        self._tried_at = self.services.now
        if run.is_solved:
            self.focus = "next"
            self.services.audio.play(Sound.CORRECT)
            if action != PASS:
                self.pane.view.spores.burst(
                    self.pane.centre_of(action),
                    THEMES[self.services.settings.theme].accent,
                    self.services.now,
                    36,
                    150,
                    1.4,
                    30,
                )
            if run.is_last:
                record_lesson(progress, run.lesson.id)
        elif run.is_spoilt or run.step.task is Task.POINT:
            self.services.audio.play(Sound.REFUSE)
        return None

    def _next(self) -> None:
        run = self.run
        if run.step.task is Task.GAME:
            players = {
                Colour.BLACK: Player(self.services.settings.black_name),
                Colour.WHITE: Player(level=1),
            }
            record = new_record(Game.from_actions(run.position.side), players)
            self.nav.start_local(with_occasion(record, Occasion(lesson=run.lesson.id)))
        elif run.is_last:
            self._open(self._number + 1)
        else:
            run.advance()
            self.focus = pane.KEY

    def draw(self, frame: Frame) -> None:
        run, step, position = self.run, self.run.step, self.run.position
        board, status, sidebar = stage(frame.bounds)
        is_done = run.is_solved or step.task is Task.GAME
        is_playing = not (is_done or run.is_spoilt) and step.task is not Task.POINT
        taken = position.occupied
        marks = Marks(
            goal=step.star & ~taken,
            stressed=0 if is_done else step.golden & ~taken,
            refusal=run.shown_refusal,
        )
        self.pane.draw(frame, board, marks, is_active=is_playing)
        if is_playing:
            headline = turn_text(position, colour_name(Colour.BLACK))
        else:
            headline = (
                _("Well done!")
                if run.is_solved
                else _("Ready?")
                if is_done
                else _("Have another go.")
                if run.is_spoilt
                else _("Choose a cell.")
            )
        remark = self.pane.remark or Remark(score_sentence(position) if step.counted else "")
        draw_status(frame, status, Colour.BLACK, headline, remark)
        count = _("Lesson {number} of {total}").format(
            number=self._number + 1, total=len(load_lessons())
        )
        buttons = [[Choice("next", _("Next"), self._next if is_done else None, Tone.PRIMARY)]]
        if not is_done and (step.task is Task.PASS or position.is_after_pass):
            buttons = [[Choice("pass", _("Pass"), partial(self.pane.attempt, PASS), Tone.ON)]]
        restart = Choice(
            "again", _("Start over"), run.retry if is_playing and position.is_mid_turn else None
        )
        buttons.append([Choice("back", _("Lessons"), self.close), restart])
        answer = Remark(run.feedback, not run.is_solved)
        draw_tutor(
            frame, sidebar, _TEACHER, (count, _(run.lesson.title)), _(step.say), answer, buttons
        )
