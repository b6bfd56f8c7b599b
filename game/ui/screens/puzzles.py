"""The list of puzzles, and a puzzle being solved."""

from datetime import date
from functools import partial

from pygame import FRect

from game.learn.puzzles import Attempt, daily_number, load_puzzles, record_solved
from game.rules import PASS
from game.rules.cells import Action
from game.ui.art.shapes import Icon
from game.ui.board import pane
from game.ui.board.marks import Marks
from game.ui.board.picture import thumbnail
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import columns, stage, take_bottom, take_left, take_top
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Choice, Tone, button, progress_bar
from game.ui.widgets.page import Scroller, page
from game.ui.widgets.status import Remark, draw_status
from game.ui.widgets.tutor import draw_tutor
from game.words.i18n import _, ngettext
from game.words.narration import score_sentence
from game.words.phrases import colour_name, result_text, turn_text

_ACROSS = 6
_SETTER = 6


def _difficulty(number: int) -> str:
    names = _("Gentle"), _("Easy"), _("Tricky"), _("Hard")
    return names[len(names) * number // len(load_puzzles())]


def _next_unsolved(services: Services, start: int) -> int:
    puzzles, solved = load_puzzles(), set(services.progress.value.puzzles)
    numbers = [(start + step) % len(puzzles) for step in range(len(puzzles))]
    return next((number for number in numbers if puzzles[number].id not in solved), numbers[0])


class PuzzlesScreen(Screen):
    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self._scroller, self.focus = Scroller("puzzles"), "next"
        self._scroller.first = max(0, _next_unsolved(services, 0) // _ACROSS - 2)

    def _begin(self, number: int) -> None:
        self.nav.push(PuzzleScreen(self.services, self.nav, number))

    def shortcut(self, given: Input) -> None:
        if not self._scroller.handle(given):
            super().shortcut(given)

    def draw(self, frame: Frame) -> None:
        rect, puzzles = page(frame, _("Puzzles"), self.close), load_puzzles()
        self._draw_daily(frame, take_left(rect, 320, 14))
        frame.panel(rect)
        rect.inflate_ip(-36, -32)
        solved = set(self.services.progress.value.puzzles)
        count = sum(puzzle.id in solved for puzzle in puzzles)
        tally, onward = columns(take_top(rect, HEIGHT), 2)
        frame.text(
            _("{count} of {total} solved").format(count=count, total=len(puzzles)),
            tally,
            Style.HEADING,
        )
        button(
            frame,
            onward,
            Choice(
                "next",
                _("Next puzzle"),
                partial(self._begin, _next_unsolved(self.services, 0)),
                Tone.PRIMARY,
            ),
        )
        progress_bar(frame, take_top(rect, 8, 16), count / len(puzzles))
        for row, place in self._scroller.rows(frame, rect, -(-len(puzzles) // _ACROSS), 48):
            frame.text(
                _difficulty(row * _ACROSS), take_left(place, 92), Style.BODY, frame.theme.gold
            )
            for number, cell in zip(
                range(row * _ACROSS, len(puzzles)), columns(place, _ACROSS, 8), strict=False
            ):
                is_solved = puzzles[number].id in solved
                label = Icon.TICK if is_solved else str(number + 1)
                button(
                    frame,
                    cell,
                    Choice(
                        f"puzzle-{number}",
                        label,
                        partial(self._begin, number),
                        Tone.ON if is_solved else Tone.PLAIN,
                    ),
                )

    def _draw_daily(self, frame: Frame, rect: FRect) -> None:
        theme, today, progress = frame.theme, date.today(), self.services.progress.value
        number, streak = daily_number(today), progress.streak_on(today)
        frame.box(rect, theme.panel, theme.gold, thickness=2)
        rect.inflate_ip(-36, -32)
        frame.text(_("Daily puzzle"), take_top(rect, 50, 2), Style.TITLE, theme.gold, CENTRE)
        frame.text(
            f"{today.isoformat()}  ·  {_difficulty(number)}",
            take_top(rect, 26),
            Style.BODY,
            theme.soft,
            CENTRE,
        )
        frame.image(
            thumbnail(
                load_puzzles()[number].game.position, frame.pixels(280), frame.settings.theme
            ),
            take_top(rect, 280).center,
        )
        is_done = progress.daily_day == today.toordinal()
        choice = Choice(
            "daily",
            _("Solved today") if is_done else _("Solve it"),
            partial(self._begin, number),
            Tone.ON,
        )
        button(frame, take_bottom(rect, 52), choice, Style.HEADING)
        frame.text(str(streak), take_top(rect, 64, 0), Style.NUMBER, theme.accent, (0.5, 1))
        frame.text(
            ngettext("day in a row", "days in a row", streak),
            rect,
            Style.BODY,
            theme.soft,
            (0.5, 0),
        )


class PuzzleScreen(Screen):
    def __init__(self, services: Services, nav: Navigator, number: int) -> None:
        super().__init__(services, nav)
        services.worker.start()
        self._number, self._is_revealed, self.focus = number, False, pane.KEY
        self.attempt = Attempt(load_puzzles()[number], services.worker)
        self.pane = pane.BoardPane(
            self.attempt.game.position, self._play, services.clock, services.audio.play
        )

    def leave(self) -> None:
        self.attempt.close()

    def intercept(self, given: Input) -> bool:
        return self.pane.intercept(given)

    def shortcut(self, given: Input) -> None:
        if given.key in (Key.UNDO, Key.PAGE_UP):
            self._retry()
        else:
            super().shortcut(given)

    def update(self, now: float) -> None:
        self.attempt.poll(now)
        self.pane.show(self.attempt.game.position, self.attempt.game.position.areas())

    def _play(self, action: Action) -> None:
        attempt = self.attempt
        if attempt.is_right is not None:
            return self.pane.complain(_("Choose Try again, or the next puzzle."))
        attempt.play(action, self.services.now)
        if attempt.is_right is not None:
            self.focus = "next" if attempt.is_right else "retry"
            self.services.audio.play(Sound.CORRECT if attempt.is_right else Sound.REFUSE)
            if attempt.is_right and not self._is_revealed:
                record_solved(self.services.progress, self._number, date.today())
        return None

    def _retry(self) -> None:
        self.attempt.close()
        self.attempt, self.focus = Attempt(self.attempt.puzzle, self.services.worker), pane.KEY

    def _reveal(self) -> None:
        self._retry()
        self._is_revealed = True

    def _next(self) -> None:
        self.close()
        self.nav.push(
            PuzzleScreen(self.services, self.nav, _next_unsolved(self.services, self._number + 1))
        )

    def draw(self, frame: Frame) -> None:
        attempt, game, (board, status, sidebar) = (
            self.attempt,
            self.attempt.game,
            stage(frame.bounds),
        )
        position, is_open = game.position, attempt.is_right is None
        marks = Marks(
            last=game.turns()[-1].actions,
            advice=attempt.puzzle.solution if self._is_revealed and is_open else (),
        )
        self.pane.draw(frame, board, marks, is_active=is_open)
        headline = (
            result_text(game.result)
            if game.result
            else turn_text(position, colour_name(position.mover))
        )
        if not is_open and not game.result:
            headline = _("Watch how it goes on…")
        colour = game.result.winner if game.result else position.mover
        draw_status(
            frame,
            status,
            colour,
            headline,
            self.pane.remark or Remark(score_sentence(position)),
            is_busy=attempt.is_working,
        )
        if not is_open and not game.result:
            frame.animate(0.1)
        task = _("{colour} to play and win. Only one turn does it.").format(
            colour=colour_name(attempt.puzzle.game.position.mover)
        )
        if attempt.puzzle.game.position.is_after_pass:
            task += " " + _("Your opponent has just passed.")
        buttons = [
            [
                Choice(
                    "pass",
                    _("Pass"),
                    partial(self.pane.attempt, PASS) if is_open and position.may_pass else None,
                ),
                Choice(
                    "retry",
                    _("Try again"),
                    self._retry if game != attempt.puzzle.game else None,
                    Tone.PRIMARY if attempt.is_right is False else Tone.PLAIN,
                ),
            ],
            [
                Choice("reveal", _("Show me"), self._reveal),
                Choice(
                    "next", _("Next"), self._next, Tone.PRIMARY if attempt.is_right else Tone.PLAIN
                ),
            ],
            [Choice("back", _("Puzzles"), self.close)],
        ]
        titles = _difficulty(self._number), _("Puzzle {number}").format(number=self._number + 1)
        draw_tutor(
            frame,
            sidebar,
            _SETTER,
            titles,
            task,
            Remark(attempt.verdict(), not attempt.is_right),
            buttons,
        )
