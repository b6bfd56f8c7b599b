"""The matches at a relay: who is in each room, what a seat's message does, and who is told."""

import logging
from collections.abc import Iterable
from contextlib import suppress

from game.rules import Colour, Ending
from game.rules.cells import action_names
from game.rules.offer import Offer, OfferKind
from game.words.chat import SET_PHRASES
from game.words.cleaning import clean_text
from game.words.learners import Pastime
from net.protocol.errors import ErrorCode
from net.protocol.messages import (
    MAX_CHAT,
    Ability,
    Act,
    Answer,
    AskRecord,
    Claim,
    Error,
    FromSeat,
    HandOver,
    Leave,
    Message,
    Played,
    Presence,
    Propose,
    Resign,
    Said,
    Say,
    Seen,
    View,
)
from net.relay.attendance import Audience, Peer
from net.relay.game_time import GameTime
from net.relay.ledger import Ledger, StoreError
from net.relay.limits import Allowance, Limits
from net.relay.reception import Place, label
from net.relay.room import RefusedError, Room, milliseconds
from net.relay.views import record_file, view_of, with_choices

log = logging.getLogger(__name__)


class HouseRules:
    """How the rooms of one relay may differ from those of another. These are the usual rules."""

    allows_claims = True  # of the win, from an absent opponent

    def allows_typing(self) -> bool:
        return True

    def is_computer(self, room: Room, colour: Colour) -> bool:
        return False

    def seat_request(self, room: Room, peer: Peer) -> int:
        """The number of a request for a seat that this peer is to answer, or 0."""
        return 0


class Rooms:
    def __init__(
        self, ledger: Ledger, limits: Limits, resumes_at: float | None, rules: HouseRules
    ) -> None:
        self.ledger = ledger
        self.limits = limits
        self.audience = Audience()
        self.learners: dict[str, Peer] = {}  # who learns the game before taking a room's free seat
        # Rooms go by `now`, the game's time. Rates and pacing go by the time that has run.
        self.now = self.running = resumes_at or 0.0
        self.time = GameTime(self.now)
        self._restarted_at = resumes_at
        self._rules = rules

    def set_time(self, running: float) -> None:
        self.running, self.now = running, self.time.at(running)

    def receive(self, peer: Peer, message: Message) -> None:
        """A message about the room that the peer is in. Raises `RefusedError`."""
        room = self.ledger.rooms.get(peer.code)
        if room and peer.seat is not None and isinstance(message, FromSeat):
            self._from_seat(peer, peer.seat, self._checked(room), message)
        elif room and isinstance(message, AskRecord):
            self.audience.send(peer, record_file(room))
        else:
            raise RefusedError(ErrorCode.NOT_ALLOWED, "only a seated player may do that")

    # Time and the disk

    def check_alarms(self) -> None:
        with suppress(StoreError):  # the alarms ring again
            for room in self.ledger.due(self.now):
                expiry = self._checked(room).expiry(self.limits)
                if expiry is not None and self.now >= expiry:
                    self.delete(room.code)

    def correct_clocks(self) -> None:
        for room in self.ledger.rooms.values():
            if room.deadline is not None:
                self._announce(room)
            if room.claim_wait(self.limits) is not None:
                self.announce_presence(room.code)

    def close_deleted(self, codes: Iterable[str]) -> None:
        closed = RefusedError(ErrorCode.CLOSED, "the match was closed", fatal=True)
        for code in codes:
            log.info("match %s removed", label(code))
            for peer in self.audience.of(code).peers:
                self.refuse(peer, closed)

    def roll_back(self) -> None:
        """Undo the changes that could not be stored, and say so in place of their messages."""
        codes = self.ledger.roll_back()
        self.audience.retract(codes)
        text = "the relay cannot write to its disk, so it refused the last change"
        for code in codes:
            room = self.ledger.rooms.get(code)
            if room and not room.is_by_days and room.with_flag_checked(self.now) is room:
                self.ledger.note(room.with_clock_stopped(self.now))  # the mover is not to blame
            self._take_attendance(code)
            for peer in self.audience.of(code).peers:
                is_lost = room is None or (peer.seat or 0) >= len(room.seats)
                self.refuse(peer, RefusedError(ErrorCode.STORAGE, text, fatal=is_lost))
            self.announce_presence(code)

    # Coming and going

    def replace(self, holder: Peer) -> None:
        text = "the seat was taken up elsewhere"
        self.refuse(holder, RefusedError(ErrorCode.REPLACED, text, fatal=True))

    def enter(self, peer: Peer, place: Place) -> None:
        code = place.room.code
        if place.is_new:
            self.ledger.put(code, place.room)
        if place.seat is not None and (old := self.audience.of(code).seated[place.seat]):
            self.replace(old)
        before = self._checked(self.ledger.rooms[code])
        self.audience.enter(peer, code, place.seat)
        self._take_attendance(code)
        room = self.ledger.rooms[code]
        if place.seat is not None and room.seats[place.seat].device != place.device:
            room = room.with_seat(place.seat, device=place.device)
            self.ledger.note(room)
        if place.seat is not None and self._waits_for(room, place.seat):
            room = room.with_clock_running(self.now)
            self.ledger.note(room)
        if place.is_new or (room.clock, room.shows_outlook) != (before.clock, before.shows_outlook):
            self._announce(room)
        else:
            self._tell([peer], room)
        self.announce_presence(code)
        if place.seat is not None:
            self._deliver_unread(peer, place.seat, room)

    def _waits_for(self, room: Room, seat: int) -> bool:
        """A clock that a restart or a failed write has stopped goes on when the mover is back."""
        return room.clock is not None and not room.clock.running and room.is_mover(seat)

    def _deliver_unread(self, peer: Peer, seat: int, room: Room) -> None:
        """Typed lines go on waiting for a link that keeps them private."""
        if unread := room.seats[seat].unread:
            for text in filter(peer.may_read, unread):
                self.audience.send(peer, Said(room.colour_of(1 - seat), text))
            left = tuple(text for text in unread if not peer.may_read(text))
            self.ledger.note(room.with_seat(seat, unread=left))

    def detach(self, peer: Peer) -> None:
        code = peer.code
        self.audience.remove(peer)
        self._take_attendance(code)
        self.ledger.may_sleep(code)

    def _take_attendance(self, code: str) -> None:
        """Bring a room up to date with who is in it. A live rematch needs whoever offered it."""
        before = self.ledger.rooms.get(code)
        if before is None:
            return
        room = before
        seated = self.audience.of(code).seated
        for index, seat in enumerate(before.seats):
            if peer := seated[index]:
                shows_outlook = Ability.OUTLOOK in peer.abilities
                room = room.with_seat(
                    index, left_at=None, shows_outlook=shows_outlook, is_exposed=peer.is_exposed
                )
                if room.game.result and Ability.ABSENCE not in peer.abilities:
                    room = room.with_seat(index, has_seen_result=True)  # it will not say `seen`
                continue
            if seat.left_at is None:
                room = room.with_seat(index, left_at=self.now)
            if (
                room.offer == Offer(OfferKind.REMATCH, room.colour_of(index))
                and not room.is_by_days
            ):
                room = room.without_offer()
                self._announce(room)
        if room != before:
            self.ledger.note(room)

    # In a room

    def _from_seat(self, peer: Peer, seat: int, room: Room, message: Message) -> None:
        colour = room.colour_of(seat)
        now = self.now
        match message:
            case Act() | Propose() | Answer() if not room.is_at(message.epoch, message.ply):
                raise RefusedError(ErrorCode.STALE, "the game has moved on")
            case Act():
                self.act(room, colour, message.action)
            case Propose():
                self.change(room.offered(colour, message.kind, now))
            case Answer():
                self.change(room.answered(colour, message.kind, now, accept=message.accept))
            case Say():
                self._chat(peer, seat, room, message)
            case HandOver():
                peer.offered_at = self.running
            case Seen():
                if room.game.result and message.round == room.round:
                    self.ledger.note(room.with_seat(seat, has_seen_result=True))
            case Resign() if room.is_live and message.round == room.round:
                self.change(room.ended(colour.other, Ending.RESIGN, now))
            case Claim() if self.claim_in(room) == 0:
                self.change(room.ended(colour, Ending.FORFEIT, now))
            case Leave() if not room.is_started:
                self.delete(room.code)
            case Leave() if Ability.CALL_OFF in peer.abilities and _has_not_begun(room):
                self.delete(room.code)
            case _:
                name = message.__struct_config__.tag
                raise RefusedError(ErrorCode.NOT_ALLOWED, f"'{name}' is not possible now")

    def claim_in(self, room: Room) -> float | None:
        """How long until the one player who is here may claim the win."""
        wait = room.claim_wait(self.limits)
        departures = [seat.left_at for seat in room.seats if seat.left_at is not None]
        if wait is None or len(departures) != 1 or not self._rules.allows_claims:
            return None
        claim_at = departures[0] + wait
        restarted_at = self._restarted_at
        if restarted_at is not None and departures[0] <= restarted_at:
            claim_at = max(claim_at, restarted_at + self.limits.claim_after_restart_seconds)
        return max(0.0, claim_at - self.now)

    def act(self, room: Room, colour: Colour, action: str) -> None:
        """Raises `RefusedError`."""
        ply, had_offer = len(room.game.actions), room.offer is not None
        room = self._checked(room).acted(colour, action, self.now)
        if room.game.result:
            self.change(room)
            return
        self.ledger.put(room.code, room)
        actions = action_names(room.game.actions[ply:])
        played = Played(room.epoch, ply, actions, room.times(self.now))
        self._tell(self.audience.of(room.code).peers, room, played)
        if had_offer:  # only a state says what has become of it
            self._announce(room)

    def _chat(self, peer: Peer, seat: int, room: Room, line: Say) -> None:
        limits, text = self.limits, clean_text(line.text, MAX_CHAT)
        said = Said(room.colour_of(seat), text)
        if line.id and (line.id == room.seats[seat].said or not text):
            self.audience.send(peer, said)  # so that the sender stops waiting
            return
        peer.chat = peer.chat or Allowance(limits.chat_burst, limits.chats_per_second)
        if not peer.chat.take(self.running):
            raise RefusedError(ErrorCode.CHAT_TOO_FAST, "wait a moment before the next line")
        if not text:
            return
        if not (text in SET_PHRASES or self._allows_typing(room)):
            raise RefusedError(ErrorCode.NOT_ALLOWED, "this chat has the set phrases only")
        for reader in self.audience.of(room.code).peers:
            if reader.may_read(text):
                self.audience.send(reader, said)
        after, other = room.with_seat(seat, said=line.id), 1 - seat
        if not room.is_started:
            after = after._replace(early_chat=(*room.early_chat, text)[-limits.waiting_lines :])
        elif room.seats[other].left_at is not None:
            unread = (*room.seats[other].unread, text)[-limits.waiting_lines :]
            after = after.with_seat(other, unread=unread)
        if after != room:
            self.ledger.note(after)

    def _allows_typing(self, room: Room) -> bool:
        return self._rules.allows_typing() and not room.is_exposed

    def _checked(self, room: Room) -> Room:
        if room.with_flag_checked(self.now) is room:
            return room
        self.change(room.with_flag_checked(self.now))
        return self.ledger.rooms[room.code]

    def change(self, room: Room) -> None:
        before = self.ledger.rooms[room.code]
        self.ledger.put(room.code, room._replace(touched=self.now))
        self._announce(room)
        if room.is_live != before.is_live:
            self._take_attendance(room.code)
            self.announce_presence(room.code)
            log.info("match %s: %s", label(room.code), room.game.result or "rematch")

    def delete(self, code: str) -> None:
        """The room's peers are told only once the deletion is stored."""
        self.ledger.put(code, None)

    # Messages

    def _announce(self, room: Room) -> None:
        self._tell(self.audience.of(room.code).peers, room)

    def _tell(self, peers: Iterable[Peer], room: Room, news: Played | None = None) -> None:
        """The news, or else the whole state; and then the view, to those who know no rules."""
        view: View | None = None
        if self.time.is_stopped:
            room = room.with_clock_stopped(self.now)
        for peer in peers:
            self.audience.send(peer, news or room.state(peer.seat, self.now))
            if Ability.VIEW in peer.abilities:
                view = view or view_of(room)
                own = with_choices(view, room.game.position) if room.is_mover(peer.seat) else view
                self.audience.send(peer, own)

    def announce_presence(self, code: str) -> None:
        room = self.ledger.rooms.get(code)
        if room is None:
            return
        attendance = self.audience.of(code)
        seats = ((room.colour_of(seat), peer) for seat, peer in enumerate(attendance.seated))
        present = [c for c, peer in seats if peer or self._rules.is_computer(room, c)]
        wait = self.claim_in(room)
        claim_in = None if wait is None or self.time.is_stopped else milliseconds(wait)
        watching, is_limited = len(attendance.spectators), not self._allows_typing(room)
        learning = None
        if (
            code in self.learners
            and not room.is_started
            and (friend := self.learners[code].learner)
        ):
            learning = friend.name, friend.step if friend.pastime is Pastime.BASICS else 0
        for peer in attendance.peers:
            asking = self._rules.seat_request(room, peer)
            presence = Presence(present, watching, claim_in, is_limited, asking, learning)
            self.audience.send(peer, presence)

    def refuse(self, peer: Peer, refusal: RefusedError) -> None:
        """A refusal inside a room comes with the state, which puts the client right."""
        self.audience.send(peer, Error(refusal.code, str(refusal), refusal.fatal))
        if refusal.fatal:
            peer.is_gone = True
            if peer.code:
                self.detach(peer)
        elif room := self.ledger.rooms.get(peer.code):
            self._tell([peer], room)


def _has_not_begun(room: Room) -> bool:
    return room.is_live and not room.game.actions
