"""The organiser's orders, carried out at the club's relay. One that is not stored is done again."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.club import orders
from game.club.orders import Order
from net.club.classroom import Classroom
from net.club.door import ClubDoor, Visitor
from net.club.games import ClubGames
from net.club.ledger import ClubLedger
from net.relay.attendance import Peer


class OrderDesk:
    def __init__(
        self,
        waiting: deque[Order],
        ledger: ClubLedger,
        door: ClubDoor,
        games: ClubGames,
        classroom: Classroom,
    ) -> None:
        """Any thread may add to `waiting`."""
        self.done = self.refused = 0  # the refused are among those done
        self._waiting = waiting
        self._ledger = ledger
        self._door = door
        self._games = games
        self._classroom = classroom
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
                ledger.club = club.renamed(entrant, name).with_entrant(
                    entrant, is_name_fixed=True, was_renamed=True
                )
                games.show_names()
            case orders.RemovePlayer(entrant):
                self._remove(entrant)
            case orders.RestorePlayer(entrant) if (
                club.entrants[entrant].is_removed and club.has_room
            ):
                ledger.club = club.restored(entrant, now)
                games.show_names()
            case orders.LetAllIn(on):
                ledger.club = replace(club, lets_all_in=on)
                for request in self._door.requests() if on else ():
                    if request.entrant is None:
                        self._answer_request(request.number, approve=True)
            case orders.CorrectResult(game, winner):
                ledger.club = club.corrected(game, winner)
            case orders.AnswerRequest(request, approve):
                return self._answer_request(request, approve=approve)
            case orders.CallOffGame(game) if live := club.live_game(game):
                games.call_off(live)
            case orders.DecideGame(game, winner) if live := club.live_game(game):
                games.decide(live, winner)
            case orders.Show():
                self._classroom.put_on(order)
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

    def _answer_request(self, number: int, *, approve: bool) -> bool:
        door, club = self._door, self._ledger.club
        if not (asker := door.asker(number)):
            return False
        peer, visitor = asker
        wanted = visitor.request.entrant if visitor.request else None
        is_given = approve and (
            club.has_room if wanted is None else not club.entrants[wanted].is_removed
        )
        self._once_stored.append(partial(door.close_request, visitor, is_declined=not is_given))
        if is_given and wanted is not None:
            self._move_seat(wanted, peer, visitor)
        elif is_given and not door.entrant(peer):
            door.seat(peer, visitor)
        return is_given or not approve

    def _move_seat(self, wanted: int, peer: Peer, visitor: Visitor) -> None:
        """The asking device's token becomes the seat's, and any seat that it had is given up."""
        ledger, door = self._ledger, self._door
        if own := door.entrant(peer):
            if own.number == wanted:  # the answer was given twice
                return
            if pairing := ledger.club.live_game(own.game):
                self._games.call_off(pairing)
            ledger.club = ledger.club.without(own.number).with_entrant(own.number, token_hash=b"")
        self._once_stored.append(
            partial(door.replace_holder, ledger.club.entrants[wanted].token_hash)
        )
        visitor.name = ""
        moved = ledger.club.with_token(wanted, visitor.token_hash or b"")
        ledger.club = moved.with_entrant(wanted, machine=peer.machine, device=visitor.device)
