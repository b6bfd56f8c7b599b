"""The game screen. It does not know where the opponent is; its two kinds only add controls."""

import random
from abc import abstractmethod
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.play.match import Acted, Ended, Event, Match, Notice, OfferKind, Rewound
from game.rules import PASS, Area, Colour, Ending, IllegalActionError, Refusal, Result, Why
from game.rules.cells import Action
from game.ui.art.theme import THEMES
from game.ui.board import pane
from game.ui.board.count import Count
from game.ui.board.marks import Marks
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, Control, Frame, Style
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import stage, take_bottom, take_top
from game.ui.screens import sharing
from game.ui.screens.dialog import Dialog, confirm, nothing
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets import cards
from game.ui.widgets.buttons import HEIGHT, Choice, Tone, button_row
from game.ui.widgets.moves import MoveList
from game.ui.widgets.status import Remark, draw_status
from game.words.i18n import _
from game.words.phrases import (
    area_text,
    cells_text,
    open_areas_text,
    pass_text,
    result_text,
    turn_text,
)


class GameScreen(Screen):
    def __init__(self, services: Services, nav: Navigator, match: Match) -> None:
        super().__init__(services, nav)
        self.match, self.focus = match, pane.KEY
        self.pane = pane.BoardPane(
            match.game.position, self._play, services.clock, services.audio.play
        )
        self.count: Count | None = None
        self.moves = MoveList()
        self._counted: list[Area] = []
        self._board_rect = FRect()
        self._ticked_at = 0  # the whole seconds left at the last low-time tick
        self._open_area: Area | None = None  # pointed at, in the sidebar

    @abstractmethod
    def button_rows(self) -> list[list[Choice]]:
        """While the game runs. The row with Pass and Menu is added below them."""

    @abstractmethod
    def ending_rows(self) -> list[list[Choice]]: ...

    def leave(self) -> None:
        self.match.close(self.services.now)

    # Commands

    def _play(self, action: Action) -> None:
        if self.match.game.result:
            raise IllegalActionError(Refusal(Why.GAME_OVER, action))
        if self.match.is_my_turn:
            self.match.play(action, self.services.now)
        else:
            self.pane.complain(_("It is not your turn."))

    def propose(self, kind: OfferKind) -> None:
        self.match.propose(kind, self.services.now)

    def review(self) -> None:
        self.nav.review(self.match.record, self.match.path, self.match.take_notes)

    def _ask_pass(self) -> None:
        position = self.match.game.position
        if (lead := position.lead(position.mover)) >= 0:
            return self.pane.attempt(PASS)
        text = (
            _("If you pass, the game ends and you lose by {cells}.")
            if position.final_pass_lead
            else _(
                "Counting every area, you are behind by {cells}. If you "
                "pass, your opponent can pass too, and win."
            )
        )
        title, text = _("Pass, and lose?"), text.format(cells=cells_text(-lead))
        return confirm(
            self.services, self.nav, title, text, _("Pass anyway"), partial(self.pane.attempt, PASS)
        )

    def _ask_resign(self) -> None:
        text = _("The game ends now, and the other player wins.")
        confirm(
            self.services,
            self.nav,
            _("Resign?"),
            text,
            _("Resign"),
            lambda: self.match.resign(self.services.now),
        )

    def _ask_leave(self) -> None:
        if warning := self.leave_warning():
            leave = self.nav.return_to_title
            confirm(self.services, self.nav, _("Leave the game?"), warning, _("Leave"), leave)
        else:
            self.nav.return_to_title()

    def menu_choices(self) -> list[Choice]:
        """What this kind of game adds to the menu."""
        return []

    def open_menu(self, title: str = "") -> None:
        match = self.match
        choices = [Choice("resume", _("Back to the game"), nothing, Tone.PRIMARY)]
        if match.seats and not match.game.result:
            choices.append(Choice("draw", _("Offer a draw"), partial(self.propose, OfferKind.DRAW)))
            choices.append(Choice("resign", _("Resign"), self._ask_resign, Tone.DANGER))
        choices += [
            *self.menu_choices(),
            Choice("rules", _("How to play"), self.nav.rules),
            Choice("settings", _("Settings"), self.nav.settings),
            *sharing.choices(self.services, match.record, match.game.position),
            Choice("leave", _("Main menu"), self._ask_leave),
        ]
        self.nav.push(Dialog(self.services, self.nav, title or _("Menu"), "", choices))

    def intercept(self, given: Input) -> bool:
        if self.count and given.kind not in (Kind.POINT, Kind.DRAG):
            self._finish_count()
            if given.kind is Kind.CLICK or given.key in (Key.ACCEPT, Key.BACK) or given.text == " ":
                return True  # the buttons have just changed, so it must not press one
        return self.pane.intercept(given)

    def shortcut(self, given: Input) -> None:
        if given.key in (Key.BACK, Key.MENU):
            self.open_menu()
        elif given.key in (Key.UNDO, Key.PAGE_UP) and self.match.can_undo:
            self.propose(OfferKind.TAKEBACK)
        elif given.key is Key.COPY:
            sharing.copy_record(self.services, self.match.record)

    # Events

    def update(self, now: float) -> None:
        match = self.match
        for event in match.poll(now):
            self.on_event(event)
        if self.count and self.count.is_done(now):
            self._finish_count()
        if self.count and len(counted := self.count.counted(now)) > len(self._counted):
            self._counted = counted
            self.services.audio.play(Sound.COUNT)
        self.pane.show(match.game.position, self._counted if self.count else None)
        if match.clock and match.clock.running and match.is_my_turn:
            left = int(match.clock.remaining(match.clock.running, now))
            if left < cards.LOW_SECONDS and left != self._ticked_at:
                self._ticked_at = left
                self.services.audio.play(Sound.TICK)

    def on_event(self, event: Event) -> None:
        match event:
            case Acted(colour, action, forced) if action == PASS:
                self.services.audio.play(Sound.PASS)
                if forced:
                    self.services.notify(pass_text(self.match.names[colour], forced=True))
            case Rewound():
                self.count, self.focus = None, pane.KEY
                self.pane.view.spores.clear()
            case Notice(text):
                self.services.audio.play(Sound.NOTICE)
                self.services.notify(text)
            case Ended(result) if (
                result.ending is Ending.COUNT and not self.services.settings.reduced_motion
            ):
                self.count, self._counted = Count(self.match.game.position, self.services.now), []
            case Ended(result):
                self._celebrate(result)

    def _finish_count(self) -> None:
        self.count = None
        if self.match.game.result:
            self._celebrate(self.match.game.result)

    def _celebrate(self, result: Result) -> None:
        """Fireworks for a win, a fall of leaves for a loss, and both colours for a draw."""
        seats = self.match.seats
        theme = THEMES[self.services.settings.theme]
        self.focus = "next"
        is_loss = bool(result.winner and seats and result.winner not in seats)
        self.services.audio.play(
            Sound.LOSE if is_loss else Sound.WIN if result.winner else Sound.DRAW
        )
        board = self._board_rect
        for index in range(4 if is_loss or not result.winner else 12):
            colour = theme.army(result.winner or list(Colour)[index % 2]).ink
            at = (
                board.centerx + random.uniform(-260, 260),
                board.centery + random.uniform(-240, 140),
            )
            tint = theme.soft if is_loss else theme.accent if index % 3 == 2 else colour
            self.pane.view.spores.burst(
                at, tint, self.services.now + 0.14 * index, 24, 130, 2.0, 220 if is_loss else 60
            )

    # Drawing

    def marks(self) -> Marks:
        turns = self.match.game.turns()
        marks = Marks(last=turns[-1].actions if turns else (), area=self._open_area)
        return (
            replace(marks, area=self._counted[-1] if self._counted else None)
            if self.count
            else marks
        )

    def remark(self) -> Remark:
        match, position = self.match, self.match.game.position
        if match.game.result:
            return Remark(
                _("Point at an area to see its count. Review shows where the game turned.")
            )
        if position.is_after_pass:
            passer = position.mover.other
            passed = pass_text(match.names[passer], forced=match.game.turns()[-1].before.must_pass)
            return Remark(f"{passed} {_('One more pass ends the game.')}")
        if not match.is_my_turn:
            return Remark("")
        if position.is_setup:
            return Remark(_("Setup: three stones each, on any empty cells. Spread them out!"))
        if position.is_mid_turn:
            return Remark(_("Now the second stone. It may grow from the first."))
        return Remark(_("Grow from your stones on to an outlined cell, or pass."))

    def is_waiting(self) -> bool:
        return not (self.match.is_my_turn or self.match.game.result)

    def card_note(self, colour: Colour) -> str:
        return ""

    def draw(self, frame: Frame) -> None:
        match, position = self.match, self.match.game.position
        board, status, sidebar = stage(frame.bounds)
        self._board_rect = board
        self.pane.draw(frame, board, self.marks(), is_active=match.is_my_turn)
        if self.count:
            remark = Remark(area_text(self._counted[-1]) if self._counted else "")
            draw_status(frame, status, None, _("Counting the areas…"), remark)
            frame.animate(0.05)
        elif result := match.game.result:
            draw_status(
                frame,
                status,
                result.winner,
                result_text(result, match.names),
                self.pane.remark or self.remark(),
            )
        else:
            headline = turn_text(position, match.names[position.mover])
            draw_status(
                frame,
                status,
                position.mover,
                headline,
                self.pane.remark or self.remark(),
                is_busy=self.is_waiting(),
            )
        self._draw_sidebar(frame, sidebar)

    def _draw_sidebar(self, frame: Frame, rect: FRect) -> None:
        match = self.match
        for colour in Colour:
            cells = sum(area.size for area in self.pane.view.areas if area.owner is colour)
            cards.draw_card(
                frame,
                take_top(rect, cards.HEIGHT, 8),
                match,
                colour,
                cells,
                self.card_note(colour),
                is_counting=bool(self.count),
            )
        menu = Choice("menu", _("Menu"), self.open_menu)
        if self.count:
            rows = [[Choice("skip", _("Skip"), self._finish_count)]]
        elif match.game.result:
            *rows, last = self.ending_rows()
            rows.append([*last, menu])
        else:
            rows = [*self.button_rows(), [self._pass_choice(), menu] if match.seats else [menu]]
        buttons = take_bottom(rect, len(rows) * (HEIGHT + 8) - 8, 8)
        self.draw_banner(frame, rect)
        self.draw_lists(frame, rect)
        for row in rows:
            button_row(frame, take_top(buttons, HEIGHT, 8), row)

    def _pass_choice(self) -> Choice:
        position = self.match.game.position
        if not (self.match.is_my_turn and position.may_pass):
            return Choice("pass", _("Pass"), None)
        if (lead := position.final_pass_lead or 0) < 0:
            return Choice("pass", _("Pass and lose"), self._ask_pass, Tone.DANGER)
        if lead > 0:
            return Choice("pass", _("Pass and win"), self._ask_pass, Tone.PRIMARY)
        return Choice("pass", _("Pass"), self._ask_pass)

    def draw_lists(self, frame: Frame, rect: FRect) -> None:
        self.moves.draw(frame, rect, self.match.game)

    def draw_banner(self, frame: Frame, rect: FRect) -> None:
        """Takes its room from the top of `rect`: an offer, or else the open area."""
        match, offer, position = self.match, self.match.offer, self.match.game.position
        self._open_area = None
        if offer:
            sentence = {
                OfferKind.TAKEBACK: _("{name} asks to take a turn back."),
                OfferKind.DRAW: _("{name} offers a draw."),
                OfferKind.REMATCH: _("{name} would like a rematch."),
            }[offer.kind]
            choices = []
            if offer.by.other in match.seats:
                choices = [
                    Choice(
                        "accept",
                        _("Accept"),
                        lambda: match.answer(self.services.now, accept=True),
                        Tone.PRIMARY,
                    ),
                    Choice(
                        "decline",
                        _("Decline"),
                        lambda: match.answer(self.services.now, accept=False),
                    ),
                ]
            elif match.seats:
                choices = [
                    Choice(
                        "withdraw",
                        _("Withdraw"),
                        lambda: match.answer(self.services.now, accept=False),
                    )
                ]
            draw_notice(frame, rect, sentence.format(name=match.names[offer.by]), choices)
        elif not position.is_setup and (
            areas := [a for a in position.areas() if position.is_open(a)]
        ):
            line = take_top(rect, 54, 8)
            frame.panel(line)
            frame.text(
                open_areas_text(areas),
                line.inflate(-24, -4),
                Style.SMALL,
                frame.theme.soft,
                CENTRE,
            )
            frame.controls.append(Control("open-area", line, takes_focus=not frame.pointer))
            if frame.is_hovered(line) or frame.shows_focus("open-area"):
                self._open_area = areas[int(frame.now / 2) % len(areas)]
                frame.animate(0.1)


def draw_notice(frame: Frame, rect: FRect, text: str, choices: list[Choice]) -> None:
    """A box that needs the player's attention, taken from the top of `rect`."""
    box = take_top(rect, 112 if choices else 68, 8)
    frame.box(box, frame.theme.panel, frame.theme.gold, thickness=2)
    box.inflate_ip(-20, -14)
    if choices:
        button_row(frame, take_bottom(box, 40, 4).move(0, -2), choices)
    frame.text(text, box, Style.BODY, align=CENTRE, may_cut=True)
