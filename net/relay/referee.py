"""The relay's logic, with no sockets and no clock: messages and the time in, messages out.

Nothing goes out until the shell has stored `changes()` and called `confirm`, or failed to
and called `roll_back`.
"""

import logging
from collections.abc import Iterable
from contextlib import suppress

from game.rules import Ending
from game.rules.cells import action_names
from game.rules.offer import Offer, OfferKind
from game.words.chat import SET_PHRASES
from game.words.cleaning import clean_text
from net.protocol.errors import ErrorCode
from net.protocol.messages import (
    MAX_CHAT,
    Ability,
    Act,
    Answer,
    AskRecord,
    Claim,
    Entrance,
    Error,
    FromSeat,
    HandOver,
    Leave,
    ListMatches,
    LookUp,
    Message,
    Peek,
    Played,
    Presence,
    Propose,
    Resign,
    Said,
    Say,
    Seen,
    View,
)
from net.relay.attendance import Audience, Outgoing, Peer
from net.relay.contests import Contest, Contests
from net.relay.game_time import GameTime
from net.relay.ledger import NO_CHANGES, Archive, Changes, Ledger, StoreError
from net.relay.limits import Allowance, Limits
from net.relay.reception import Place, Reception, label
from net.relay.room import RefusedError, Room, milliseconds
from net.relay.views import record_file, view_of, with_choices

log = logging.getLogger(__name__)
_TIDY_SECONDS = 60
_UNWRITABLE = "the relay cannot write to its disk, so it refused the last change"


class Referee:
    """Applies each message to its room, and decides who is told what."""

    def __init__(self, archive: Archive, limits: Limits, owner: bytes | None = None) -> None:
        self.ledger = Ledger(archive, limits)
        self._limits = limits
        self._restarted_at = archive.resumes_at
        self._audience = Audience()
        self._reception = Reception(self.ledger, self._audience, limits, owner)
        self._contests = Contests(self._audience)
        # Rooms go by `_now`, the game's time. Rates and pacing go by the time that has run.
        self._now = self._running = self._next_tidy = archive.resumes_at or 0.0
        self.time = GameTime(self._now)

    def _set_time(self, now: float) -> None:
        self._running, self._now = now, self.time.at(now)

    def receive(self, peer: Peer, message: Message, now: float) -> None:
        self._set_time(now)
        if peer.is_gone:
            return
        try:
            self._dispatch(peer, message)
        except RefusedError as refusal:
            self._refuse(peer, refusal)
        except StoreError as error:
            log.error("a match cannot be read: %s", error)
            text = "the relay cannot read its disk"
            self._refuse(peer, RefusedError(ErrorCode.STORAGE, text, fatal=True))

    def disconnect(self, peer: Peer, now: float) -> None:
        self._set_time(now)
        peer.is_gone = True
        if code := peer.code:
            self._detach(peer)
            self._announce_presence(code)

    def tick(self, now: float) -> None:
        self._set_time(now)
        for contest, is_kept in self._contests.decided(now):
            self._settle(contest, is_kept=is_kept)
        if self.time.is_stopped:
            return
        with suppress(StoreError):  # the alarms ring again
            for room in self.ledger.due(self._now):
                expiry = self._checked(room).expiry(self._limits)
                if expiry is not None and self._now >= expiry:
                    self._delete(room.code)
        if now >= self._next_tidy:
            self._next_tidy = now + _TIDY_SECONDS
            self._reception.tidy(self._now)

    def correct_clocks(self, now: float) -> None:
        """When the time has stopped or gone on again, unknown to the clients."""
        self._set_time(now)
        for room in self.ledger.rooms.values():
            if room.deadline is not None:
                self._announce(room)
            if room.claim_wait(self._limits) is not None:
                self._announce_presence(room.code)

    def changes(self) -> Changes | None:
        """What must be stored now, along with the time."""
        if changes := self.ledger.changes():
            return changes
        if not (self.ledger.count or self.time.is_stopped):
            self.time.note_stored(self._running)  # with no room, no time needs keeping
        return NO_CHANGES if self.time.is_due(self._running) else None

    def confirm(self, changes: Changes | None) -> Outgoing:
        if changes:
            was_stopped = self.time.is_stopped
            self.time.note_stored(self._running)
            self.ledger.confirm(changes)
            closed = RefusedError(ErrorCode.CLOSED, "the match was closed", fatal=True)
            for code in changes.deleted:
                log.info("match %s removed", label(code))
                for peer in self._audience.of(code).peers:
                    self._refuse(peer, closed)
            if was_stopped:
                self.correct_clocks(self._running)
        self.ledger.let_sleep(self._audience)
        return self._audience.take_outgoing()

    def roll_back(self, now: float) -> Outgoing:
        """Undo the changes that could not be stored, and say so in place of their messages."""
        was_stopped = self.time.is_stopped
        self.time.stop()
        self._set_time(now)
        codes = self.ledger.roll_back()
        self._audience.retract(codes)
        for code in codes:
            room = self.ledger.rooms.get(code)
            if room and not room.is_by_days and room.with_flag_checked(self._now) is room:
                self.ledger.note(room.with_clock_stopped(self._now))  # the mover is not to blame
            self._take_attendance(code)
            for peer in self._audience.of(code).peers:
                is_lost = room is None or (peer.seat or 0) >= len(room.seats)
                self._refuse(peer, RefusedError(ErrorCode.STORAGE, _UNWRITABLE, fatal=is_lost))
            self._announce_presence(code)
        if not was_stopped:
            self.correct_clocks(now)
        return self.confirm(None)

    def _dispatch(self, peer: Peer, message: Message) -> None:
        room = self.ledger.rooms.get(peer.code)
        if room and peer.seat is not None and isinstance(message, FromSeat):
            self._from_seat(peer, peer.seat, self._checked(room), message)
        elif isinstance(message, ListMatches):
            self._audience.send(peer, self._reception.lobby(peer))
        elif isinstance(message, Peek):
            self._audience.send(peer, self._reception.glimpse(message, self._now, self._claim_in))
        elif isinstance(message, Entrance):
            self._let_in(peer, message)
        elif isinstance(message, LookUp):
            self._audience.send(peer, self._reception.invitation(peer, message, self._now))
        elif room and isinstance(message, AskRecord):
            self._audience.send(peer, record_file(room))
        else:
            raise RefusedError(ErrorCode.NOT_ALLOWED, "only a seated player may do that")

    # Coming and going

    def _let_in(self, peer: Peer, request: Entrance) -> None:
        if peer.code or peer in self._contests:
            raise RefusedError(ErrorCode.NOT_ALLOWED, "a connection enters one match")
        place = self._reception.place(peer, request, self._now)
        seated = self._audience.of(place.room.code).seated
        holder = None if place.seat is None else seated[place.seat]
        if not (holder and self._contests.begin(Contest(peer, request, holder), self._running)):
            self._enter(peer, place)

    def _settle(self, contest: Contest, *, is_kept: bool) -> None:
        newcomer, request, holder = contest
        if is_kept:
            text = "the seat is in use, and has not been offered"
            self._refuse(newcomer, RefusedError(ErrorCode.SEAT_IN_USE, text, fatal=True))
        elif not newcomer.is_gone:
            self._replace(holder)
            self.receive(newcomer, request, self._running)

    def _replace(self, holder: Peer) -> None:
        text = "the seat was taken up elsewhere"
        self._refuse(holder, RefusedError(ErrorCode.REPLACED, text, fatal=True))

    def _enter(self, peer: Peer, place: Place) -> None:
        code = place.room.code
        if place.is_new:
            self.ledger.put(code, place.room)
        if place.seat is not None and (old := self._audience.of(code).seated[place.seat]):
            self._replace(old)
        before = self._checked(self.ledger.rooms[code])
        self._audience.enter(peer, code, place.seat)
        self._take_attendance(code)
        room = self.ledger.rooms[code]
        if place.seat is not None and self._waits_for(room, place.seat):
            room = room.with_clock_running(self._now)
            self.ledger.note(room)
        if place.is_new or (room.clock, room.shows_outlook) != (before.clock, before.shows_outlook):
            self._announce(room)
        else:
            self._tell([peer], room)
        self._announce_presence(code)
        if place.seat is not None:
            self._deliver_unread(peer, place.seat, room)

    def _waits_for(self, room: Room, seat: int) -> bool:
        """A clock that a restart or a failed write has stopped goes on when the mover is back."""
        return room.clock is not None and not room.clock.running and room.is_mover(seat)

    def _deliver_unread(self, peer: Peer, seat: int, room: Room) -> None:
        """Typed lines go on waiting for a link that keeps them private."""
        if unread := room.seats[seat].unread:
            for text in filter(peer.may_read, unread):
                self._audience.send(peer, Said(room.colour_of(1 - seat), text))
            left = tuple(text for text in unread if not peer.may_read(text))
            self.ledger.note(room.with_seat(seat, unread=left))

    def _detach(self, peer: Peer) -> None:
        code = peer.code
        self._audience.remove(peer)
        self._take_attendance(code)
        self.ledger.may_sleep(code)

    def _take_attendance(self, code: str) -> None:
        """Bring a room up to date with who is in it. An offer of a rematch needs its maker."""
        before = self.ledger.rooms.get(code)
        if before is None:
            return
        room = before
        seated = self._audience.of(code).seated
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
                room = room.with_seat(index, left_at=self._now)
            if room.offer == Offer(OfferKind.REMATCH, room.colour_of(index)):
                room = room._replace(offer=None)
                self._announce(room)
        if room != before:
            self.ledger.note(room)

    # In a room

    def _from_seat(self, peer: Peer, seat: int, room: Room, message: Message) -> None:
        colour = room.colour_of(seat)
        now = self._now
        match message:
            case Act() | Propose() | Answer() if not room.is_at(message.epoch, message.ply):
                raise RefusedError(ErrorCode.STALE, "the game has moved on")
            case Act():
                self._act(room.acted(colour, message.action, now), message.ply)
            case Propose():
                self._change(room.offered(colour, message.kind, now))
            case Answer():
                self._change(room.answered(colour, message.kind, now, accept=message.accept))
            case Say():
                self._chat(peer, seat, room, message.text)
            case HandOver():
                peer.offered_at = self._running
            case Seen():
                if room.game.result and message.round == room.round:
                    self.ledger.note(room.with_seat(seat, has_seen_result=True))
            case Resign() if room.is_live and message.round == room.round:
                self._change(room.ended(colour.other, Ending.RESIGN, now))
            case Claim() if self._claim_in(room) == 0:
                self._change(room.ended(colour, Ending.FORFEIT, now))
            case Leave() if not room.is_started:
                self._delete(room.code)
            case Leave() if Ability.CALL_OFF in peer.abilities and _has_not_begun(room):
                self._delete(room.code)
            case _:
                name = message.__struct_config__.tag
                raise RefusedError(ErrorCode.NOT_ALLOWED, f"'{name}' is not possible now")

    def _claim_in(self, room: Room) -> float | None:
        """How long until the one player who is here may claim the win."""
        wait = room.claim_wait(self._limits)
        departures = [seat.left_at for seat in room.seats if seat.left_at is not None]
        if wait is None or len(departures) != 1:
            return None
        claim_at = departures[0] + wait
        restarted_at = self._restarted_at
        if restarted_at is not None and departures[0] <= restarted_at:
            claim_at = max(claim_at, restarted_at + self._limits.claim_after_restart_seconds)
        return max(0.0, claim_at - self._now)

    def _act(self, room: Room, ply: int) -> None:
        if room.game.result:
            self._change(room)
            return
        self.ledger.put(room.code, room)
        actions = action_names(room.game.actions[ply:])
        played = Played(room.epoch, ply, actions, room.times(self._now))
        self._tell(self._audience.of(room.code).peers, room, played)

    def _chat(self, peer: Peer, seat: int, room: Room, text: str) -> None:
        limits = self._limits
        peer.chat = peer.chat or Allowance(limits.chat_burst, limits.chats_per_second)
        if not peer.chat.take(self._running):
            raise RefusedError(ErrorCode.CHAT_TOO_FAST, "wait a moment before the next line")
        text = clean_text(text, MAX_CHAT)
        if not text:
            return
        if not (text in SET_PHRASES or self._allows_typing(room)):
            raise RefusedError(ErrorCode.NOT_ALLOWED, "this chat has the set phrases only")
        for reader in self._audience.of(room.code).peers:
            if reader.may_read(text):
                self._audience.send(reader, Said(room.colour_of(seat), text))
        other = 1 - seat
        if room.is_started and room.seats[other].left_at is not None:
            unread = (*room.seats[other].unread, text)[-limits.waiting_lines :]
            self.ledger.note(room.with_seat(other, unread=unread))

    def _allows_typing(self, room: Room) -> bool:
        return not room.is_exposed

    def _checked(self, room: Room) -> Room:
        if room.with_flag_checked(self._now) is room:
            return room
        self._change(room.with_flag_checked(self._now))
        return self.ledger.rooms[room.code]

    def _change(self, room: Room) -> None:
        before = self.ledger.rooms[room.code]
        self.ledger.put(room.code, room._replace(touched=self._now))
        self._announce(room)
        if room.is_live != before.is_live:
            self._take_attendance(room.code)
            self._announce_presence(room.code)
            log.info("match %s: %s", label(room.code), room.game.result or "rematch")

    def _delete(self, code: str) -> None:
        """Those who are in it are told by `confirm`."""
        self.ledger.put(code, None)

    # Messages

    def _announce(self, room: Room) -> None:
        self._tell(self._audience.of(room.code).peers, room)

    def _tell(self, peers: Iterable[Peer], room: Room, news: Played | None = None) -> None:
        """The news, or else the whole state; and then the view, to those who know no rules."""
        view: View | None = None
        if self.time.is_stopped:
            room = room.with_clock_stopped(self._now)
        for peer in peers:
            self._audience.send(peer, news or room.state(peer.seat, self._now))
            if Ability.VIEW in peer.abilities:
                view = view or view_of(room)
                own = with_choices(view, room.game.position) if room.is_mover(peer.seat) else view
                self._audience.send(peer, own)

    def _announce_presence(self, code: str) -> None:
        room = self.ledger.rooms.get(code)
        if room is None:
            return
        attendance = self._audience.of(code)
        present = [room.colour_of(seat) for seat, peer in enumerate(attendance.seated) if peer]
        wait = self._claim_in(room)
        claim_in = None if wait is None or self.time.is_stopped else milliseconds(wait)
        presence = Presence(
            present, len(attendance.spectators), claim_in, not self._allows_typing(room)
        )
        self._audience.broadcast(code, presence)

    def _refuse(self, peer: Peer, refusal: RefusedError) -> None:
        """A refusal inside a room comes with the state, which puts the client right."""
        self._audience.send(peer, Error(refusal.code, str(refusal), refusal.fatal))
        if refusal.fatal:
            peer.is_gone = True
            if peer.code:
                self._detach(peer)
        elif room := self.ledger.rooms.get(peer.code):
            self._tell([peer], room)


def _has_not_begun(room: Room) -> bool:
    return room.is_live and not room.game.actions
