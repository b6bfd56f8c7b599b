"""Going over a game with the engine."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.ai.explanations import review_text
from game.ai.verdicts import Grade
from game.record import Record
from game.record.players import new_record, players_of, shown_names
from game.rules import Colour
from game.study.study import Study
from game.ui.art.shapes import Icon
from game.ui.board import pane
from game.ui.board.marks import Marks
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import stage, take_bottom, take_right, take_top
from game.ui.screens import sharing
from game.ui.screens.dialog import Dialog, ask_text, nothing
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Choice, Tone, button, button_row, progress_bar, slider
from game.ui.widgets.graph import draw_graph
from game.ui.widgets.moves import MoveList
from game.ui.widgets.status import Remark, draw_status
from game.words.i18n import _
from game.words.phrases import actions_text, colour_name, result_text, turn_text

_COMMENT_LENGTH = 500


class ReviewScreen(Screen):
    def __init__(
        self,
        services: Services,
        nav: Navigator,
        record: Record,
        path: Path,
        on_notes: Callable[[Record], None] | None,
        *,
        turn: int | None = None,
        is_analysis: bool = False,
    ) -> None:
        super().__init__(services, nav)
        self.study, self.focus = Study(record, services.worker, self._save), "slider"
        self.pane = pane.BoardPane(
            self.study.cursor.position, self.study.play, services.clock, services.audio.play
        )
        self._players, self._moves = players_of(record), MoveList()
        self._path, self._on_notes, self._has_clicked = path, on_notes, False

    def _save(self, record: Record) -> None:
        self.services.games.flush()
        if not self._path.exists():
            self.services.notify(_("Your notes are saved with a copy of this game, in Your games."))
        self.services.games.save(self._path, record)
        if self._on_notes:
            self._on_notes(record)

    def leave(self) -> None:
        self.study.close()

    def update(self, now: float) -> None:
        self.study.poll()
        self.pane.show(self.study.cursor.position)

    def intercept(self, given: Input) -> bool:
        if (
            given.kind is Kind.MOVE
            and given.step[0]
            and (self.focus == "slider" or self._has_clicked)
        ):
            self.focus, self._has_clicked = "slider", False
            self.study.step(given.step[0])
            return True
        if given.kind is not Kind.POINT:
            self._has_clicked = given.kind is Kind.CLICK  # after a click, left and right step again
        return self.pane.intercept(given)

    def shortcut(self, given: Input) -> None:
        study = self.study
        if given.kind is Kind.WHEEL:
            study.step(given.step[1])
        elif given.key in (Key.PAGE_UP, Key.PAGE_DOWN, Key.UNDO, Key.REDO):
            study.step(-1 if given.key in (Key.PAGE_UP, Key.UNDO) else 1)
        elif given.key in (Key.HOME, Key.END):
            study.go_to_turn(0 if given.key is Key.HOME else len(study.turns))
        elif given.key is Key.HINT and (turn := study.next_mistake()):
            study.go_to_turn(turn)
        elif given.key is Key.COPY:
            sharing.copy_record(self.services, study.record)
        elif given.key is Key.MENU:
            self._open_more()
        else:
            super().shortcut(given)

    def _retry(self, turn: int) -> None:
        self.study.retry(turn)
        self.focus = pane.KEY

    def _comment(self) -> None:
        study = self.study
        limit = max(_COMMENT_LENGTH, len(study.comment))
        ask_text(self.services, self.nav, _("Comment"), "", study.comment, limit, study.set_comment)

    def _play_on(self) -> None:
        players = self.study.players_from_here(self.services.settings.white_level)
        self.nav.start_local(new_record(self.study.cursor, players))

    def _open_more(self) -> None:
        study = self.study
        choices = [
            Choice("resume", _("Back to the review"), nothing, Tone.PRIMARY),
            Choice(
                "prune",
                _("Delete this variation"),
                None if study.is_on_main_line else study.delete_variation,
            ),
            *sharing.choices(self.services, study.record, study.cursor.position),
            Choice("leave", _("Main menu"), self.nav.return_to_title),
        ]
        self.nav.push(Dialog(self.services, self.nav, _("Review"), "", choices))

    def _words(self) -> tuple[Colour | None, str, Remark]:
        study, names = self.study, shown_names(self._players)
        position, review, result = (
            study.cursor.position,
            study.last_review,
            study.record.game.result,
        )
        to_move = turn_text(position, names[position.mover])
        if study.retrying:
            played = actions_text(study.retrying.actions, " + ")
            return (
                position.mover,
                to_move,
                Remark(_("Find something better than “{turn}”.").format(turn=played)),
            )
        if result and study.cursor.actions == study.record.game.actions:
            return result.winner, result_text(result, names), Remark(self._summary())
        if review:
            headline = f"{review.turn}. {names[review.player]}: {actions_text(review.played)}"
            return (
                review.player,
                headline,
                Remark(review_text(review), review.grade is not Grade.GOOD),
            )
        if ending := study.cursor.result:
            return ending.winner, result_text(ending, names), Remark("")
        if study.evaluation and not study.is_attempt:
            win, lead, best = study.evaluation
            text = _("Variation: win chance {chance}, margin {cells}. Best: {turn}.")
            return (
                position.mover,
                to_move,
                Remark(
                    text.format(
                        chance=f"{win:.0%}",
                        cells=f"{round(lead):+}",
                        turn=actions_text(best, " + "),
                    )
                ),
            )
        return (
            position.mover,
            to_move,
            Remark(_("Step through the game, or place stones to try a variation.")),
        )

    def _summary(self) -> str:
        if turn := self.study.turning_point:
            text = _(
                "It turned at turn {number}, where {colour}'s win "
                "chance fell from {before} to {after}."
            )
            return text.format(
                number=turn.turn,
                colour=colour_name(turn.player),
                before=f"{turn.win_before:.0%}",
                after=f"{turn.win_after:.0%}",
            )
        return _("Step through the game, or place stones to try a variation.")

    def draw(self, frame: Frame) -> None:
        study, (board, status, sidebar) = self.study, stage(frame.bounds)
        turns, review = study.cursor.turns(), study.last_review
        advice = review.best if review and review.best != review.played else ()
        if study.evaluation and not (study.retrying or study.is_attempt):
            advice = study.evaluation[2]
        marks = Marks(last=turns[-1].actions if turns else (), advice=advice)
        is_trying = bool(study.retrying) or not study.is_on_main_line
        is_active = not study.cursor.result and (
            is_trying or frame.is_hovered(board) or frame.shows_focus(pane.KEY)
        )
        self.pane.draw(frame, board, marks, is_active=is_active)
        colour, headline, remark = self._words()
        is_busy = not study.is_on_main_line and not (
            review if study.is_attempt else study.evaluation
        )
        is_typing = self.pane.typed or is_trying or not review or study.cursor.result
        draw_status(
            frame,
            status,
            colour,
            headline,
            (is_typing and self.pane.remark) or remark,
            is_busy=is_busy,
        )
        self._draw_sidebar(frame, sidebar)

    def _draw_sidebar(self, frame: Frame, rect: FRect) -> None:
        study, count = self.study, len(self.study.turns)
        draw_graph(frame, take_top(rect, 150, 2), study, study.go_to_turn)
        slider(
            frame, take_top(rect, 30, 2), "slider", "", study.turns_shown, count, study.go_to_turn
        )
        steps = [
            Choice("first", Icon.FIRST, partial(study.go_to_turn, 0)),
            Choice("previous", Icon.LEFT, partial(study.step, -1)),
            Choice("following", Icon.RIGHT, partial(study.step, 1)),
            Choice("last", Icon.LAST, partial(study.go_to_turn, count)),
        ]
        button_row(frame, take_top(rect, 38, 8), steps)
        buttons = take_bottom(rect, 3 * 50 - 8, 8)
        self._draw_notes(frame, rect)
        self._moves.draw(
            frame,
            rect,
            study.record.game,
            study.turns_shown,
            study.reviews,
            study.go_to_turn,
            study.noted_turns,
        )
        mistake, own = study.next_mistake(), study.own_mistake()
        for row in (
            [
                Choice(
                    "mistake",
                    _("Next mistake"),
                    partial(study.go_to_turn, mistake) if mistake else None,
                    Tone.PRIMARY,
                ),
                Choice("retry", _("Retry mistake"), partial(self._retry, own) if own else None),
            ],
            [
                Choice("comment", _("Comment"), self._comment),
                Choice("play", _("Play on"), None if study.cursor.result else self._play_on),
            ],
            [Choice("back", _("Back"), self.close), Choice("more", _("Menu"), self._open_more)],
        ):
            button_row(frame, take_top(buttons, 42, 8), row)

    def _draw_notes(self, frame: Frame, rect: FRect) -> None:
        """Takes its room from `rect`: the analysis's progress, the comment and the variations."""
        study = self.study
        if (share := study.progress) is not None:
            row = take_top(rect, 30, 8)
            button(
                frame,
                take_right(row, 90),
                Choice("stop", _("Stop"), study.stop_analysis),
                Style.SMALL,
            )
            progress_bar(frame, row.inflate(-8, -22), share)
        onward = study.continuations()
        lines = (
            onward[1:]
            if onward and onward[0] == study.record.game.actions[: len(onward[0])]
            else onward
        )
        start = len(study.cursor.actions)
        chips = [
            Choice(f"line-{i}", actions_text(line[start:]), partial(study.go_to, line), Tone.ON)
            for i, line in enumerate(lines)
        ]
        for first in range(0, min(3 if study.comment else 6, len(chips)), 3):
            button_row(frame, take_bottom(rect, 30, 6), chips[first : first + 3], Style.SMALL)
        if chips:
            frame.text(
                _("Variations from here:"), take_bottom(rect, 22, 4), Style.SMALL, frame.theme.soft
            )
        if study.comment:
            frame.box(box := take_bottom(rect, 84, 8), frame.theme.panel, frame.theme.gold)
            frame.text(
                study.comment, box.inflate(-20, -10), Style.SMALL, align=CENTRE, may_cut=True
            )
