"""A match through a relay, as the game screen and the bot see it."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.play.match import Notice, OfferKind, Rewound
from game.play.remote import MAX_CHAT, ChatLine, Phase, RemoteMatch
from game.record import Record
from game.record.players import Player, new_record, with_tags
from game.rules import Colour
from game.rules.cells import Action
from game.storage.games import GameStore
from game.words.cleaning import clean_text
from game.words.i18n import _
from net.client.link import Link
from net.client.problems import problem_text
from net.client.seats import SavedSeat, SeatKeeper
from net.client.session import Session
from net.protocol.invite import Address, Invite
from net.protocol.wire import Message, WireError
from net.relay.process import HostedRelay

_CHAT_LINES = 50
_FINAL = ("version", "wrong-code", "closed", "replaced", "match-full", "certificate")
_OUTAGES = ("refused", "timeout", "lost")
_NOTICED = ("storage", "chat-too-fast", "not-allowed")


@dataclass(frozen=True)
class Surroundings:
    home: Path
    store: GameStore
    wake: Callable[[], None]
    notify: Callable[[str], None]


@dataclass(frozen=True)
class Route:
    """How to reach a relay, how others do, and its process if it is this program's own."""

    connect: Address
    shown: Address
    hosted: HostedRelay | None = None


class OnlineMatch(RemoteMatch):
    def __init__(
        self,
        around: Surroundings,
        route: Route,
        request: Message,
        seat: SavedSeat | None,
        resumed: tuple[Path, Record] | None = None,
    ) -> None:
        """`seat` is None for a spectator, who keeps no record."""
        self._session = Session(request, resumed and resumed[1].game, seat.epoch if seat else -1)
        path, record = resumed or (around.store.new_path(), Record(self._session.game))
        super().__init__(record, around.store, path)
        self._route, self._is_abandoned = route, False
        self._seat = seat and SeatKeeper(around.home, seat, around.notify, resumed and path)
        self._round = seat.round if seat and resumed else None
        self._is_established = bool(resumed)  # from then on, a failed link is tried again
        self._link = Link(route.connect, around.wake)
        self.invite = seat.invite if seat else ""

    @property
    def seats(self) -> tuple[Colour, ...]:
        return (self._session.you,) if self._session.you else ()

    @property
    def is_my_turn(self) -> bool:
        is_live = self.has_started and self.phase is not Phase.FAILED
        return super().is_my_turn and is_live and not self._session.game.result

    @property
    def is_settled(self) -> bool:
        """The relay has confirmed everything on show."""
        return self._session.game == self._session.confirmed

    def play(self, action: Action, now: float) -> None:
        self._session.play(action)
        self._follow(now)

    def resign(self, now: float) -> None:
        if self._session.is_synced:
            self._session.resign()
        self._flush(needs_link=True)

    def propose(self, kind: OfferKind, now: float) -> None:
        self._session.propose(kind)
        self._flush(needs_link=True)

    def answer(self, now: float, *, accept: bool) -> None:
        self._session.answer(accept=accept)
        self._flush(needs_link=True)

    def say(self, text: str) -> None:
        self._session.send({"t": "chat", "text": clean_text(text, MAX_CHAT)})
        self._flush(needs_link=True)

    def claim(self) -> None:
        self._session.send({"t": "claim"})
        self._flush(needs_link=True)

    def abandon(self) -> None:
        self._is_abandoned = True

    def close(self, now: float) -> None:
        is_cancelled = self.phase is Phase.WAITING or not self._is_established
        if is_cancelled and self._seat:
            self._session.send({"t": "leave"})
            self._flush()
        self._await_confirmation()
        self._link.close()
        if self._route.hosted:
            self._route.hosted.close()
        super().close(now)
        if self._seat and (is_cancelled or self._is_abandoned or self._session.confirmed.result):
            self._seat.release()
        if is_cancelled:
            with suppress(OSError):
                self.path.unlink()

    def _await_confirmation(self) -> None:
        """Give a last stone a moment to reach the relay."""
        deadline = time.monotonic() + 0.5
        while self.phase is Phase.PLAYING and not self.is_settled and time.monotonic() < deadline:
            time.sleep(0.01)
            self._update(time.monotonic())

    def _flush(self, *, needs_link: bool = False) -> None:
        if needs_link and not self._session.is_synced:
            self._events.append(Notice(_("That needs the link to the relay, which is down.")))
        outbox, self._session.outbox = self._session.outbox, []
        for message in outbox:
            self._link.send(message)

    def _update(self, now: float) -> None:
        if self.phase is not Phase.FAILED and self._route.hosted:  # noqa: SIM102
            if cause := self._route.hosted.check():
                self._fail(_("The relay could not run: {cause}.").format(cause=cause))
        while self.phase is not Phase.FAILED and (arrival := self._link.take()):
            try:
                self._receive(arrival.message, arrival.at)
            except WireError as error:
                self._fail(problem_text(error.code, self._route.shown))
            self._follow(now)
        self.ping = self._link.ping

    def _receive(self, message: Message, at: float) -> None:
        kind, session = message["t"], self._session
        session.receive(message, at)
        if kind == "welcome":
            session.connected()
        elif kind == "down" or (kind == "error" and message["fatal"]):
            session.disconnected()
            self._lose_link(message["code"])
        elif kind == "error" and message["code"] in _NOTICED:
            self._events.append(Notice(problem_text(message["code"], self._route.shown)))
        elif kind == "state":
            self._take_state(at)
        elif kind == "presence":
            self.present = tuple(Colour(colour) for colour in message["present"])
            self.spectators, wait = message["spectators"], message["claim_in"]
            self.claim_at = None if wait is None else at + wait / 1000
        elif kind == "chat":
            line = ChatLine(Colour(message["colour"]), clean_text(message["text"], MAX_CHAT))
            self.chat = (*self.chat[1 - _CHAT_LINES :], line)

    def _lose_link(self, code: str) -> None:
        if code == "wrong-code" and self._is_established:
            return self._fail(problem_text("expired", self._route.shown))
        if code in _FINAL or not self._is_established:
            return self._fail(problem_text(code, self._route.shown))
        self.phase, self.claim_at = Phase.RECONNECTING, None
        self.problem = problem_text("away" if code in _OUTAGES else code, self._route.shown)
        return None

    def _fail(self, problem: str) -> None:
        self.phase, self.problem, self.claim_at = Phase.FAILED, problem, None
        self._session.disconnected()
        self._link.close()

    def _take_state(self, now: float) -> None:
        session, was_started = self._session, self.has_started
        self._is_established, self.has_started = True, len(session.names) == 2
        self.phase, self.problem = Phase.PLAYING if self.has_started else Phase.WAITING, ""
        self.invite = str(Invite(self._route.shown, session.code))
        is_rematch = self._round is not None and session.round != self._round
        is_start = self.has_started and not was_started and not self.game.actions
        if session.round != self._round or is_start:
            players = {colour: Player(session.names.get(colour, "")) for colour in Colour}
            control = session.clock.control if session.clock else None
            record = new_record(session.game, players, control, session.series)
            path = self._store.new_path() if is_rematch else self.path
            self._load(with_tags(record, {"Site": "Online"}), path)
            self._round, self._is_saved, self.offer = session.round, True, None
            self._events.append(Rewound())
            self._save(now)
        if self._seat:
            self._seat.keep(self.path, self.invite, session.epoch, session.round)

    def _follow(self, now: float) -> None:
        """Send what the session has to say, and show its game."""
        session, offer = self._session, self.offer
        self._flush()
        if self._round is None:
            return
        self.clock, self.offer = session.clock or self.clock, session.offer
        # Only the relay can end a game: until it has, the record stays one that Continue resumes.
        is_early = session.game.result and not session.confirmed.result
        if (game := session.game.up_to(-1) if is_early else session.game) != self.game:
            self._show(game)
            self._save(now)
        elif offer and offer.by is session.you and not self.offer and self.phase is Phase.PLAYING:
            self._events.append(Notice(_("Your offer is off the table.")))

    def _save(self, now: float) -> None:
        if self._seat:
            super()._save(now)
