"""Where it is this player's move. Files and sockets stay off the window's thread."""

import queue
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path

from game.play.owners import seat_holder
from game.play.your_move import SeatNews, SeatStatus
from game.record import RecordError
from game.record.players import Player, clock_of
from game.words.cleaning import MAX_NAME, clean_text
from net.client.entry import ClientContext
from net.client.peeking import RelayAnswers, ask_relays
from net.client.seats import held_seats, remember_key
from net.protocol.invite import Invite, parse_invite
from net.protocol.messages import Glimpse, WhoseTurn
from net.protocol.tokens import token_hash

ASKING_SECONDS = 20.0
_FIRST_SECONDS = 0.3  # the window's first frames come first
_STATUSES = {
    WhoseTurn.YOURS: SeatStatus.YOUR_MOVE,
    WhoseTurn.THEIRS: SeatStatus.THEIR_MOVE,
    WhoseTurn.NO_OPPONENT: SeatStatus.NO_OPPONENT,
    WhoseTurn.ENDED: SeatStatus.ENDED,
}


class HeldSeats:
    """The `SeatWatch` over the seats in this user's folder."""

    def __init__(
        self,
        context: ClientContext,
        open_games: Callable[[], Collection[Path]],
        prepare: Callable[[], None],
    ) -> None:
        """Games that are open have their own news. `prepare` is run first, on the thread."""
        self._context = context
        self._open_games = open_games
        self._prepare = prepare
        self._news: dict[Path, SeatNews] = {}  # replaced, never changed
        self._unasked: dict[Path, SeatNews] = {}  # what is known of a game without its relay
        self._last_heard: dict[Path, tuple[WhoseTurn, int]] = {}
        self._arrivals: queue.SimpleQueue[SeatNews] = queue.SimpleQueue()
        self._is_asked = threading.Event()
        self._is_closed = threading.Event()
        threading.Thread(target=self._run, name="seats", daemon=True).start()

    @property
    def news(self) -> Mapping[Path, SeatNews]:
        return self._news

    def poll(self) -> list[SeatNews]:
        arrivals = [self._arrivals.get() for _waiting in range(self._arrivals.qsize())]
        return [news for news in arrivals if news.path not in self._open_games()]

    def refresh(self) -> None:
        self._is_asked.set()

    def forget(self, path: Path) -> None:
        """What was known of a game does not outlast a visit to it."""
        self._news = {known: news for known, news in self._news.items() if known != path}
        self._last_heard.pop(path, None)

    def close(self) -> None:
        self._is_closed.set()
        self._is_asked.set()

    def _run(self) -> None:
        self._prepare()
        while not self._is_closed.wait(_FIRST_SECONDS):
            self._is_asked.clear()
            with suppress(OSError, RuntimeError):  # the latter as the program ends
                self._ask()
            self._is_asked.wait(ASKING_SECONDS)

    def _ask(self) -> None:
        relays: dict[Invite, dict[Path, bytes]] = defaultdict(dict)
        for path, seat in held_seats(self._context.home, self._context.store.folder):
            if (
                not (seat.hosted or seat.is_club)
                and path not in self._open_games()
                and path.exists()
            ):
                relay = seat.with_key(parse_invite(seat.invite))._replace(code="")
                relays[relay][path] = token_hash(seat.secret)
                if path not in self._unasked or not self._unasked[path].holder.id:
                    self._unasked[path] = self._read(path, seat.name)
        for path in set(self._news).difference(*relays.values()):
            self.forget(path)
            self._context.wake()
        if relays:
            ask_relays(relays, self._take)

    def _read(self, path: Path, name: str) -> SeatNews:
        news = SeatNews(path, "", SeatStatus.UNKNOWN, holder=Player(name))
        with suppress(RecordError):
            record = self._context.store.read(path)
            is_by_days = bool((clock := clock_of(record)) and clock.control.days)
            return news._replace(holder=seat_holder(record, name), is_by_days=is_by_days)
        return news

    def _take(self, answers: RelayAnswers) -> None:
        asked, glimpses, new_key = answers
        news = {path: each for path, each in self._news.items() if path not in asked}
        silent = set(asked).difference(glimpses, self._open_games())
        news |= {path: self._unasked[path] for path in silent}
        for path, glimpse in glimpses.items():
            if glimpse.turn is WhoseTurn.GONE or path in self._open_games():
                continue
            if new_key:
                remember_key(self._context.home, path, new_key)
            news[path] = _with_glimpse(self._unasked[path], glimpse)
            heard = (glimpse.turn, glimpse.ply)
            is_new = self._last_heard.get(path, heard) != heard
            self._last_heard[path] = heard
            if is_new and glimpse.turn in (WhoseTurn.YOURS, WhoseTurn.ENDED):
                self._arrivals.put(news[path])
        self._news = news
        if not self._is_closed.is_set():
            self._context.wake()


def _with_glimpse(news: SeatNews, glimpse: Glimpse) -> SeatNews:
    return news._replace(
        opponent=clean_text(glimpse.opponent, MAX_NAME),
        status=_STATUSES[glimpse.turn],
        deadline=_from_now(glimpse.left),
        claim_at=_from_now(glimpse.claim_in),
        unread=glimpse.unread,
    )


def _from_now(milliseconds: int | None) -> float | None:
    return None if milliseconds is None else time.monotonic() + milliseconds / 1000
