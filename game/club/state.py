"""A club's evening as one immutable value. Time is passed in, in seconds."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from game.club.standings import ranked
from game.club.terms import ClubTerms
from game.club.view import ClubPhase, StandingsRow
from game.levels import LEVELS
from game.rules import Colour, Ending, Game, Start
from game.words.cleaning import MAX_NAME, clean_text, looks_alike

MAX_PLAYERS = 200
MAX_COMPUTERS = 20
MAX_MINUTES = 600
REST_SECONDS = 10  # between two games, to read the result and perhaps ask for a break
COUNT_SECONDS = 8  # more, after a game whose areas are counted out on the screen
_SHORTEST_REST_SECONDS = 3
BEGIN_SECONDS = 60  # for a player's first stone
PRACTICE_OPPONENT = -1  # in place of an entrant's number, in a game for no points
PRACTICE_LEVEL = 2
_LET_DOWN_REST_SECONDS = 6
_EARLY_EXITS = 2  # and then a break


def first_counted_turn(side: int) -> int:
    """A game that ends before this turn counts for nobody, so that no point is had for free."""
    return 6 if side == 3 else 8


def is_too_early(game: Game) -> bool:
    """Whether the game ended before it could count, or would if it ended now."""
    turn = len(game.turns()) if game.position.is_over else game.position.turn
    return turn < first_counted_turn(game.side)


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
    removed_name: str = ""  # for the organiser to undo the removal
    machine: str = ""  # the address that they last came from
    device: int = 0  # that took the seat up last
    is_name_fixed: bool = False  # the organiser chose it
    was_too_early: bool = False  # their latest game for points counted for nobody
    was_let_down: bool = False  # by their opponent in that game, so they are paired first
    early_exits: int = 0
    has_given_up: bool = False  # the break is for their early exits
    was_corrected: bool = False  # one of their results was, since they were last paired
    was_renamed: bool = False  # their name is not what they typed, and they have not played with it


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
    is_corrected: bool = False
    awarded_to: Colour | None = None  # by the organiser's correction

    @property
    def scored_winner(self) -> Colour | None:
        return self.awarded_to if self.is_corrected else self.winner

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
    voided: tuple[Pairing, ...] = ()  # the games that ended too early
    lets_all_in: bool = False  # after the start, also a second seat from one address
    moved_tokens: tuple[bytes, ...] = ()  # the hashes of those whose seat went to another

    @property
    def players(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.is_removed]

    @property
    def has_room(self) -> bool:
        is_churned = len(self.entrants) >= 5 * MAX_PLAYERS
        return len(self.players) < MAX_PLAYERS and not is_churned and not self.is_over

    @cached_property
    def standings(self) -> dict[int, StandingsRow]:
        results = ((*game.pairing.players, game.scored_winner) for game in self.finished)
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
        return next((each for each in self.players if looks_alike(each.name, name)), None)

    def needs_approval(self, machine: str) -> bool:
        """Whether a new seat must wait for the organiser. Their own machine has no address."""
        is_watched = bool(machine) and self.ends_at is not None and not self.lets_all_in
        return is_watched and any(each.machine == machine for each in self.entrants)

    # Players

    def with_entrant(self, number: int, **changes: Any) -> "Club":
        entrants = list(self.entrants)
        entrants[number] = entrants[number]._replace(**changes)
        return replace(self, entrants=tuple(entrants))

    def joined(self, name: str, token_hash: bytes, now: float, level: float = 0) -> "Club":
        number = len(self.entrants)
        entrant = Entrant(number, "", token_hash, level, now)
        return replace(self, entrants=(*self.entrants, entrant)).renamed(number, name)

    def renamed(self, number: int, name: str) -> "Club":
        given = self._own_name(name, number)
        return self.with_entrant(number, name=given, was_renamed=given != name.strip())

    def with_token(self, number: int, token_hash: bytes) -> "Club":
        moved = (*self.moved_tokens, self.entrants[number].token_hash)
        return replace(self, moved_tokens=moved).with_entrant(number, token_hash=token_hash)

    def without(self, number: int) -> "Club":
        """Their opponents keep what they won. The name goes, since it may be the reason."""
        name = self.entrants[number].name
        return self.renamed(number, "").with_entrant(
            number, is_removed=True, game=0, removed_name=name
        )

    def restored(self, number: int, now: float) -> "Club":
        club = self.renamed(number, self.entrants[number].removed_name or self.name_of(number))
        return club.with_entrant(number, is_removed=False, waiting_since=now)

    def with_break(self, number: int, now: float, *, on: bool) -> "Club":
        """To end a break that one is not on is to be ready sooner."""
        entrant = self.entrants[number]
        if entrant.is_on_break == on:
            ready = min(entrant.rests_until, entrant.waiting_since + _SHORTEST_REST_SECONDS)
            return self if on else self.with_entrant(number, rests_until=ready)
        return self.with_entrant(
            number, is_on_break=on, has_missed=False, has_given_up=False, waiting_since=now
        )

    def _own_name(self, wanted: str, number: int) -> str:
        """A second Ada is "Ada 2"."""
        stem = clean_text(wanted, MAX_NAME).strip() or f"Player {number + 1}"
        taken = [each.name for each in self.players if each.number != number]
        name, count = stem, 1
        while any(looks_alike(name, each) for each in taken):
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
                was_corrected=False,
            )
        return club

    def with_result(
        self, game: ScoredGame, now: float, *, is_early: bool = False, is_ruling: bool = False
    ) -> "Club":
        """A game for no points leaves no trace, and its player keeps their place in the queue.

        Whoever loses without placing a stone is taken to be away, and is put on a break. Nobody
        is blamed for a game that `is_ruling`: one that the organiser has ended.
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
        if is_early:
            return club._voided(game, now, is_ruling=is_ruling)
        return replace(club, finished=(*club.finished, game))

    def _voided(self, game: ScoredGame, now: float, *, is_ruling: bool) -> "Club":
        """Both players gave up a game that they agreed to draw, or passed to its end."""
        club = replace(self, voided=(*self.voided, game.pairing))
        stayer = None if game.ending is Ending.COUNT else game.winner
        for colour in Colour:
            entrant = club.entrants[game.pairing.player(colour)]
            changes: dict[str, Any] = {}
            if colour is stayer:
                changes = {"was_let_down": True, "rests_until": now + _LET_DOWN_REST_SECONDS}
            elif not (is_ruling or entrant.level):
                changes = {"early_exits": entrant.early_exits + 1}
                if changes["early_exits"] >= _EARLY_EXITS:
                    changes |= {"is_on_break": True, "has_given_up": True}
            club = club.with_entrant(entrant.number, was_too_early=True, **changes)
        return club

    def corrected(self, number: int, winner: Colour | None) -> "Club":
        club, games = self, list(self.finished)
        for index, game in enumerate(games):
            if game.pairing.number == number and game.scored_winner is not winner:
                games[index] = game._replace(
                    is_corrected=winner is not game.winner, awarded_to=winner
                )
                for player in game.pairing.players:
                    club = club.with_entrant(player, was_corrected=True)
        return replace(club, finished=tuple(games))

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
                was_too_early=False,
                was_let_down=False,
                was_renamed=False,
            )
        return club
