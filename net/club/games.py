"""A club's games: each gets a room, and its result goes back to the club."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import chain

from game.club.orders import LiveBoard
from game.club.pairing import due_pairs, long_waits, next_free, share_played
from game.club.state import BEGIN_SECONDS, PRACTICE_OPPONENT, Pairing, ScoredGame, is_too_early
from game.club.view import ClubPhase
from game.rules import Colour, Ending, Game
from game.rules.clock import Clock
from net.club.ledger import SEAT_COLOURS, ClubLedger, games_on_show
from net.protocol.messages import TOKEN_BYTES
from net.relay.room import Room, Seat
from net.relay.rooms import Rooms

_GRACE_SECONDS = 120  # after a restart or a sleep, for everyone to come back


class ClubGames:
    def __init__(self, rooms: Rooms, ledger: ClubLedger) -> None:
        self.may_practise: set[int] = set()  # entrants who are offered the computer
        self._rooms = rooms
        self._ledger = ledger
        self._grace_until = rooms.now + _GRACE_SECONDS * bool(ledger.club.live)

    def boards(self) -> dict[int, LiveBoard]:
        rooms = ((each, self._ledger.room_of(each.number)) for each in self._ledger.club.live)
        return {game.number: LiveBoard(game, room.game, room.clock) for game, room in rooms if room}

    def give_grace(self) -> None:
        self._grace_until = self._rooms.now + _GRACE_SECONDS

    # Beginning

    def pair(self, present: Collection[int], are_awake: Callable[[Iterable[int]], bool]) -> None:
        """Nobody is paired until `are_awake` says so of all whose game is due."""
        ledger, now = self._ledger, self._rooms.now
        pairs = due_pairs(ledger.club, present, now, self._next_free())
        for black, white in pairs if are_awake(chain(*pairs)) else ():
            self._begin(black, white)
        known = self.may_practise
        self.may_practise = long_waits(ledger.club, present, now, self._next_free(), known)

    def practise(self, number: int) -> None:
        if number in self.may_practise and not self._ledger.club.live_game_of(number):
            self._begin(number, PRACTICE_OPPONENT)

    def _next_free(self) -> float:
        progress = {number: share_played(board.game) for number, board in self.boards().items()}
        return next_free(self._ledger.club, progress, self._rooms.now)

    def _begin(self, black: int, white: int) -> None:
        """A game's number is its room's round and epoch, so nothing meant for another fits it."""
        ledger, now = self._ledger, self._rooms.now
        for number in {black, white} - {PRACTICE_OPPONENT}:
            self.stop_practice(number)
        ledger.club = club = ledger.club.paired(black, white, now)
        number = club.games_begun
        room = Room(
            code=ledger.code_of(number),
            listed=False,
            # The club knows who holds a seat, so no token fits the room's own.
            seats=tuple(Seat(club.name_of(each), bytes(TOKEN_BYTES)) for each in (black, white)),
            black_seat=0,
            game=Game.from_start(club.terms.start),
            clock=Clock.from_control(club.terms.control),
            touched=now,
            round=number,
            epoch=number,
            is_even=True,
        )
        ledger.put(room.code, room)

    # Ending

    def take_results(self, *, is_ruling: bool = False) -> None:
        ledger = self._ledger
        for pairing in ledger.club.live:
            room = ledger.room_of(pairing.number)
            if room and (result := room.game.result):
                game = ScoredGame(pairing, result.winner, result.ending, bytes(room.game.actions))
                ledger.club = ledger.club.with_result(
                    game, self._rooms.now, is_early=is_too_early(room.game), is_ruling=is_ruling
                )

    def decide(self, pairing: Pairing, winner: Colour | None, *, is_ruling: bool = True) -> None:
        if room := self._ledger.room_of(pairing.number):
            self._rooms.change(room.ended(winner, Ending.FORFEIT, self._rooms.now))
            self.take_results(is_ruling=is_ruling)

    def call_off(self, pairing: Pairing) -> None:
        self._ledger.club = self._ledger.club.called_off(pairing, self._rooms.now)

    def stop_practice(self, number: int) -> None:
        pairing = self._ledger.club.live_game_of(number)
        if pairing and pairing.is_practice:
            self.call_off(pairing)

    # Time

    def check_time(self) -> None:
        """Starts and ends the club, and ends any game that has not been begun."""
        ledger, now = self._ledger, self._rooms.now
        for pairing in ledger.club.live:
            self._check_game(pairing)
        club = ledger.club
        phase = club.phase(now)
        if phase is ClubPhase.GATHERING and 0 < club.terms.start_at <= len(club.players):
            ledger.club = club.started(now)
        elif phase is ClubPhase.FINISHING and all(game.is_practice for game in club.live):
            for pairing in club.live:
                self.call_off(pairing)
            ledger.club = replace(ledger.club, is_over=True)

    def _check_game(self, pairing: Pairing) -> None:
        room, now = self._ledger.room_of(pairing.number), self._rooms.now
        if room is None:
            self.call_off(pairing)
        elif now < self._grace_until:
            return
        elif (due := self._begin_by(pairing, room)) is not None:
            if now >= due:
                self.decide(pairing, room.game.position.mover.other, is_ruling=False)
        elif room.clock and not room.clock.running:  # its mover has not come back
            self._rooms.change(room.with_clock_running(now))

    def first_stones_due(self) -> dict[int, float]:
        """By entrant, for each who is to place their first stone now."""
        rooms = ((each, self._ledger.room_of(each.number)) for each in self._ledger.club.live)
        return {
            pairing.player(room.game.position.mover): due
            for pairing, room in rooms
            if room and (due := self._begin_by(pairing, room)) is not None
        }

    def _begin_by(self, pairing: Pairing, room: Room) -> float | None:
        if len(room.game.actions) >= len(Colour):
            return None
        since = room.clock.since if room.game.actions and room.clock else pairing.began
        return max(since + BEGIN_SECONDS, self._grace_until)

    # Rooms

    def show_names(self) -> None:
        """Brings the names in the rooms up to date with the club's."""
        club = self._ledger.club
        seated = [
            (each.game, SEAT_COLOURS.index(each.colour), each.number) for each in club.players
        ]
        for pairing in (*club.live, *club.voided, *(game.pairing for game in club.finished)):
            seated += [(pairing.number, *seat) for seat in enumerate(pairing.players)]
        for game, seat, number in seated:
            room = self._ledger.room_of(game)
            if room and room.seats[seat].name != club.name_of(number):
                self._rooms.change(room.with_seat(seat, name=club.name_of(number)))

    def clear_rooms(self, attended: Iterable[str]) -> None:
        """The club keeps the finished games, so a room goes once nobody is to be shown it."""
        ledger = self._ledger
        shown = games_on_show(ledger.club) | games_on_show(ledger.stored)
        for code in ledger.rooms.keys() - {*map(ledger.code_of, shown), *attended}:
            self._rooms.delete(code)
