"""The relay's logic, with no sockets and no clock: messages and the time in, messages out.

Nothing goes out until the shell has stored `ledger.changes()` and called `confirm`, or failed to
and called `roll_back`.
"""

import hashlib
import logging
from collections.abc import Callable, Iterable
from itertools import islice

from game.play.match import OfferKind
from game.play.remote import MAX_CHAT
from game.rules import Colour, Ending, Game
from game.rules.cells import action_names
from game.rules.clock import Clock
from game.words.cleaning import MAX_NAME, clean_text
from net.protocol.invite import new_code
from net.protocol.wire import MAX_LISTINGS, Message, error_message, unpack_control
from net.relay.attendance import Attendance, Peer
from net.relay.ledger import Ledger
from net.relay.limits import Allowance, Limits
from net.relay.room import RefusedError, Room, Seat

log = logging.getLogger(__name__)
Outgoing = list[tuple[Peer, Message]]
_SWEEP_SECONDS = 60
_STORAGE = "the relay cannot write to its disk, so it refused the last change"


class Referee:
    def __init__(self, rooms: Iterable[Room], limits: Limits, now: float) -> None:
        self.ledger, self._limits = Ledger(rooms), limits
        grace = now + limits.claim_after_restart_seconds
        self._attendance = {
            c: Attendance([grace, grace], r.touched) for c, r in self.ledger.rooms.items()
        }
        self._guesses: dict[str, Allowance] = {}
        self._creations: dict[str, Allowance] = {}
        self._outbox: list[tuple[str, Peer, Message]] = []  # with the room that each is about
        self._now, self._next_sweep = now, now
        self._entrances: dict[str, Callable[[Peer, Message], None]] = {
            "create": self._create,
            "quick": self._quick,
            "join": self._join,
            "watch": self._watch,
        }

    def receive(self, peer: Peer, message: Message, now: float) -> None:
        self._now, kind = now, message["t"]
        if peer.is_gone:
            return
        try:
            if kind == "list":
                self._send(peer, self._lobby())
            elif kind in self._entrances:
                if peer.code:
                    raise RefusedError("not-allowed", "a connection enters one match")
                self._entrances[kind](peer, message)
            elif peer.seat is None:
                raise RefusedError("not-allowed", "only a seated player may do that")
            else:
                self._from_seat(peer, peer.seat, message)
        except RefusedError as refusal:
            self._refuse(peer, refusal)

    def disconnect(self, peer: Peer, now: float) -> None:
        self._now, peer.is_gone = now, True
        if room := self.ledger.rooms.get(self._detach(peer)):
            self._announce_presence(room)

    def tick(self, now: float) -> None:
        self._now = now
        for room in self.ledger.due(now):
            self._checked(room)
        if now >= self._next_sweep:
            self._next_sweep = now + _SWEEP_SECONDS
            self._sweep()

    def confirm(self) -> Outgoing:
        self.ledger.confirm()
        outbox, self._outbox = self._outbox, []
        return [(peer, message) for _code, peer, message in outbox]

    def roll_back(self, now: float) -> Outgoing:
        """Undo the changes that could not be stored, and say so in place of their messages."""
        self._now, codes = now, set(self.ledger.roll_back())
        self._outbox = [
            (code, peer, message)
            for code, peer, message in self._outbox
            if code not in codes or message["t"] == "chat" or message.get("fatal")
        ]
        for code in codes:
            room = self.ledger.rooms.get(code)
            if room and room.with_flag_checked(now) is room:  # the mover is not to blame
                room = room.with_clock_stopped(now)
                self.ledger.set_in_memory(code, room)
            for peer in self._attendance[code].peers:
                is_lost = room is None or (peer.seat or 0) >= len(room.seats)
                self._refuse(peer, RefusedError("storage", _STORAGE, fatal=is_lost))
            if room:
                self._announce_presence(room)
        return self.confirm()

    # Entering a room

    def _create(self, peer: Peer, message: Message) -> None:
        seat = _seat_of(message)
        if known := self.ledger.by_token.get(seat.token_hash):  # the first answer was lost
            return self._join(peer, {**message, "code": known})
        limits, now = self._limits, self._now
        if len(self.ledger.rooms) >= limits.rooms:
            raise RefusedError("relay-full", "the relay has no room for a match", fatal=True)
        allowance = Allowance(limits.create_burst, limits.creates_per_second)
        if not self._creations.setdefault(peer.address, allowance).take(now):
            raise RefusedError("too-fast", "too many new matches from your address", fatal=True)
        while (code := new_code()) in self._attendance:
            pass
        control, game = unpack_control(message["control"]), Game.from_actions(message["side"])
        clock = Clock.from_control(control) if control else None
        black_seat = int(message["colour"] != Colour.BLACK.value)
        self._attendance[code] = Attendance([now, now], now)
        self.ledger.put(code, Room(code, message["listed"], (seat,), black_seat, game, clock, now))
        log.info("match %s created from %s", _label(code), peer.address)
        return self._seat(peer, code, 0)

    def _quick(self, peer: Peer, message: Message) -> None:
        wanted = message["side"], unpack_control(message["control"])
        if _seat_of(message).token_hash not in self.ledger.by_token:
            for room in self._open_rooms():
                if (room.game.side, room.clock and room.clock.control) == wanted:
                    return self._join(peer, {**message, "code": room.code})
        return self._create(peer, {**message, "colour": Colour.BLACK.value, "listed": True})

    def _join(self, peer: Peer, message: Message) -> None:
        seat, code = _seat_of(message), message["code"].upper()
        room = self.ledger.rooms.get(code)
        for index, held in enumerate(room.seats if room else ()):
            if held.token_hash == seat.token_hash:
                return self._seat(peer, code, index)
        room = self._find(peer, code)
        if room.is_started:
            raise RefusedError("match-full", "the match has two players", fatal=True)
        self._attendance[code].claim_at[0] = self._now + self._limits.claim_seconds
        self._change(room._replace(seats=(*room.seats, seat)))
        log.info("match %s started", _label(code))
        return self._seat(peer, code, 1)

    def _watch(self, peer: Peer, message: Message) -> None:
        room = self._find(peer, message["code"].upper())
        spectators = self._attendance[room.code].spectators
        if len(spectators) >= self._limits.spectators:
            raise RefusedError("gallery-full", "the match has all its spectators", fatal=True)
        spectators.append(peer)
        peer.code = room.code
        self._send(peer, room.state_message(None, self._now))
        self._announce_presence(room)

    def _find(self, peer: Peer, code: str) -> Room:
        """Once an address has guessed too often, right codes and wrong ones get one answer."""
        room, guesses = self.ledger.rooms.get(code), self._guesses.get(peer.address)
        if guesses and guesses.is_spent(self._now) and not (room and room.listed):
            raise RefusedError("guessing", "too many wrong codes; wait a minute", fatal=True)
        if room is None:
            guesses = guesses or Allowance(
                self._limits.guess_burst, self._limits.guesses_per_second
            )
            self._guesses.setdefault(peer.address, guesses).take(self._now)
            raise RefusedError("wrong-code", "no match has that code", fatal=True)
        return room

    def _seat(self, peer: Peer, code: str, seat: int) -> None:
        attendance, room = self._attendance[code], self.ledger.rooms[code]
        if old := attendance.seated[seat]:
            self._refuse(
                old, RefusedError("replaced", "the seat was taken up elsewhere", fatal=True)
            )
        attendance.seated[seat], peer.code, peer.seat = peer, code, seat
        is_mover = room.colour_of(seat) is room.game.position.mover
        if is_mover and room.is_live and room.clock and not room.clock.running:
            self.ledger.set_in_memory(code, room := room.with_clock_running(self._now))
            self._announce(room)
        else:
            self._send(peer, room.state_message(seat, self._now))
        self._announce_presence(room)

    def _detach(self, peer: Peer) -> str:
        code, peer.code = peer.code, ""
        if code:
            attendance = self._attendance[code]
            if peer.seat is None:
                attendance.spectators.remove(peer)
            else:
                attendance.seated[peer.seat], attendance.seen = None, self._now
                attendance.claim_at[peer.seat] = self._now + self._limits.claim_seconds
        peer.seat = None
        return code

    # In a room

    def _from_seat(self, peer: Peer, seat: int, message: Message) -> None:
        room, kind, now = self._checked(self.ledger.rooms[peer.code]), message["t"], self._now
        colour = room.colour_of(seat)
        if kind in ("act", "offer", "answer") and not room.is_at(message["epoch"], message["ply"]):
            raise RefusedError("stale", "the game has moved on")
        if kind == "act":
            self._act(room, room.acted(colour, message["action"], now))
        elif kind == "offer":
            self._change(room.offered(colour, OfferKind(message["kind"]), now))
        elif kind == "answer":
            accept = message["accept"]
            self._change(room.answered(colour, OfferKind(message["kind"]), now, accept=accept))
        elif kind == "chat":
            self._chat(peer, colour, message["text"])
        elif kind == "resign" and room.is_live and message["round"] == room.round:
            self._change(room.ended(colour.other, Ending.RESIGN, now))
        elif kind == "claim" and room.is_live and self._has_forfeited(room, 1 - seat):
            self._change(room.ended(colour, Ending.FORFEIT, now))
        elif kind == "leave" and not room.is_started:
            self._delete(room.code)
        else:
            raise RefusedError("not-allowed", f"'{kind}' is not possible now")

    def _has_forfeited(self, room: Room, seat: int) -> bool:
        attendance = self._attendance[room.code]
        return not attendance.seated[seat] and self._now >= attendance.claim_at[seat]

    def _act(self, before: Room, room: Room) -> None:
        if room.game.result:
            return self._change(room)
        self.ledger.put(room.code, room._replace(touched=self._now))
        ply = len(before.game.actions)
        actions, clock = action_names(room.game.actions[ply:]), room.clock_message(self._now)
        message = {
            "t": "acted",
            "epoch": room.epoch,
            "ply": ply,
            "actions": actions,
            "clock": clock,
        }
        return self._broadcast(room.code, message)

    def _chat(self, peer: Peer, colour: Colour, text: str) -> None:
        peer.chat = peer.chat or Allowance(self._limits.chat_burst, self._limits.chats_per_second)
        if not peer.chat.take(self._now):
            raise RefusedError("chat-too-fast", "wait a moment before the next line")
        if text := clean_text(text, MAX_CHAT):
            self._broadcast(peer.code, {"t": "chat", "colour": colour.value, "text": text})

    def _checked(self, room: Room) -> Room:
        if (checked := room.with_flag_checked(self._now)) is not room:
            self._change(checked)
        return checked

    def _change(self, room: Room) -> None:
        before = self.ledger.rooms[room.code]
        self.ledger.put(room.code, room._replace(touched=self._now))
        self._announce(room)
        if before.is_started and room.is_live != before.is_live:
            self._announce_presence(room)
            log.info("match %s: %s", _label(room.code), room.game.result or "rematch")

    def _delete(self, code: str) -> None:
        for peer in self._attendance[code].peers:
            self._refuse(peer, RefusedError("closed", "the match was closed", fatal=True))
        self.ledger.put(code, None)
        log.info("match %s removed", _label(code))

    def _sweep(self) -> None:
        limits, now = self._limits, self._now
        self._guesses = {a: g for a, g in self._guesses.items() if not g.is_full(now)}
        self._creations = {a: c for a, c in self._creations.items() if not c.is_full(now)}
        changing = self.ledger.changes()
        for code, attendance in list(self._attendance.items()):
            room = self.ledger.rooms.get(code)
            if room is None:
                if code not in changing:
                    del self._attendance[code]
            elif not any(attendance.seated):
                life = limits.abandoned_game_seconds if room.is_live else limits.idle_room_seconds
                if now > max(room.touched, attendance.seen) + life:
                    self._delete(code)

    # Messages

    def _open_rooms(self) -> Iterable[Room]:
        return (self.ledger.rooms[c] for c in self.ledger.open if self._attendance[c].seated[0])

    def _lobby(self) -> Message:
        live = (self.ledger.rooms[code] for code in reversed(self.ledger.live))
        rooms = [*islice(self._open_rooms(), MAX_LISTINGS // 2), *islice(live, MAX_LISTINGS // 2)]
        matches = [{**room.terms(), "names": [seat.name for seat in room.seats]} for room in rooms]
        return {"t": "lobby", "matches": matches}

    def _send(self, peer: Peer, message: Message) -> None:
        self._outbox.append((peer.code, peer, message))

    def _broadcast(self, code: str, message: Message) -> None:
        for peer in self._attendance[code].peers:
            self._send(peer, message)

    def _announce(self, room: Room) -> None:
        for peer in self._attendance[room.code].peers:
            self._send(peer, room.state_message(peer.seat, self._now))

    def _announce_presence(self, room: Room) -> None:
        self._broadcast(room.code, self._attendance[room.code].presence_message(room, self._now))

    def _refuse(self, peer: Peer, refusal: RefusedError) -> None:
        """A refusal inside a room comes with the state, which puts the client right."""
        self._send(peer, error_message(refusal.code, str(refusal), fatal=refusal.fatal))
        if refusal.fatal:
            peer.is_gone = True
            self._detach(peer)
        elif room := self.ledger.rooms.get(peer.code):
            self._send(peer, room.state_message(peer.seat, self._now))


def _seat_of(message: Message) -> Seat:
    return Seat(clean_text(message["name"], MAX_NAME), hashlib.sha256(message["token"]).digest())


def _label(code: str) -> str:
    """Enough to follow a match through the log, and too little to enter it."""
    return f"{code[:3]}…"
