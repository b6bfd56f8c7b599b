"""A player's link to a club. It keeps the seat all evening, and opens a match for each game."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from game.club.view import ClubPhase, ClubView
from game.play.remote import LinkPhase, RemoteMatch
from game.record.players import Player
from net.client.admittance import Admittance
from net.client.arrivals import Arrival, Channel, Down, Failure
from net.client.entry import ClientContext, EntryRequest
from net.client.problems import problem_text
from net.client.seats import SeatFile
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode
from net.protocol.invite import Address
from net.protocol.readings import club_view


class _GameChannel:
    """One game's share of the club's link."""

    def __init__(self, link: Channel) -> None:
        self.arrivals: deque[Arrival] = deque()
        self._link = link

    @property
    def address(self) -> Address:
        return self._link.address

    @property
    def key(self) -> str:
        return self._link.key

    @property
    def ping(self) -> float | None:
        return self._link.ping

    def take(self) -> Arrival | None:
        return self.arrivals.popleft() if self.arrivals else None

    def send(self, message: wire.Message) -> None:
        if not isinstance(message, wire.Join):  # the club has let itself in
            self._link.send(message)

    def open(self) -> None:
        pass

    def close(self) -> None:
        pass


class OnlineClub:
    """The `ClubSeat` that the screens and the bot are given."""

    def __init__(
        self,
        context: ClientContext,
        link: Channel,
        entry: EntryRequest,
        seat: SeatFile | None,
        open_game: Callable[[Channel, EntryRequest], RemoteMatch],
        device: int,
    ) -> None:
        self.view: ClubView
        self.match: RemoteMatch | None = None
        self.holder: Player | None = None
        self._context = context
        self._link = link
        self._entry = entry
        self._seat = seat
        self._open_game = open_game
        self._admittance = Admittance(entry.request, is_held=entry.is_held)
        self._admittance.device = device
        self._unsent: dict[type, wire.Message] = {}  # the latest of each kind, until news comes
        self._abilities: tuple[str, ...] = ()
        self._channel = _GameChannel(link)
        self._is_closed = self._is_giving_up = False
        # The latest game's number, and its record. At first that is the saved seat's.
        self._number = entry.seat.round if entry.seat and entry.is_held else -1
        self._saved = entry.saved

    def begin(self, abilities: tuple[str, ...], news: Arrival) -> None:
        """`news` is the first `club` message, which showed that the invite was a club's."""
        self._abilities = abilities
        self._receive(news)
        self.poll(news.at)

    @property
    def phase(self) -> LinkPhase:
        return self._admittance.phase

    @property
    def problem(self) -> str:
        cause = self._admittance.cause
        if cause is Failure.AWAY:
            cause = Failure.HOST_AWAY
        elif cause is ErrorCode.CLOSED:
            cause = Failure.REMOVED
        return problem_text(cause, self._entry.invite) if cause else ""

    @property
    def has_unsent(self) -> bool:
        return bool(self._unsent)

    def rename(self, name: str) -> None:
        self._ask(wire.Rename(name))

    def cancel_request(self) -> None:
        self._is_giving_up = True
        self._ask(wire.CancelRequest())

    def take_break(self, *, on: bool) -> None:
        self._ask(wire.TakeBreak(on))

    def practise(self) -> None:
        self._ask(wire.Practise())

    def ask_for_seat(self, name: str) -> None:
        if seat := self._entry.seat:
            self._ask(
                wire.ReclaimSeat(
                    self._entry.invite.code, name, seat.secret, self._admittance.device
                )
            )

    def _ask(self, message: wire.Message) -> None:
        self._unsent[type(message)] = message
        if self._admittance.is_synced:
            self._link.send(message)

    def poll(self, now: float) -> None:
        admittance = self._admittance
        while not (self._is_closed or admittance.has_failed) and (arrival := self._link.take()):
            self._receive(arrival)
        if self.match:
            self.match.catch_up(now)
        if admittance.has_failed:
            self._link.close()
        elif self._seat and not self._is_closed:
            self._keep_seat(self._seat, now)

    def close(self, now: float) -> None:
        if self._is_closed:
            return
        self.poll(now)
        self._is_closed = True
        if self.match:
            self.match.close(now)
        self._link.close()
        is_over = self.view.phase is ClubPhase.OVER or self.view.is_seat_gone
        if self._seat and is_over and self._context.store.flush():
            self._seat.release()
        elif self._seat:
            self._seat.retry(now, at_once=True)

    def _receive(self, arrival: Arrival) -> None:
        match message := arrival.message:
            case wire.ClubNews():
                self._take_news(message, arrival.at)
                return
            case wire.Welcome():
                self._abilities = message.abilities
                self._enter()
            case wire.State() if not self.match:
                self._begin_game(message.round, arrival.at)
            case wire.Error(fatal=True) | Down():
                self._admittance.lose_link(message)
            case wire.Error(code) if not self.match and code is not ErrorCode.CLOSED:
                self._context.notify(problem_text(code, self._entry.invite))
        if self.match:
            self._channel.arrivals.append(arrival)

    def _enter(self) -> None:
        self._link.send(self._admittance.entrance(self._entry.invite.code))

    def _take_news(self, news: wire.ClubNews, at: float) -> None:
        self.view = club_view(news, at)
        admittance = self._admittance
        if admittance.is_synced:
            self._unsent.clear()
        for message in self._unsent.values():
            self._link.send(message)
        admittance.admit()
        if news.you:
            admittance.is_held = admittance.is_seated = True
        is_turned_away = news.declined or news.seat_gone or self._is_giving_up
        wants_seat = isinstance(self._entry.request, wire.Join) and not is_turned_away
        if wants_seat and news.open and not (news.you or news.asking):
            self._enter()  # the door has opened
        if not (news.you and news.you.game == self._number):
            self._end_game(at)

    def _begin_game(self, number: int, at: float) -> None:
        saved = self._saved if number == self._number else None
        self._number, self._channel = number, _GameChannel(self._link)
        self._channel.arrivals.append(Arrival(wire.Welcome(wire.VERSION, self._abilities), at))
        self.match = self._open_game(self._channel, self._entry._replace(saved=saved))
        self.match.holder = self.holder

    def _end_game(self, now: float) -> None:
        """A game that the club has dropped must not wait in Your games to be continued."""
        if match := self.match:
            match.close(now)
            self._saved, self.match = (match.path, match.record), None
        if self._number >= 0 and self._saved and not self._saved[1].game.result:
            self._context.store.flush()
            with suppress(OSError):
                self._saved[0].unlink()
        self._number = -1

    def _keep_seat(self, file: SeatFile, now: float) -> None:
        path = self.match.path if self.match else self._saved and self._saved[0]
        if path and self.view.you:
            seat = replace(
                file.seat,
                invite=str(self._entry.invite),
                relay_key=self._link.key,
                epoch=self._number,
                round=self._number,
                is_club=True,
            )
            file.keep(path, seat, now)
        file.retry(now)
