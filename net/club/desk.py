"""The organiser's orders, carried out at the club's relay. One that is not stored is done again."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.club import orders
from game.club.orders import Order
from net.club.door import ClubDoor
from net.club.games import ClubGames
from net.club.ledger import ClubLedger


class OrderDesk:
    def __init__(
        self, waiting: deque[Order], ledger: ClubLedger, door: ClubDoor, games: ClubGames
    ) -> None:
        """Any thread may add to `waiting`."""
        self.done = self.refused = 0  # the refused are among those done
        self._waiting = waiting
        self._ledger = ledger
        self._door = door
        self._games = games
        self._obeyed: list[tuple[Order, bool]] = []  # since the last commit, with whether it worked
        self._once_stored: list[Callable[[], None]] = []

    def work(self, now: float) -> None:
        while self._waiting:
            order = self._waiting.popleft()
            self._obeyed.append((order, self._obey(order, now)))

    def roll_back(self) -> None:
        self._waiting.extendleft(order for order, _is_possible in reversed(self._obeyed))
        self._obeyed, self._once_stored = [], []

    def confirm(self) -> None:
        for effect in self._once_stored:
            effect()
        self.done += len(self._obeyed)
        self.refused += sum(not is_possible for _order, is_possible in self._obeyed)
        self._obeyed, self._once_stored = [], []

    def _obey(self, order: Order, now: float) -> bool:
        """False if it is too late for that order."""
        ledger, games = self._ledger, self._games
        club = ledger.club
        match order:
            case orders.StartClub():
                ledger.club = club.started(now) if club.ends_at is None else club
            case orders.PausePairing(on):
                ledger.club = replace(club, is_paused=on)
            case orders.AddTime(seconds) if not club.is_over:
                ledger.club = club.extended(seconds, now)
            case orders.EndEarly(calls_off_games):
                ledger.club = replace(club, ends_at=now)
                for pairing in club.live if calls_off_games else ():
                    games.call_off(pairing)
            case orders.OpenDoor(on):
                ledger.club = replace(club, is_open=on)
            case orders.AllowChat(on):
                ledger.club = replace(club, has_chat=on)
            case orders.SeatPlayer(_name, hashed) if club.holder_of(hashed):
                pass
            case orders.SeatPlayer(name, hashed, level) if club.has_room:
                ledger.club = club.joined(name, hashed, now, level)
            case orders.RenamePlayer(entrant, name):
                ledger.club = club.renamed(entrant, name)
                games.show_names()
            case orders.RemovePlayer(entrant):
                self._remove(entrant)
            case orders.AnswerRequest(request, approve):
                return self._answer_request(request, approve=approve)
            case orders.CallOffGame(game) if live := club.live_game(game):
                games.call_off(live)
            case orders.DecideGame(game, winner) if live := club.live_game(game):
                games.decide(live, winner)
            case _:
                return False
        return True

    def _remove(self, number: int) -> None:
        ledger, games = self._ledger, self._games
        games.stop_practice(number)
        if pairing := ledger.club.live_game_of(number):
            games.decide(pairing, pairing.colour_of(number).other)
        ledger.club = ledger.club.without(number)
        games.show_names()

    def _answer_request(self, request: int, *, approve: bool) -> bool:
        """The asking device's token becomes the seat's, and any seat that it had is given up."""
        ledger, door = self._ledger, self._door
        visitor = door.asker(request)
        if not (visitor and visitor.token_hash) or visitor.asks_for is None:
            return False
        wanted = ledger.club.entrants[visitor.asks_for]
        is_given = approve and not wanted.is_removed
        self._once_stored.append(partial(door.close_request, visitor, is_declined=not is_given))
        if not is_given:
            return not approve
        if own := ledger.club.holder_of(visitor.token_hash):
            if own.number == wanted.number:  # the answer was given twice
                return True
            if pairing := ledger.club.live_game(own.game):
                self._games.call_off(pairing)
            ledger.club = ledger.club.without(own.number).with_token(own.number, b"")
        self._once_stored.append(partial(door.replace_holder, wanted.token_hash))
        ledger.club = ledger.club.with_token(wanted.number, visitor.token_hash)
        return True
