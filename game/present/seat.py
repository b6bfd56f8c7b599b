"""A seat at a relay, or a place to watch from. The relay presents it to a browser."""

from collections.abc import Collection
from functools import partial
from typing import Protocol, TypeVar

from game.play.remote import LinkPhase, RemoteMatch
from game.present.activity import Act, Signal, Toast
from game.present.board import Board
from game.present.doors import PASTIMES, Door
from game.present.game import GameActivity, KeptGame, Sequel, Table
from game.present.link import LINK_WORDS, leave_warning, link_banner
from game.present.prompts import last_turn_text, offer_text, seat_request_text, second_stone_text
from game.present.scene import (
    Ahead,
    Banner,
    Choice,
    Confirmation,
    Countdown,
    GameScene,
    Remark,
    Status,
)
from game.present.tone import Tone
from game.rules import Colour, Position
from game.rules.offer import OfferKind
from game.tactics.ground import pass_could_end
from game.words.i18n import _, ngettext
from game.words.learners import friend_text
from game.words.terms import terms_texts


class RemoteTable(Table, Protocol):
    """What a relay's room and a program's client can both give."""

    @property
    def code(self) -> str: ...
    @property
    def has_started(self) -> bool: ...
    @property
    def present(self) -> tuple[Colour, ...]: ...
    @property
    def spectators(self) -> int: ...
    @property
    def claim_at(self) -> float | None: ...
    @property
    def may_type(self) -> bool: ...
    @property
    def draw_from(self) -> int: ...
    @property
    def has_lapsed(self) -> bool: ...
    @property
    def seat_request(self) -> int: ...
    @property
    def learning(self) -> tuple[str, int] | None: ...

    def grant_seat(self, request: int, *, accept: bool) -> None: ...
    def claim(self) -> None: ...
    def call_off(self) -> None: ...


RemoteT = TypeVar("RemoteT", bound=RemoteTable)


class SeatGame(GameActivity[RemoteT]):
    """A program also tells of its link. The page has to do that by itself."""

    def __init__(self, table: RemoteT, kept: KeptGame | None, ways: Collection[str]) -> None:
        super().__init__(table, kept, ways)
        self._last = table.offer, table.game, False
        self._link: RemoteMatch | None = table if isinstance(table, RemoteMatch) else None

    @property
    def _is_by_days(self) -> bool:
        return bool(self.table.clock and self.table.clock.control.days)

    @property
    def _is_linked(self) -> bool:
        return not self._link or self._link.phase is LinkPhase.PLAYING

    @property
    def _has_failed(self) -> bool:
        return bool(self._link and self._link.phase is LinkPhase.FAILED)

    @property
    def _absent(self) -> list[Colour]:
        """Being away from a game over days is nothing to speak of."""
        table = self.table
        is_known = self._is_linked and table.has_started and not self._is_by_days
        return [colour for colour in Colour if is_known and colour not in table.present]

    def sequel(self) -> Sequel:
        table, offer = self.table, self.table.offer
        if not table.seats:
            return Sequel()
        label, news = _("Rematch"), ""
        again: Act | None = partial(self._propose, OfferKind.REMATCH)
        if self._link and not self._is_linked:
            again, news = None, self._link.problem
        elif self._absent:
            again, news = None, self._left_text()
        elif offer and offer.by in table.seats:
            again, news = None, _("Your offer waits for your friend's answer.")
        elif offer:
            again = partial(table.answer, self.now, accept=True)
            label, news = _("Accept the rematch"), offer_text(offer, table.names)
        return Sequel(self.offer("again", label, again), news)

    def _left_text(self) -> str:
        return _("{name} has left.").format(name=self.table.names[self.table.seats[0].other])

    def _poll(self) -> None:
        super()._poll()
        table = self.table
        offer, game, had_lapsed = self._last
        self._last = table.offer, table.game, table.has_lapsed
        if table.offer and table.offer != offer and table.offer.by not in table.seats:
            self.emit(Signal.NOTICE, Toast(offer_text(table.offer, table.names), is_in_scene=True))
        if table.has_lapsed and not (had_lapsed or (table.game.result and table.game != game)):
            self.emit(Toast(_("Your offer was not taken up.")))
        if not offer or table.offer:
            return
        if offer.kind is OfferKind.TAKEBACK and len(table.game.actions) < len(game.actions):
            self.emit(Toast(_("Taken back.")))
        elif offer.by not in table.seats and not table.game.result and table.game.actions:
            self.emit(Toast(_("The offer is off the table.")))

    def _offer_draw(self) -> None:
        table = self.table
        turns = table.draw_from - table.game.position.turn
        if turns <= 0 or (table.offer and table.offer.kind is OfferKind.DRAW):
            super()._offer_draw()
            return
        text = ngettext(
            "You can offer a draw again in {count} turn.",
            "You can offer a draw again in {count} turns.",
            turns,
        )
        self.emit(Toast(text.format(count=turns)))

    def _scene(self) -> GameScene:
        scene, table = super()._scene(), self.table
        self.excuse(_("Hints and analysis are off until an online game ends."), "hint", "forecast")
        scene.terms = terms_texts(table.game.start, table.clock.control if table.clock else None)
        scene.footer = "  ·  ".join(self._facts())
        scene.narration = last_turn_text(table.game, table.names)
        scene.no_typing = "" if table.may_type else self._why_no_typing()
        scene.cut_off = self._cut_off_text()
        scene.is_moving = bool(self._link and self._link.unsent_since is not None)
        if table.game.result:
            scene.doors = self.doors.to(Door.REVIEW) if table.game.actions else []
            scene.links = self.doors.at_home()
        elif not table.has_started:
            scene.doors = self.doors.to(*PASTIMES)
        if table.is_my_turn:
            scene.ahead = {how: self._status_ahead(how, table.game.position) for how in Ahead}
        return scene

    def _facts(self) -> list[str]:
        facts = []
        if self._link and (ping := self._link.ping) is not None:
            facts.append(_("Ping {milliseconds} ms").format(milliseconds=round(1000 * ping)))
        if count := self.table.spectators:
            watching = ngettext("{count} spectator", "{count} spectators", count)
            facts.append(watching.format(count=count))
        return facts

    def _cut_off_text(self) -> str:
        clock = self.table.clock
        if clock and clock.running and not self._is_by_days:
            return _("Reconnecting… The clock keeps running, unless the host has stopped.")
        return _("Reconnecting… The game is saved, and resumes by itself.")

    def _why_no_typing(self) -> str:
        return _("No typing: one of the links is not private.")

    def _status_ahead(self, how: Ahead, position: Position) -> Status:
        """While the relay has yet to get this player's stones. Over days, they are sent by hand."""
        colour = position.mover
        if how is Ahead.STONE:
            headline = _("{name}: stone {number} of {total}")
            headline = headline.format(name=_("Your turn"), number=2, total=2)
            return Status(colour, headline, Remark(second_stone_text()))
        if not self._is_by_days:
            return Status(colour.other, self._waiting_text(colour.other), Remark())
        is_last = how is Ahead.PASS and pass_could_end(position)
        text = _("This pass ends the game.") if is_last else _("Look it over, then send it.")
        return Status(colour, _("Your turn"), Remark(text))

    def _waiting_text(self, mover: Colour) -> str:
        return _("Waiting for {name}").format(name=self.table.names[mover])

    def _headline(self, board: Board) -> str:
        table, mover = self.table, board.position.mover
        if self._link and self._has_failed:
            return _("Called off") if self._link.is_called_off else _("Not connected")
        if self._link and self._is_by_days and not self._link.is_settled:
            return _(LINK_WORDS["unsent"])
        if not table.has_started:
            return _("Waiting for your opponent")
        return super()._headline(board) if mover in table.seats else self._waiting_text(mover)

    def _is_busy(self) -> bool:
        return super()._is_busy() and not (self._is_by_days or self._has_failed)

    def _sentence(self) -> Remark:
        table = self.table
        if self._link and not self._is_linked:
            return Remark(self._link.problem, is_warning=True)
        if table.game.result or table.is_my_turn:
            return super()._sentence()
        if not (table.seats or table.game.position.is_after_pass):
            return Remark(_("You are watching."))
        if table.learning and not table.has_started:
            return Remark(friend_text(*table.learning))
        if not table.has_started:
            return Remark(_("Send your friend the link to this page."))
        if self._is_by_days and table.seats:
            return Remark("" if self._link and not self._link.is_settled else self._leaving_text())
        return super()._sentence()

    def _leaving_text(self) -> str:
        return _("You can leave. Open this link again to play on.")

    def _card_note(self, colour: Colour) -> str:
        return _("not connected") if colour in self._absent else ""

    def _banner(self) -> Banner | None:
        table = self.table
        if self._link and (banner := link_banner(self, self._link, self._cut_off_text())):
            return banner
        if table.seat_request and table.seats:
            return self._request_banner(table.seat_request)
        if table.seats and not table.has_started:
            show = self.way("invite", _("Show the invite"), tone=Tone.PRIMARY)
            return Banner(_("Its code is {code}.").format(code=table.code), [show])
        is_alone = table.seats and table.seats[0].other in self._absent
        absence = self._absence_banner() if is_alone else None
        if absence and absence.choices:
            return absence
        return super()._banner() or absence or self._private_link_banner()

    def _request_banner(self, number: int) -> Banner:
        table = self.table
        give, decline = (partial(table.grant_seat, number, accept=yes) for yes in (True, False))
        choices = [
            self.offer(f"give-{number}", _("Give the seat back"), give, Tone.PRIMARY),
            self.offer(f"refuse-{number}", _("Decline"), decline),
        ]
        return Banner(seat_request_text(table.names[table.seats[0].other], number), choices)

    def _private_link_banner(self) -> Banner | None:
        """At the start of a game over days, since a browser may forget its seat in a week."""
        table = self.table
        is_due = self._is_by_days and table.seats and "device" in self._ways
        if not is_due or table.game.result or table.game.position.stones(table.seats[0]):
            return None
        text = _("Keep your private link, to come back from any device.")
        return Banner(text, [self.way("device", _("Private link"))])

    def _absence_banner(self) -> Banner | None:
        table = self.table
        if table.game.result:
            return Banner(self._left_text())
        away = _("{name} is away.").format(name=table.names[table.seats[0].other])
        if not table.game.actions:
            return Banner(away, [self._calling_off()])
        if table.claim_at is None:
            return Banner(away)
        if table.claim_at > self.now:
            text = _("Your opponent is away. You may claim the win in {time}.")
            return Banner(text, countdown=Countdown(deadline=table.claim_at))
        claim = self.offer("claim", _("Claim the win"), table.claim, Tone.PRIMARY)
        return Banner(_("Your opponent is away. You can also keep waiting."), [claim])

    def _calling_off(self) -> Choice:
        text, label = _("No stone has been placed, so nobody wins or loses."), _("Call off")
        question = Confirmation(_("Call off the game?"), text, label, _("Keep playing"))
        call_off = None if self._has_failed else self.table.call_off
        return self.offer("call-off", label, call_off, asks=question)

    def _rows(self) -> list[list[Choice]]:
        table = self.table
        if table.game.result or not table.seats:
            return []
        if not table.game.actions:  # with the opponent away, the banner offers this
            return [] if self._absent else [[self._calling_off()]]
        has_played = table.game.position.stones(table.seats[0])
        can_ask = has_played and self._is_linked and not table.offer
        ask = partial(self._propose, OfferKind.TAKEBACK) if can_ask else None
        self.offer("undo", "", ask)
        return [[self.offer("takeback", _("Ask to take back"), ask)]]

    def _onward(self, again: Choice | None) -> Choice | None:
        if self.table.offer and self.table.seats:  # the banner has the answers
            return self.offer("next", _("Rematch"), None)
        return super()._onward(again)

    def _ways_to_end(self) -> list[Choice]:
        return super()._ways_to_end() if self.table.game.actions else []

    def _more_in_menu(self) -> list[Choice]:
        table = self.table
        ways = {"record": _("Save the record")} if table.game.actions else {}
        if not self._link or (self._link.invite and not self._has_failed):
            ways["invite"] = _("Show the invite")
        if table.seats and self._is_linked:
            ways["device"] = _("Move to another device")
        is_free = (
            table.game.result or not table.seats or (self._is_by_days and not table.is_my_turn)
        )
        return self.known_ways(ways) + (self.doors.to(*PASTIMES) if is_free else [])

    def _leave_warning(self) -> str:
        return leave_warning(self._link) if self._link else ""
