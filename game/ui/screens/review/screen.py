"""Going over a game or a position with the engine."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.coach.explanations import margin_text
from game.coach.findings import Candidate, Grade, TurnReview
from game.learn.debrief import collect_mistakes
from game.present.activity import Go
from game.present.marks import Marks, TurnMark, ghosts_of
from game.present.moment import Moments
from game.present.scene import Remark
from game.present.summary import Summary
from game.present.tone import Tone
from game.record import Record
from game.rules import PASS
from game.study.commentary import commentary_on
from game.study.lines import as_analysis
from game.study.lines import is_analysis as is_saved_analysis
from game.study.set_up import SetUpEditor
from game.study.study import Study
from game.ui.art.shapes import Icon
from game.ui.board import pane
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import Space, inset, stage, take_bottom, take_right, take_top
from game.ui.screens import sharing
from game.ui.screens.dialog import Dialog, ask_text, nothing
from game.ui.screens.review import panels
from game.ui.screens.review.moment import MomentScreen
from game.ui.screens.review.set_up import SetUpScreen
from game.ui.screens.review.summary import draw_summary
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets import graph
from game.ui.widgets.buttons import Button, button, button_row
from game.ui.widgets.moves import MoveList, MoveRows
from game.ui.widgets.status import draw_status
from game.words.i18n import _

_COMMENT_LENGTH = 500
_BUTTON_HEIGHT = 38
_STEP_KEYS = {Key.PAGE_UP: -1, Key.PAGE_DOWN: 1}


class ReviewScreen(Screen):
    """A game opens on its summary, or at the moment of `turn`. An analysis opens on the board."""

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
        is_fresh = is_saved_analysis(record) and (record.game.start.set_up or record.game.actions)
        if is_analysis and is_fresh:  # just set up, or just promoted
            services.games.save(path, record)
        self.study = Study(
            as_analysis(record) if is_analysis else record,
            services.worker,
            self._save,
            partial(collect_mistakes, services.profiles, services.notify),
        )
        lines = self.study.lines
        self.pane = pane.BoardPane(
            lines.cursor.position, self.study.press, services.clock, services.audio.play
        )
        self._summary = Summary(self.study)
        self._path = path
        self._on_notes = on_notes
        self._moves = MoveList()
        self._editor: SetUpEditor | None = None  # kept, so that closing it loses nothing
        self._awaited_turn = turn
        self._has_summary = not lines.is_analysis and bool(lines.turns)
        self._has_saved = False
        self._arrows_step = True  # until the focus is moved on purpose
        self.shows_summary = self._has_summary
        self.focus = "explore" if self.shows_summary else graph.KEY

    def leave(self) -> None:
        self.study.close()

    def update(self, now: float) -> None:
        study = self.study
        if self.services.window.is_hidden:
            study.analyst.rest()
            return
        study.poll(is_on_board=self.is_on_top and not self.shows_summary)
        if self.shows_summary:
            self.pane.jump_to(study.lines.cursor.position)
        else:
            self.pane.show(study.lines.cursor.position)
        if self._awaited_turn and study.analyst.is_graded and self.is_on_top:
            review, self._awaited_turn = study.reviews.get(self._awaited_turn), None
            if review:
                self._open_moment(review)

    def intercept(self, given: Input) -> bool:
        if self.shows_summary:
            return False
        is_sideways = given.kind is Kind.MOVE and given.step[0]
        if is_sideways and (self._arrows_step or self.focus == graph.KEY):
            self.focus = graph.KEY
            self.study.lines.step(given.step[0])
            return True
        if given.kind is Kind.CLICK:
            self._arrows_step = True
        elif given.kind is Kind.MOVE or given.key in (Key.NEXT_CONTROL, Key.PREVIOUS_CONTROL):
            self._arrows_step = False
        return self.pane.intercept(given)

    def shortcut(self, given: Input) -> None:
        study, lines = self.study, self.study.lines
        if given.key is Key.COPY:
            sharing.copy_record(self.services, lines.record)
        elif given.key is Key.BACK:
            self._go_back()
        elif given.key is Key.MENU:
            self._open_menu()
        elif self.shows_summary:
            return
        elif given.kind is Kind.WHEEL:
            lines.step(given.step[1])
        elif given.key in _STEP_KEYS:
            lines.step(_STEP_KEYS[given.key])
        elif given.key is Key.UNDO:
            lines.edits.undo()
        elif given.key is Key.REDO:
            lines.edits.redo()
        elif given.key is Key.DELETE and lines.can_delete:
            lines.delete()
        elif given.key in (Key.HOME, Key.END):
            lines.go_to_turn(0 if given.key is Key.HOME else len(lines.turns))
        elif given.key is Key.HINT:
            study.toggle_turns()
        elif given.key is Key.FORECAST:
            study.toggle_forecast()

    # What the player asks for

    def _save(self, record: Record, since: Record) -> None:
        if not self._has_saved and not self.study.lines.is_analysis:
            self.services.games.flush()
            if not self._path.exists():
                notice = _("Your notes are saved with a copy of this game, in Your games.")
                self.services.notify(notice)
        self._has_saved = True
        self.services.games.save(self._path, record, since)
        if self._on_notes:
            self._on_notes(record)

    def _go_back(self) -> None:
        if self.study.is_sketching:
            self.study.toggle_sketching()
        elif self._has_summary and not self.shows_summary:
            self.shows_summary = True
            self.focus = "explore"
        else:
            self.close()

    def _press_in_summary(self, key: str) -> None:
        ways: dict[str, Callable[..., None]] = {
            "explore": self._explore,
            "moment": self._open_moment,
        }
        self._summary.choose(key, self.services.now)
        for effect in self._summary.take_effects():
            if isinstance(effect, Go):
                ways[effect.way](*effect.arguments)

    def _explore(self, turns: int) -> None:
        self.study.lines.go_to_turn(turns)
        self.pane.jump_to(self.study.lines.cursor.position)
        self.shows_summary = False
        self._arrows_step = True
        self.focus = graph.KEY

    def _open_moment(self, review: TurnReview, *, retries: bool = False) -> None:
        screen = MomentScreen(
            self.services, self.nav, Moments(self.study, review, self.services.now)
        )
        if retries:
            screen.choose("retry")
        self.nav.push(screen)

    def _open_analysis(self, record: Record) -> None:
        if self.study.lines.is_analysis:
            self.close()
        self.nav.analyse(record)

    def _promote(self) -> None:
        lines = self.study.lines
        if lines.is_analysis:
            lines.promote()
        else:
            self.services.notify(_("This is a copy. The game as it was played is kept too."))
            self._open_analysis(lines.promoted())

    def _set_up(self) -> None:
        position = self.study.lines.cursor.position
        self._editor = self._editor or SetUpEditor(position)
        self._editor.come_back(position)
        self.nav.push(SetUpScreen(self.services, self.nav, self._editor, self._open_analysis))

    def _comment(self) -> None:
        lines = self.study.lines
        limit = max(_COMMENT_LENGTH, len(lines.comment))
        ask_text(self.services, self.nav, _("Comment"), "", lines.comment, limit, lines.set_comment)

    def _play_on(self) -> None:
        self.nav.start_local(self.study.game_from_here(self.services.settings.white_level))

    def _open_menu(self) -> None:
        study, lines = self.study, self.study.lines
        sketching = Tone.ON if study.is_sketching else Tone.PLAIN
        numbers = Tone.ON if study.shows_numbers else Tone.PLAIN
        choices = [Button("resume", _("Back"), nothing, Tone.PRIMARY)]
        if not self.shows_summary:
            choices += [
                Button("comment", _("Comment"), self._comment),
                Button("sketch", _("Rings and arrows"), study.toggle_sketching, sketching),
                Button("numbers", _("Turn numbers"), study.toggle_numbers, numbers),
                Button("play", _("Play on"), None if lines.cursor.result else self._play_on),
                Button("set-up", _("Set up a position"), self._set_up),
                Button("prune", _("Delete this variation"), self._deleting()),
            ]
        choices += sharing.choices(self.services, lines.record, lines.cursor.position)
        choices.append(Button("leave", self.nav.home_label, self.nav.return_to_title))
        title = _("Analysis board") if lines.is_analysis else _("Review")
        self.nav.push(Dialog(self.services, self.nav, title, "", choices))

    def _deleting(self) -> Callable[[], None] | None:
        return self.study.lines.delete if self.study.lines.can_delete else None

    # Drawing

    def draw(self, frame: Frame) -> None:
        if self.shows_summary:
            scene = self._summary.scene(frame.now)
            draw_summary(frame, scene, self.close, self._explore, self._press_in_summary)
            return
        study, lines = self.study, self.study.lines
        board, status, sidebar = stage(frame.bounds)
        pointed = self._draw_sidebar(frame, sidebar) or self._pointed_on_board()
        study.hold_analysis(is_held=pointed is not None)
        is_attended = frame.is_hovered(board) or frame.shows_focus(pane.KEY)
        is_active = not lines.cursor.result and (is_attended or lines.cursor.position.is_mid_turn)
        said, marks = commentary_on(study), self._marks(pointed)
        is_active &= not study.is_sketching
        self.pane.draw(frame, board, marks, is_active=is_active, is_quiet=study.is_sketching)
        if pointed != self._pointed_on_board() and is_attended:
            frame.animate()  # the board has only now seen where the pointer is
        remark = self.pane.remark or Remark(said.text, said.is_warning)
        draw_status(frame, status, said.colour, said.headline, remark)

    def _pointed_on_board(self) -> Candidate | None:
        badge, analysis = self.pane.pointed_candidate, self.study.analysis
        turns = analysis.turns if badge and analysis and self.study.shows_turns else ()
        return next((turn for turn in turns if badge and turn.actions == badge.actions), None)

    def _marks(self, pointed: Candidate | None) -> Marks:
        study, analysis, cursor = self.study, self.study.analysis, self.study.lines.cursor
        turns = analysis.turns if analysis and study.shows_turns else ()
        said = commentary_on(study)
        return Marks(
            last=cursor.turns()[-1].actions if cursor.actions else (),
            imagined=study.imagined,
            numbers=study.turn_numbers,
            sketch=study.lines.sketch,
            goal=0 if study.sketch_from is None else 1 << study.sketch_from,
            fault=0 if study.shows_turns else said.fault,
            danger=0 if study.shows_turns else said.danger,
            advice=() if study.shows_turns else said.advice,
            threat=() if study.shows_turns else said.threat,
            candidates=tuple(TurnMark(t.actions, margin_text(t.lead)) for t in turns),
            line=ghosts_of(cursor.position, pointed.line) if pointed else (),
            forecast=analysis.owners if analysis and study.shows_forecast else None,
        )

    def _draw_sidebar(self, frame: Frame, rect: FRect) -> Candidate | None:
        """Returns the candidate that is pointed at."""
        study, lines, pointed = self.study, self.study.lines, None
        panels.draw_course(frame, take_top(rect, panels.COURSE_HEIGHT, Space.SMALL), study)
        self._draw_steps(frame, take_top(rect, _BUTTON_HEIGHT, Space.SMALL))
        if study.shows_turns and not lines.cursor.result:
            place = take_top(rect, panels.CANDIDATES_HEIGHT, Space.SMALL)
            pointed = panels.draw_candidates(frame, place, study)
        rows = self._button_rows()
        buttons = take_bottom(rect, len(rows) * (_BUTTON_HEIGHT + 8) - 8, Space.SMALL)
        if lines.comment:
            frame.box(
                box := take_bottom(rect, 72, Space.SMALL), frame.theme.panel, frame.theme.gold
            )
            frame.text(
                lines.comment,
                inset(box, Space.SMALL, Space.TIGHT),
                Style.SMALL,
                align=CENTRE,
                may_cut=True,
            )
        listing = MoveRows(lines.rows, lines.cursor.actions, study.reviews, lines.commented)
        self._moves.draw_tree(frame, rect, listing, lines.go_to)
        for row in rows:
            button_row(frame, take_top(buttons, _BUTTON_HEIGHT, Space.SMALL), row, Style.SMALL)
        return pointed

    def _draw_steps(self, frame: Frame, rect: FRect) -> None:
        lines = self.study.lines
        passing = partial(self.pane.attempt, PASS) if lines.cursor.position.may_pass else None
        pass_place = take_right(rect, 76, Space.SMALL)
        steps = [
            Button("first", Icon.FIRST, partial(lines.go_to_turn, 0)),
            Button("previous", Icon.LEFT, partial(lines.step, -1)),
            Button("following", Icon.RIGHT, partial(lines.step, 1)),
            Button("last", Icon.LAST, partial(lines.go_to_turn, len(lines.turns))),
        ]
        button_row(frame, rect, steps)
        button(frame, pass_place, Button("pass", _("Pass"), passing), Style.SMALL)

    def _button_rows(self) -> list[list[Button]]:
        study = self.study
        turns = Tone.ON if study.shows_turns else Tone.PLAIN
        forecast = Tone.ON if study.shows_forecast else Tone.PLAIN
        back = _("Summary") if self._has_summary else _("Back")
        back = _("Done") if study.is_sketching else back
        edits = study.lines.edits
        return [
            *([panels.undo_choices(edits)] if edits.can_undo or edits.can_redo else []),
            [
                Button("turns", _("Best turns"), study.toggle_turns, turns),
                Button("forecast", _("Forecast"), study.toggle_forecast, forecast),
            ],
            self._line_choices(),
            [Button("back", back, self._go_back), Button("more", _("Menu"), self._open_menu)],
        ]

    def _line_choices(self) -> list[Button]:
        study, lines = self.study, self.study.lines
        delete = Button("delete", _("Delete"), self._deleting())
        if not lines.is_on_main_line:
            return [Button("promote", _("Make main line"), self._promote), delete]
        if lines.is_analysis:
            return [Button("set-up", _("Set up"), self._set_up), delete]
        mistake, slip = study.next_mistake(), study.last_review
        slip = slip if slip and slip.grade is not Grade.GOOD else mistake
        visit = partial(study.go_past, mistake) if mistake else None
        retry = partial(self._open_moment, slip, retries=True) if slip else None
        return [
            Button("mistake", _("Next mistake"), visit),
            Button("retry", _("Retry mistake"), retry),
        ]
