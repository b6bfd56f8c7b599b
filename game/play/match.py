"""What a screen needs from a match, local or remote: state, commands and events."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from pathlib import Path

from game.record import Record
from game.record.context import context_of
from game.record.players import clock_of, clock_tags, players_of, series_of, shown_names, with_tags
from game.rules import Colour, Game, Result
from game.rules.cells import Action
from game.rules.offer import Offer as Offer
from game.rules.offer import OfferKind as OfferKind
from game.storage.games import Shelf


@dataclass(frozen=True)
class Acted:
    colour: Colour
    action: Action
    forced: bool  # a pass with no legal cell


@dataclass(frozen=True)
class Rewound:
    """The game went back, or was replaced."""


@dataclass(frozen=True)
class Ended:
    result: Result


@dataclass(frozen=True)
class Notice:
    text: str


Event = Acted | Rewound | Ended | Notice


class Match(ABC):
    """Commands take the time, in monotonic seconds. Their effects come out of `poll` as events."""

    shows_outlook = True  # online, it is a term of the match

    def __init__(self, record: Record, store: Shelf, path: Path) -> None:
        self._store = store
        self._events: list[Event] = []
        self.offer: Offer | None = None
        self._load(record, path)

    def _load(self, record: Record, path: Path) -> None:
        self.record, self.path = record, path
        self.has_just_ended = False  # unlike a game that was already over when it was opened
        self.players = players_of(record)
        self.clock = clock_of(record)
        self.series = series_of(record)
        self.context = context_of(record)
        self._is_saved = bool(record.game.actions)
        self._stored = with_tags(record, clock_tags(self.clock, 0))  # what the next save changes

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def names(self) -> dict[Colour, str]:
        return shown_names(self.players)

    @property
    @abstractmethod
    def seats(self) -> tuple[Colour, ...]:
        """The colours that people play at this screen."""

    @property
    def is_my_turn(self) -> bool:
        return not self.game.result and self.game.position.mover in self.seats

    @property
    def can_undo(self) -> bool:
        return self.game.last_decision(self.seats) is not None

    @abstractmethod
    def play(self, action: Action, now: float) -> None:
        """Act for the mover, who must be at this screen. Raises `IllegalActionError`."""

    @abstractmethod
    def resign(self, now: float) -> None: ...

    @abstractmethod
    def propose(self, kind: OfferKind, now: float) -> None:
        """Make an offer. One that needs nobody's consent takes effect at once."""

    @abstractmethod
    def answer(self, now: float, *, accept: bool) -> None:
        """Accept or decline the standing offer; declining one's own withdraws it."""

    @abstractmethod
    def _update(self, now: float) -> None: ...

    def catch_up(self, now: float) -> None:
        """As `poll`, but the events wait for whoever polls."""
        self._update(now)

    def poll(self, now: float) -> list[Event]:
        self._update(now)
        events, self._events = self._events, []
        return events

    def take_notes(self, noted: Record) -> None:
        """Keep what a review has added, so that the next save does not write over it."""
        self.record = replace(self.record, variations=noted.variations, comments=noted.comments)

    def close(self, now: float) -> None:
        if not self.game.result:
            self._save(now)
        self._store.flush()

    def _show(self, game: Game) -> None:
        """Make `game` the current one, with events for the difference."""
        old = self.game
        if game.start == old.start and game.actions[: len(old.actions)] == old.actions:
            position = old.position
            for action in game.actions[len(old.actions) :]:
                self._events.append(Acted(position.mover, action, position.must_pass))
                position = position.play(action)
            if old.result and not game.result:
                self._events.append(Rewound())
        else:
            self._events.append(Rewound())
        if game.result and (game.result != old.result or game.actions != old.actions):
            self._events.append(Ended(game.result))
            self.has_just_ended = True
        self.record = replace(self.record, game=game)

    def _save(self, now: float) -> None:
        self._is_saved = self._is_saved or bool(self.game.actions)
        if self._is_saved:
            self.record = with_tags(self.record, clock_tags(self.clock, now))
            self._store.save(self.path, self.record, self._stored)
            self._stored = self.record
