"""The referee of a relay that serves one club. Like any referee, it has no sockets and no clock.

Messages and orders change the club and its rooms. Peers are moved between rooms, and told of the
club, only once that is on disk, by comparing where they are with where the club has them.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count

from msgspec import structs

from game.club import orders
from game.club.orders import LiveBoard, Order, Overview, SeatRequest
from game.club.pairing import due_pairs, long_waits, next_free, share_played
from game.club.state import (
    BEGIN_SECONDS,
    PRACTICE_OPPONENT,
    REST_SECONDS,
    Club,
    Entrant,
    Pairing,
    ScoredGame,
)
from game.club.view import ClubPhase
from game.rules import Colour, Ending, Game, action_name
from game.rules.clock import Clock
from game.rules.offer import OfferKind
from net.club.ledger import ClubLedger
from net.club.news import ClubVisitor, Newsroom
from net.protocol import messages as wire
from net.protocol.errors import ErrorCode
from net.protocol.tokens import token_hash
from net.relay.attendance import Outgoing, Peer
from net.relay.ledger import Archive, Changes
from net.relay.limits import Allowance, Limits
from net.relay.reception import Place
from net.relay.referee import Referee
from net.relay.room import RefusedError, Room, Seat, milliseconds

_ROUNDS_SECONDS = 0.25  # between two looks at who waits and who has not begun
_NEWS_SECONDS = 0.2  # at least, between two rounds of `club` messages, which go to everyone
_REPORT_SECONDS = 0.1
_REQUESTS = (20, 1.0)  # to the club, from one connection: a burst, and then so many a second
_GRACE_SECONDS = 120  # after a restart or a sleep, for everyone to come back
_SEAT_COLOURS = (Colour.BLACK, Colour.WHITE)
_Arrival = wire.Join | wire.ReclaimSeat | wire.Watch | wire.LookUp


class ClubReferee(Referee):
    """Pairs the club's players, gives each game a room, and carries out the organiser's orders."""

    ledger: ClubLedger

    def __init__(
        self, archive: Archive, limits: Limits, club: Club, report: Callable[[Overview], None]
    ) -> None:
        super().__init__(archive, limits)
        self.ledger = ClubLedger(archive, limits, club)
        self.orders: deque[Order] = deque()  # any thread may add to them
        self._report = report
        self._visitors: dict[Peer, ClubVisitor] = {}
        self._request_numbers = count(1)
        self._offered: set[int] = set()  # the computer, for no points
        self._grace_until = self._now + _GRACE_SECONDS * bool(club.live)
        self._next_rounds = self._next_news = self._next_report = self._now
        self._told: tuple[Club, ClubPhase] | None = None  # None while there is news
        self._reported: Overview | None = None
        self._had_chat = club.has_chat  # as the players were last told
        self._obeyed: list[tuple[Order, bool]] = []  # since the last commit, with whether it worked
        self._once_stored: list[Callable[[], None]] = []
        self._orders_done = self._orders_refused = 0
        for number in _games_on_show(club):
            self.ledger.find(self._code(number))

    @property
    def _club(self) -> Club:
        return self.ledger.club

    @_club.setter
    def _club(self, club: Club) -> None:
        self.ledger.club = club

    def _code(self, game: int) -> str:
        return f"{self._club.code}-{game}"

    def _room(self, game: int) -> Room | None:
        return self.ledger.rooms.get(self._code(game))

    def _entrant(self, peer: Peer) -> Entrant | None:
        visitor = self._visitors.get(peer)
        return self._club.holder_of(visitor.token_hash) if visitor else None

    def _present(self) -> set[int]:
        people = (self._entrant(peer) for peer in self._visitors if not peer.is_gone)
        computers = (each for each in self._club.players if each.level)
        return {each.number for each in (*people, *computers) if each}

    # From the port

    def disconnect(self, peer: Peer, now: float) -> None:
        super().disconnect(peer, now)
        if self._visitors.pop(peer, None):
            self._told = None

    def _dispatch(self, peer: Peer, message: wire.Message) -> None:
        visitor = self._visitors.get(peer)
        is_request = isinstance(message, wire.ToClub | _Arrival)
        if visitor and is_request and not visitor.allowance.take(self._running):
            raise RefusedError(ErrorCode.TOO_FAST, "too many requests in a short time", fatal=True)
        match message:
            case wire.Act() | wire.Resign() | wire.Answer() | wire.Propose(OfferKind.DRAW):
                super()._dispatch(peer, message)
            case wire.Say() | wire.AskRecord():
                super()._dispatch(peer, message)
            case wire.Seen() | wire.HandOver():
                pass
            case wire.Peek():
                is_known = self._club.holder_of(message.seat) is not None
                turn = wire.WhoseTurn.NO_OPPONENT if is_known else wire.WhoseTurn.GONE
                self._audience.send(peer, wire.Glimpse(message.id, turn))
            case wire.ListMatches():
                self._audience.send(peer, self._lobby(peer))
            case _ if isinstance(message, wire.Entrance | _Arrival):
                self._arrive(peer, message)
            case wire.TakeBreak() if entrant := self._entrant(peer):
                self._take_break(entrant, on=message.on)
            case wire.Practise() if entrant := self._entrant(peer):
                if entrant.number in self._offered and not self._club.live_game(entrant.game):
                    self._begin(entrant.number, PRACTICE_OPPONENT)
            case _:
                name = message.__struct_config__.tag
                raise RefusedError(ErrorCode.NOT_ALLOWED, f"'{name}' is not possible in this club")

    def _lobby(self, peer: Peer) -> wire.Matches:
        club = self.ledger.stored
        terms = wire.terms_fields(club.terms.start, club.terms.control)
        listing = wire.Listed(code=club.code, names=[club.terms.name], club=True, **terms)
        return wire.Matches([listing] if wire.Ability.CLUB in peer.abilities else [])

    def _arrive(self, peer: Peer, request: wire.Message) -> None:
        if wire.Ability.CLUB not in peer.abilities:
            raise RefusedError(ErrorCode.VERSION, "this match needs: club", fatal=True)
        if not isinstance(request, _Arrival):
            raise RefusedError(ErrorCode.RELAY_FULL, "this relay serves one club", fatal=True)
        if request.code.upper() != self._club.code:
            raise RefusedError(ErrorCode.WRONG_CODE, "no match has that code", fatal=True)
        visitor = self._visitors.setdefault(peer, ClubVisitor(Allowance(*_REQUESTS)))
        visitor.news = self._told = None
        if isinstance(request, wire.Join | wire.ReclaimSeat):
            self._identify(peer, visitor, token_hash(request.token))
        if isinstance(request, wire.Join):
            self._join(visitor, request)
        elif isinstance(request, wire.ReclaimSeat):
            self._ask_for_seat(peer, visitor, request.name)
        onlookers = (each for each in self._visitors if not self._entrant(each))
        if not self._entrant(peer) and sum(1 for _each in onlookers) > self._limits.spectators:
            raise RefusedError(ErrorCode.GALLERY_FULL, "the club has all its onlookers", fatal=True)

    def _identify(self, peer: Peer, visitor: ClubVisitor, hashed: bytes) -> None:
        if visitor.token_hash not in (None, hashed):
            raise RefusedError(ErrorCode.NOT_ALLOWED, "a connection has one token")
        self._replace_holder(hashed, peer)
        visitor.token_hash = hashed

    def _replace_holder(self, hashed: bytes, newcomer: Peer | None = None) -> None:
        for peer, visitor in list(self._visitors.items()):
            if visitor.token_hash == hashed and peer is not newcomer:
                self._replace(peer)
                del self._visitors[peer]

    def _join(self, visitor: ClubVisitor, request: wire.Join) -> None:
        club = self._club
        hashed = token_hash(request.token)
        visitor.asks_for, visitor.request = None, 0
        if club.holder_of(hashed) or not (club.is_open and club.has_room):
            return
        namesake = club.named(request.name)
        self._club = club.joined(request.name, hashed, self._now)
        visitor.has_joined = True
        if namesake and namesake.number not in self._present():  # time to ask for that seat
            rested = self._now + 2 * REST_SECONDS
            self._club = self._club.with_entrant(len(club.entrants), rests_until=rested)

    def _ask_for_seat(self, peer: Peer, visitor: ClubVisitor, name: str) -> None:
        wanted, own = self._club.named(name), self._entrant(peer)
        if wanted and (wanted == own or wanted.number == visitor.asks_for):  # sent again
            return
        visitor.was_declined = (
            not wanted or bool(wanted.level) or bool(own and self._club.has_played(own.number))
        )
        visitor.asks_for = wanted.number if wanted and not visitor.was_declined else None
        visitor.request = 0 if visitor.was_declined else next(self._request_numbers)

    def _take_break(self, entrant: Entrant, *, on: bool) -> None:
        self._club = self._club.with_break(entrant.number, self._now, on=on)
        if on:
            self._stop_practice(entrant.number)

    # From the organiser

    def _obey(self, order: Order) -> bool:
        """False if it is too late for that order."""
        club, now = self._club, self._now
        match order:
            case orders.StartClub():
                self._club = club.started(now) if club.ends_at is None else club
            case orders.PausePairing(on):
                self._club = replace(club, is_paused=on)
            case orders.AddTime(seconds) if not club.is_over:
                self._club = club.extended(seconds, now)
            case orders.EndEarly(calls_off_games):
                self._club = replace(club, ends_at=now)
                for pairing in club.live if calls_off_games else ():
                    self._call_off(pairing)
            case orders.OpenDoor(on):
                self._club = replace(club, is_open=on)
            case orders.AllowChat(on):
                self._club = replace(club, has_chat=on)
            case orders.SeatPlayer(_name, hashed) if club.holder_of(hashed):
                pass
            case orders.SeatPlayer(name, hashed, level) if club.has_room:
                self._club = club.joined(name, hashed, now, level)
            case orders.RenamePlayer(entrant, name):
                self._club = club.renamed(entrant, name)
                self._show_names()
            case orders.RemovePlayer(entrant):
                self._remove(entrant)
            case orders.AnswerRequest(request, approve):
                return self._answer_request(request, approve=approve)
            case orders.CallOffGame(game) if stuck := club.live_game(game):
                self._call_off(stuck)
            case orders.DecideGame(game, winner) if club.live_game(game):
                self._decide(game, winner)
            case orders.ComputerAction():
                self._act_for_computer(order)
            case _:
                return False
        return True

    def _remove(self, number: int) -> None:
        self._stop_practice(number)
        if pairing := self._club.live_game(self._club.entrants[number].game):
            self._decide(pairing.number, pairing.colour_of(number).other)
        self._club = self._club.without(number)
        self._show_names()

    def _show_names(self) -> None:
        club = self._club
        seated = [
            (each.game, _SEAT_COLOURS.index(each.colour), each.number) for each in club.players
        ]
        for pairing in (*club.live, *(game.pairing for game in club.finished)):
            seated += [(pairing.number, *seat) for seat in enumerate(pairing.players)]
        for game, seat, number in seated:
            room = self._room(game)
            if room and room.seats[seat].name != club.name_of(number):
                self._change(room.with_seat(seat, name=club.name_of(number)))

    def _answer_request(self, request: int, *, approve: bool) -> bool:
        """The asking device's token becomes the seat's, and any seat that it had is given up."""
        visitor = next((each for each in self._visitors.values() if each.request == request), None)
        if not (visitor and visitor.token_hash) or visitor.asks_for is None:
            return False
        wanted = self._club.entrants[visitor.asks_for]
        is_given = approve and not wanted.is_removed
        self._once_stored.append(partial(self._close_request, visitor, is_declined=not is_given))
        if not is_given:
            return not approve
        if own := self._club.holder_of(visitor.token_hash):
            if own.number == wanted.number:  # the answer was given twice
                return True
            if pairing := self._club.live_game(own.game):
                self._call_off(pairing)
            self._club = self._club.without(own.number).with_entrant(own.number, token_hash=b"")
        self._once_stored.append(partial(self._replace_holder, wanted.token_hash))
        self._club = self._club.with_token(wanted.number, visitor.token_hash)
        return True

    def _close_request(self, visitor: ClubVisitor, *, is_declined: bool) -> None:
        visitor.asks_for, visitor.request, visitor.was_declined = None, 0, is_declined
        self._told = None

    def _act_for_computer(self, order: orders.ComputerAction) -> None:
        room, pairing = self._room(order.game), self._club.live_game(order.game)
        if room and pairing and room.is_at(order.game, order.ply):
            mover = room.game.position.mover
            stand_in = self._audience.of(room.code).seated[_SEAT_COLOURS.index(mover)]
            if stand_in and self._club.level_of(pairing.player(mover)):
                act = wire.Act(action_name(order.action), order.game, order.ply)
                self.receive(stand_in, act, self._running)

    # Games

    def _begin(self, black: int, white: int) -> None:
        """A game's number is its room's round and epoch, so nothing meant for another fits it."""
        for number in {black, white} - {PRACTICE_OPPONENT}:
            self._stop_practice(number)
        self._club = club = self._club.paired(black, white, self._now)
        number = club.games_begun
        # The club knows who holds a seat, so no token fits the room's own.
        seats = (Seat(club.name_of(each), bytes(wire.TOKEN_BYTES)) for each in (black, white))
        room = Room(
            code=self._code(number),
            listed=False,
            seats=tuple(seats),
            black_seat=0,
            game=Game.from_start(club.terms.start),
            clock=Clock.from_control(club.terms.control),
            touched=self._now,
            round=number,
            epoch=number,
            is_even=True,
        )
        self.ledger.put(room.code, room)

    def _change(self, room: Room) -> None:
        super()._change(room)
        result, pairing = room.game.result, self._club.live_game(room.round)
        if not (result and pairing):
            return
        game = ScoredGame(pairing, result.winner, result.ending, bytes(room.game.actions))
        self._club = self._club.with_result(game, self._now)

    def _claim_in(self, room: Room) -> float | None:
        """Only the clock, or the organiser, ends an absent player's game."""
        return None

    def _allows_typing(self, room: Room) -> bool:
        return self._club.has_chat and super()._allows_typing(room)

    def _decide(self, game: int, winner: Colour | None) -> None:
        if room := self._room(game):
            self._change(room.ended(winner, Ending.FORFEIT, self._now))

    def _call_off(self, pairing: Pairing) -> None:
        self._club = self._club.called_off(pairing, self._now)

    def _stop_practice(self, number: int) -> None:
        pairing = self._club.live_game(self._club.entrants[number].game)
        if pairing and pairing.is_practice:
            self._call_off(pairing)

    # Time

    def tick(self, now: float) -> None:
        super().tick(now)
        if self.time.is_stopped:  # the orders wait until they can be stored
            return
        while self.orders:
            order = self.orders.popleft()
            is_possible = self._obey(order)
            if not isinstance(order, orders.ComputerAction):
                self._obeyed.append((order, is_possible))
        if now >= self._next_rounds:
            self._next_rounds = now + _ROUNDS_SECONDS
            for pairing in self._club.live:
                self._check_game(pairing)
            self._check_phase()
            self._pair()
            self._clear_rooms()

    def correct_clocks(self, now: float) -> None:
        super().correct_clocks(now)
        self._grace_until = self._now + _GRACE_SECONDS
        self._told = self._reported = None
        for visitor in self._visitors.values():
            visitor.news = None

    def _check_game(self, pairing: Pairing) -> None:
        room, now = self._room(pairing.number), self._now
        if room is None:
            self._call_off(pairing)
        elif now < self._grace_until:
            return
        elif len(room.game.actions) < len(Colour):
            since = room.touched if room.game.actions else pairing.began
            if now >= since + BEGIN_SECONDS:
                self._decide(pairing.number, room.game.position.mover.other)
        elif room.clock and not room.clock.running:  # its mover has not come back
            self._change(room.with_clock_running(now))

    def _check_phase(self) -> None:
        club = self._club
        phase = club.phase(self._now)
        if phase is ClubPhase.GATHERING and 0 < club.terms.start_at <= len(club.players):
            self._club = club.started(self._now)
        elif phase is ClubPhase.FINISHING and all(game.is_practice for game in club.live):
            for pairing in club.live:
                self._call_off(pairing)
            self._club = replace(self._club, is_over=True)

    def _pair(self) -> None:
        now = self._now
        askers = (self._entrant(peer) for peer, each in self._visitors.items() if each.request)
        present = self._present() - {each.number for each in askers if each}
        for black, white in due_pairs(self._club, present, now, self._next_free()):
            self._begin(black, white)
        offered = long_waits(self._club, present, now, self._next_free(), self._offered)
        if offered != self._offered:
            self._offered, self._told = offered, None

    def _next_free(self) -> float:
        progress = {number: share_played(board.game) for number, board in self._boards().items()}
        return next_free(self._club, progress, self._now)

    def _boards(self) -> dict[int, LiveBoard]:
        rooms = ((pairing, self._room(pairing.number)) for pairing in self._club.live)
        return {game.number: LiveBoard(game, room.game, room.clock) for game, room in rooms if room}

    def _clear_rooms(self) -> None:
        """The club keeps the finished games, so a room goes once nobody is to be shown it."""
        kept = _games_on_show(self._club) | _games_on_show(self.ledger.stored)
        kept |= {
            room.round for peer in self._visitors if (room := self.ledger.rooms.get(peer.code))
        }
        for room in [room for room in self.ledger.rooms.values() if room.round not in kept]:
            self._delete(room.code)

    # After the commit

    def roll_back(self, now: float) -> Outgoing:
        self.orders.extendleft(order for order, _is_possible in reversed(self._obeyed))
        self._obeyed, self._once_stored, self._told = [], [], None
        return super().roll_back(now)

    def confirm(self, changes: Changes | None) -> Outgoing:
        for effect in self._once_stored:
            effect()
        self._orders_done += len(self._obeyed)
        self._orders_refused += sum(not is_possible for _order, is_possible in self._obeyed)
        self._obeyed, self._once_stored = [], []
        if self._club.has_chat != self._had_chat:
            self._had_chat = self._club.has_chat
            for code in self.ledger.rooms:
                self._announce_presence(code)
        outgoing = super().confirm(changes)
        standing = self._club, self._club.phase(self._now)
        if self._running >= self._next_news and standing != self._told:
            self._told, self._next_news = standing, self._running + _NEWS_SECONDS
            self._tell_everyone()
            outgoing += self._audience.take_outgoing()
        if self._running >= self._next_report:
            self._next_report = self._running + _REPORT_SECONDS
            self._tell_organiser()
        code = self._club.code  # to a client, the whole evening is one match
        return [
            (peer, structs.replace(message, code=code) if type(message) is wire.State else message)
            for peer, message in outgoing
        ]

    def _tell_everyone(self) -> None:
        club, now = self._club, self._now
        newsroom = Newsroom(club, club.phase(now), self._present(), self._offered)
        for peer, visitor in list(self._visitors.items()):
            if not peer.is_gone:
                self._tell_visitor(peer, visitor, newsroom)
        for pairing in club.live:
            for seat, number in enumerate(pairing.players):
                room = self._room(pairing.number)
                if room and club.level_of(number) and not self._audience.of(room.code).seated[seat]:
                    self._enter(Peer("computer"), Place(room, seat))

    def _tell_visitor(self, peer: Peer, visitor: ClubVisitor, newsroom: Newsroom) -> None:
        club, entrant = self._club, self._entrant(peer)
        if entrant and entrant.is_removed:
            text = "the organiser has removed you"
            return self._refuse(peer, RefusedError(ErrorCode.CLOSED, text, fatal=True))
        if visitor.has_joined and not entrant:
            text = "the relay cannot write to its disk"
            return self._refuse(peer, RefusedError(ErrorCode.STORAGE, text, fatal=True))
        room = self._room(entrant.game) if entrant else None
        seat = _SEAT_COLOURS.index(entrant.colour) if entrant else None
        old = self.ledger.rooms.get(peer.code)
        if old and not (room and (room.code, seat) == (old.code, peer.seat)):
            self._detach(peer)
            if old.is_live:
                self._audience.send(peer, wire.Error(ErrorCode.CLOSED, "called off", fatal=False))
        news = newsroom.news(visitor, entrant)
        if (news, club.ends_at) != visitor.news:
            visitor.news = news, club.ends_at
            left = milliseconds(club.seconds_left(self._now))
            self._audience.send(peer, structs.replace(news, left=left))
        if room and not peer.code:
            self._enter(peer, Place(room, seat))
        return None

    def _tell_organiser(self) -> None:
        requests = tuple(
            SeatRequest(visitor.request, visitor.asks_for)
            for visitor in self._visitors.values()
            if visitor.asks_for is not None
        )
        present = frozenset(self._present())
        overview = Overview(
            self._club,
            self._boards(),
            present,
            requests,
            self.time.is_stopped,
            self._orders_done,
            self._orders_refused,
        )
        if overview != self._reported:
            self._reported = overview
            self._report(overview._replace(now=self._now))


def _games_on_show(club: Club) -> set[int]:
    return {each.game for each in club.players} | {game.number for game in club.live}
