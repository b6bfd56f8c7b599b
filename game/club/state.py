"""A club's evening as one immutable value. Time is passed in, in seconds."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from game.club.standings import ranked
from game.club.terms import ClubTerms
from game.club.view import ClubPhase, StandingsRow
from game.levels import LEVELS
from game.rules import Colour, Ending, Game, Start
from game.words.cleaning import MAX_NAME, clean_text

MAX_PLAYERS = 200
MAX_COMPUTERS = 20
MAX_MINUTES = 600
REST_SECONDS = 10  # between two games, to read the result and perhaps ask for a break
COUNT_SECONDS = 8  # more, after a game whose areas are counted out on the screen
_SHORTEST_REST_SECONDS = 3
BEGIN_SECONDS = 60  # for a player's first stone
PRACTICE_OPPONENT = -1  # in place of an entrant's number, in a game for no points
PRACTICE_LEVEL = 2


class Entrant(NamedTuple):
    number: int  # their place in `Club.entrants`
    name: str
    token_hash: bytes  # empty for a computer
    level: float = 0  # 0 is a person
    waiting_since: float = 0
    rests_until: float = 0
    game: int = 0  # the number of the game on their screen, live or finished
    colour: Colour = Colour.BLACK  # theirs in that game
    is_practising: bool = False  # that game is for no points
    is_on_break: bool = False
    has_missed: bool = False  # the break is for not beginning a game
    was_called_off: bool = False  # their latest game for points was
    is_removed: bool = False


class Pairing(NamedTuple):
    number: int  # of the game, from 1
    black: int
    white: int
    began: float

    @property
    def is_practice(self) -> bool:
        return PRACTICE_OPPONENT in self.players

    @property
    def players(self) -> tuple[int, int]:
        return self.black, self.white

    def player(self, colour: Colour) -> int:
        return self.black if colour is Colour.BLACK else self.white

    def colour_of(self, entrant: int) -> Colour:
        return Colour.BLACK if entrant == self.black else Colour.WHITE


class ScoredGame(NamedTuple):
    """One that counts."""

    pairing: Pairing
    winner: Colour | None
    ending: Ending
    actions: bytes = b""

    def replayed(self, start: Start) -> Game:
        return Game.from_start(start, self.actions).ended(self.winner, self.ending)


@dataclass(frozen=True)
class Club:
    """Everything about an evening but its live boards and who is connected."""

    code: str
    terms: ClubTerms
    entrants: tuple[Entrant, ...] = ()  # in order of arrival; the removed keep their place
    live: tuple[Pairing, ...] = ()
    finished: tuple[ScoredGame, ...] = ()
    games_begun: int = 0
    ends_at: float | None = None  # None until the start
    is_paused: bool = False
    is_over: bool = False
    is_open: bool = True  # to newcomers
    has_chat: bool = False

    @property
    def players(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.is_removed]

    @property
    def has_room(self) -> bool:
        is_churned = len(self.entrants) >= 5 * MAX_PLAYERS
        return len(self.players) < MAX_PLAYERS and not is_churned and not self.is_over

    @cached_property
    def standings(self) -> dict[int, StandingsRow]:
        results = ((*game.pairing.players, game.winner) for game in self.finished)
        return ranked({each.number: each.name for each in self.players}, results)

    def phase(self, now: float) -> ClubPhase:
        if self.is_over:
            return ClubPhase.OVER
        if self.ends_at is None:
            return ClubPhase.GATHERING
        if now >= self.ends_at:
            return ClubPhase.FINISHING
        return ClubPhase.PAUSED if self.is_paused else ClubPhase.PLAYING

    def seconds_left(self, now: float) -> float:
        return self.terms.seconds if self.ends_at is None else max(0.0, self.ends_at - now)

    def live_game(self, number: int) -> Pairing | None:
        return next((pairing for pairing in self.live if pairing.number == number), None)

    def live_game_of(self, entrant: int) -> Pairing | None:
        return self.live_game(self.entrants[entrant].game)

    def level_of(self, number: int) -> float:
        return PRACTICE_LEVEL if number == PRACTICE_OPPONENT else self.entrants[number].level

    def name_of(self, number: int) -> str:
        is_practice = number == PRACTICE_OPPONENT
        return LEVELS[PRACTICE_LEVEL].name if is_practice else self.entrants[number].name

    def holder_of(self, token_hash: bytes | None) -> Entrant | None:
        return self._by_token.get(token_hash) if token_hash else None

    @cached_property
    def _by_token(self) -> dict[bytes, Entrant]:
        return {entrant.token_hash: entrant for entrant in self.entrants}

    def has_played(self, number: int) -> bool:
        return any(number in game.pairing.players for game in self.finished)

    def named(self, name: str) -> Entrant | None:
        folded = name.casefold()
        return next((each for each in self.players if each.name.casefold() == folded), None)

    # Players

    def with_entrant(self, number: int, **changes: Any) -> "Club":
        entrants = list(self.entrants)
        entrants[number] = entrants[number]._replace(**changes)
        return replace(self, entrants=tuple(entrants))

    def joined(self, name: str, token_hash: bytes, now: float, level: float = 0) -> "Club":
        number = len(self.entrants)
        entrant = Entrant(number, self._own_name(name, number), token_hash, level, now)
        return replace(self, entrants=(*self.entrants, entrant))

    def renamed(self, number: int, name: str) -> "Club":
        return self.with_entrant(number, name=self._own_name(name, number))

    def with_token(self, number: int, token_hash: bytes) -> "Club":
        return self.with_entrant(number, token_hash=token_hash)

    def without(self, number: int) -> "Club":
        """Their opponents keep what they won. The name goes, since it may be the reason."""
        return self.renamed(number, "").with_entrant(number, is_removed=True, game=0)

    def with_break(self, number: int, now: float, *, on: bool) -> "Club":
        """To end a break that one is not on is to be ready sooner."""
        entrant = self.entrants[number]
        if entrant.is_on_break == on:
            ready = min(entrant.rests_until, entrant.waiting_since + _SHORTEST_REST_SECONDS)
            return self if on else self.with_entrant(number, rests_until=ready)
        return self.with_entrant(number, is_on_break=on, has_missed=False, waiting_since=now)

    def _own_name(self, wanted: str, number: int) -> str:
        """A second Ada is "Ada 2"."""
        stem = clean_text(wanted, MAX_NAME).strip() or f"Player {number + 1}"
        taken = {each.name.casefold() for each in self.players if each.number != number}
        name, count = stem, 1
        while name.casefold() in taken:
            count += 1
            name = f"{stem[: MAX_NAME - 1 - len(str(count))].strip()} {count}"
        return name

    # Time

    def started(self, now: float) -> "Club":
        entrants = tuple(each._replace(waiting_since=now) for each in self.entrants)
        return replace(self, entrants=entrants, ends_at=now + self.terms.seconds)

    def extended(self, seconds: float, now: float) -> "Club":
        if self.ends_at is None or self.is_over:
            return self
        left = min(self.seconds_left(now) + seconds, 60 * MAX_MINUTES)
        return replace(self, ends_at=now + left)

    # Games

    def paired(self, black: int, white: int, now: float) -> "Club":
        pairing = Pairing(self.games_begun + 1, black, white, now)
        club = replace(self, live=(*self.live, pairing), games_begun=pairing.number)
        for number in set(pairing.players) - {PRACTICE_OPPONENT}:
            club = club.with_entrant(
                number,
                game=pairing.number,
                colour=pairing.colour_of(number),
                is_practising=pairing.is_practice,
            )
        return club

    def with_result(self, game: ScoredGame, now: float) -> "Club":
        """A game for no points leaves no trace, and its player keeps their place in the queue.

        Whoever loses without placing a stone is taken to be away, and is put on a break.
        """
        rest = REST_SECONDS + COUNT_SECONDS * (game.ending is Ending.COUNT)
        club = self._closed(game.pairing, now, rest, was_called_off=False)
        if len(game.actions) < len(Colour) and game.ending in (Ending.TIME, Ending.FORFEIT):
            late = Colour.WHITE if game.actions else Colour.BLACK
            number = game.pairing.player(late)
            if game.winner is late.other and not self.level_of(number):
                club = club.with_entrant(number, is_on_break=True, has_missed=True)
        if game.pairing.is_practice:
            return club
        return replace(club, finished=(*club.finished, game))

    def called_off(self, pairing: Pairing, now: float) -> "Club":
        club = self._closed(pairing, now, REST_SECONDS, was_called_off=True)
        for number in set(pairing.players) - {PRACTICE_OPPONENT}:
            club = club.with_entrant(number, game=0, is_practising=False)
        return club

    def _closed(self, pairing: Pairing, now: float, rest: float, *, was_called_off: bool) -> "Club":
        club = replace(self, live=tuple(each for each in self.live if each != pairing))
        for number in () if pairing.is_practice else pairing.players:
            club = club.with_entrant(
                number,
                waiting_since=now,
                rests_until=now + rest,
                was_called_off=was_called_off,
            )
        return club
