"""A relay that serves one club. It passes each message, order and moment to the part for it."""

import logging
from collections import deque
from typing import Protocol

from game.ai.process.worker import Worker
from game.club.orders import Order, Overview, OverviewChange, Show
from game.club.state import Club
from game.play.club import club_record
from game.record import Record
from game.rules import Colour
from game.rules.history import Line
from game.rules.offer import OfferKind
from net.club.classroom import Classroom
from net.club.computers import ComputerPlayers
from net.club.desk import OrderDesk
from net.club.door import Arrival, ClubDoor
from net.club.games import ClubGames
from net.club.ledger import ClubLedger, unpack_club
from net.club.news import Announcer
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode
from net.relay.attendance import Peer
from net.relay.options import RelayOptions
from net.relay.referee import Venue
from net.relay.room import RefusedError, Room
from net.relay.rooms import HouseRules, Rooms
from net.relay.store import Store

log = logging.getLogger(__name__)
_ROUNDS_SECONDS = 0.25  # between two looks at who waits and who has not begun
_REPORT_SECONDS = 0.1
_LISTED_GAMES = 20


class Organiser(Protocol):
    orders: deque[Order]

    @property
    def is_behind(self) -> bool: ...
    def tell(self, news: OverviewChange) -> None: ...


class _ClubRules(HouseRules):
    allows_claims = False  # only the clock, or the organiser, ends an absent player's game

    def __init__(self, ledger: ClubLedger) -> None:
        self._ledger = ledger

    def allows_typing(self) -> bool:
        return self._ledger.club.has_chat

    def is_computer(self, room: Room, colour: Colour) -> bool:
        club = self._ledger.club
        pairing = club.live_game(room.round)
        return bool(pairing and club.level_of(pairing.player(colour)))


class ClubVenue(Venue):
    def __init__(
        self,
        blank: Club,
        store: Store,
        options: RelayOptions,
        organiser: Organiser,
        worker: Worker | None = None,
    ) -> None:
        """`blank` is used if the database has no club yet. Raises `StoreError`."""
        packed = store.load_club()
        ledger = ClubLedger(store, options.limits, unpack_club(packed) if packed else blank)
        rooms = Rooms(ledger, options.limits, store.resumes_at, _ClubRules(ledger))
        super().__init__(rooms)
        self._ledger = ledger
        self._organiser = organiser
        self._door = ClubDoor(rooms, ledger)
        self._games = ClubGames(rooms, ledger)
        self._classroom = Classroom(ledger, self._door)
        self._desk = OrderDesk(organiser.orders, ledger, self._door, self._games, self._classroom)
        self._announcer = Announcer(rooms, ledger, self._door)
        self._computers = ComputerPlayers(
            rooms, ledger, worker or Worker(lambda: None, log.warning)
        )
        self._next_rounds = self._next_report = rooms.running
        self._reported: Overview | None = None
        self._is_report_due = False

    def receive(self, peer: Peer, message: wire.Message) -> None:
        rooms, door, ledger = self.rooms, self._door, self._ledger
        if isinstance(message, wire.ToClub | Arrival):
            door.count_request(peer)
        match message:
            case wire.Act() | wire.Resign() | wire.Answer() | wire.Propose(OfferKind.DRAW):
                rooms.receive(peer, message)
            case wire.Say() | wire.AskRecord():
                rooms.receive(peer, message)
            case wire.Seen() | wire.HandOver():
                pass
            case wire.Peek():
                rooms.audience.send(peer, door.glimpse(message))
            case wire.ListMatches():
                rooms.audience.send(peer, door.listing(peer))
            case _ if isinstance(message, wire.Entrance | Arrival):
                door.arrive(peer, message)
            case wire.TakeBreak(on) if entrant := door.entrant(peer):
                ledger.club = ledger.club.with_break(entrant.number, rooms.now, on=on)
                if on:
                    self._games.stop_practice(entrant.number)
            case wire.Here():
                door.wake(peer)
            case wire.CancelRequest() if visitor := door.visitors.get(peer):
                door.close_request(visitor, is_declined=False)
            case wire.Rename(name) if entrant := door.entrant(peer):
                door.rename(peer, entrant, name)
                self._games.show_names()
            case wire.Practise() if entrant := door.entrant(peer):
                self._games.practise(entrant.number)
            case _:
                tag = message.__struct_config__.tag
                raise RefusedError(ErrorCode.NOT_ALLOWED, f"'{tag}' is not possible in this club")

    def tick(self) -> None:
        rooms, games = self.rooms, self._games
        games.take_results()
        if rooms.time.is_stopped:  # the orders wait until they can be stored
            return
        self._desk.work(rooms.now)
        if self._computers.play():
            games.take_results()
        if rooms.running >= self._next_rounds:
            self._next_rounds = rooms.running + _ROUNDS_SECONDS
            games.check_time()
            if not self.show:
                free = self._door.available() - self._classroom.reviewers(rooms.now)
                games.pair(free, self._door.are_awake)
            self._door.note_absences()
            games.clear_rooms(peer.code for peer in self._door.visitors)

    @property
    def show(self) -> Show | None:
        return self._classroom.show

    def is_pupil(self, peer: Peer) -> bool:
        return bool(self._door.entrant(peer))

    def vote_of(self, peer: Peer) -> Line:
        return self._classroom.vote_of(peer)

    def note_vote(self, peer: Peer, turn: Line) -> None:
        self._classroom.note_vote(peer, turn)

    def games_of(self, peer: Peer) -> list[Record]:
        club, entrant = self._ledger.club, self._door.entrant(peer)
        own = [g for g in club.finished if entrant and entrant.number in g.pairing.players]
        records = [club_record(club, game) for game in own[-_LISTED_GAMES:]]
        on_show = super().games_of(peer)  # which may have counted for nobody
        return [r for r in records if all(r.game != each.game for each in on_show)] + on_show

    def note_gone(self, peer: Peer) -> None:
        self._door.forget(peer)

    def note_pause(self) -> None:
        self._games.give_grace()
        self._announcer.forget_told()
        self._is_report_due = True

    def note_rolled_back(self) -> None:
        self._desk.roll_back()

    def publish(self) -> None:
        self._desk.confirm()
        self._announcer.announce(self._games)
        if self.rooms.running >= self._next_report and not self._organiser.is_behind:
            self._next_report = self.rooms.running + _REPORT_SECONDS
            self._report()

    def _report(self) -> None:
        overview = Overview(
            self._ledger.club,
            self._games.boards(),
            frozenset(self._door.present()),
            self._door.requests(),
            self.rooms.time.is_stopped,
            self._desk.done,
            self._desk.refused,
            self._classroom.news(),
        )
        if self._is_report_due or overview != self._reported:
            timed = overview._replace(now=self.rooms.now)
            self._organiser.tell(OverviewChange.between(self._reported, timed))
            self._reported, self._is_report_due = overview, False
