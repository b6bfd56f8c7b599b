"""A peer that is sent scenes: what it has been told, and the messages that its choices mean."""

from collections.abc import Mapping

from game.club.view import ClubView
from game.record.players import Player, shown_names
from game.rules import Colour, Game, action_name
from game.rules.cells import Action
from game.rules.clock import Clock
from game.rules.offer import Offer, OfferKind
from game.rules.series import Series
from net.protocol import messages as wire
from net.protocol.readings import club_view
from net.relay.room import Room


class GuestSeat:
    """The `RemoteTable` and the club's `Member` of a peer. Its commands only fill `requests`."""

    def __init__(self) -> None:
        self.requests: list[wire.Message] = []
        self.view: ClubView
        self.code = ""
        self.players: Mapping[Colour, Player] = {}
        self.draw_from = self.seat_request = 0
        self.has_lapsed = False
        self.seats: tuple[Colour, ...] = ()
        self.present: tuple[Colour, ...] = tuple(Colour)
        self.spectators = 0
        self.learning: tuple[str, int] | None = None
        self.claim_at: float | None = None
        self.may_type = False
        self.seen_at = (0, 0)  # the epoch and the ply at which the peer made its choice

    @property
    def names(self) -> Mapping[Colour, str]:
        return shown_names(self.players)

    def hear(self, message: wire.Message, now: float) -> None:
        match message:
            case wire.State():
                given = {Colour.BLACK: message.black, Colour.WHITE: message.white}
                self.players = {c: Player("…" if n is None else n) for c, n in given.items()}
                self.code, self.draw_from = message.code, message.draw_from
                self.has_lapsed = message.lapsed
                self.seats = (message.you,) if message.you else ()
            case wire.Presence(present, spectators, claim_in, phrases_only, asking, learning):
                self.learning = learning
                self.present, self.spectators = tuple(present), spectators
                self.claim_at = None if claim_in is None else now + claim_in / 1000
                self.may_type, self.seat_request = not phrases_only, asking
            case wire.ClubNews():
                self.view = club_view(message, now)

    def look_at(self, room: Room) -> None:
        self.game: Game = room.game
        self.series: Series = room.series
        self.clock: Clock | None = room.clock
        self.offer: Offer | None = room.offer
        self.has_started = room.is_started
        self.is_my_turn = room.is_live and room.game.position.mover in self.seats
        self._round = room.round

    def play(self, action: Action, now: float) -> None:
        self.requests.append(wire.Act(action_name(action), *self.seen_at))

    def resign(self, now: float) -> None:
        self.requests.append(wire.Resign(self._round))

    def propose(self, kind: OfferKind, now: float) -> None:
        self.requests.append(wire.Propose(kind, *self.seen_at))

    def answer(self, now: float, *, accept: bool) -> None:
        if self.offer:
            self.requests.append(wire.Answer(self.offer.kind, accept, *self.seen_at))

    def claim(self) -> None:
        self.requests.append(wire.Claim())

    def call_off(self) -> None:
        self.requests.append(wire.Leave())

    def take_break(self, *, on: bool) -> None:
        self.requests.append(wire.TakeBreak(on))

    def practise(self) -> None:
        self.requests.append(wire.Practise())

    def rename(self, name: str) -> None:
        self.requests.append(wire.Rename(name))

    def cancel_request(self) -> None:
        self.requests.append(wire.CancelRequest())

    def grant_seat(self, request: int, *, accept: bool) -> None:
        self.requests.append(wire.Grant(request, accept))
