"""What a club's visitors are told, and the room that each is put in.

Peers are moved only once the club is on disk, by comparing where they are with where it has them.
"""

from collections.abc import Collection, Mapping

from msgspec import structs

from game.club.state import Club, Entrant
from game.club.view import TOP_ROWS, ClubPhase, LastGame, Membership
from game.words.cleaning import looks_alike
from net.club.door import ClubDoor, Visitor
from net.club.games import ClubGames
from net.club.ledger import SEAT_COLOURS, ClubLedger
from net.protocol.errors import ErrorCode
from net.protocol.messages import ClubNews, Error, terms_fields
from net.relay.attendance import Peer
from net.relay.reception import Place
from net.relay.room import RefusedError, milliseconds
from net.relay.rooms import Rooms

_NEWS_SECONDS = 0.2  # at least, between two rounds of `club` messages, which go to everyone


class Announcer:
    def __init__(self, rooms: Rooms, ledger: ClubLedger, door: ClubDoor) -> None:
        self._rooms = rooms
        self._ledger = ledger
        self._door = door
        self._next = rooms.running
        self._told: object = None  # all that the last round depended on
        self._had_chat = ledger.club.has_chat

    def forget_told(self) -> None:
        self._told = None
        for visitor in self._door.visitors.values():
            visitor.news = None

    def announce(self, games: ClubGames) -> None:
        rooms, door, club = self._rooms, self._door, self._ledger.club
        if club.has_chat != self._had_chat:
            self._had_chat = club.has_chat
            for code in self._ledger.rooms:
                rooms.announce_presence(code)
        if rooms.running < self._next:
            return
        phase, due = club.phase(rooms.now), games.first_stones_due()
        facts = club, phase, door.changes, games.may_practise, due
        if facts == self._told:
            return
        self._told, self._next = facts, rooms.running + _NEWS_SECONDS
        edition = _Edition(club, phase, door, games.may_practise)
        for peer, visitor in list(door.visitors.items()):
            if not peer.is_gone:
                self._tell(peer, visitor, edition, due)

    def _tell(
        self, peer: Peer, visitor: Visitor, edition: "_Edition", due: Mapping[int, float]
    ) -> None:
        rooms, club, entrant = self._rooms, self._ledger.club, self._door.entrant(peer)
        if entrant and entrant.is_removed:
            text = "the organiser has removed you"
            return rooms.refuse(peer, RefusedError(ErrorCode.CLOSED, text, fatal=True))
        if visitor.has_joined and not entrant:
            text = "the relay cannot write to its disk"
            return rooms.refuse(peer, RefusedError(ErrorCode.STORAGE, text, fatal=True))
        room = self._ledger.room_of(entrant.game) if entrant else None
        seat = SEAT_COLOURS.index(entrant.colour) if entrant else None
        old = self._ledger.rooms.get(peer.code)
        if old and not (room and (room.code, seat) == (old.code, peer.seat)):
            rooms.detach(peer)
            if old.is_live:
                rooms.audience.send(peer, Error(ErrorCode.CLOSED, "called off", fatal=False))
        news = edition.news(visitor, entrant)
        begin_by = due.get(entrant.number) if entrant else None
        if (news, club.ends_at, begin_by) != visitor.news:
            visitor.news = news, club.ends_at, begin_by
            left = milliseconds(club.seconds_left(rooms.now))
            begin_in = None if begin_by is None else milliseconds(begin_by - rooms.now)
            rooms.audience.send(peer, structs.replace(news, left=left, begin_in=begin_in))
        if room and not peer.code:
            rooms.enter(peer, Place(room, seat))
        return None


class _Edition:
    """Works out once what all the messages share. None has the time left, which always changes."""

    def __init__(
        self, club: Club, phase: ClubPhase, door: ClubDoor, offered: Collection[int]
    ) -> None:
        self._club = club
        self._phase = phase
        self._offered = offered
        self._passed_over = door.passed_over
        self._people = tuple(each.name for each in club.players if not each.level)
        present = door.present()
        self._rows = club.standings
        self._top = tuple(self._rows.values())[:TOP_ROWS]
        self._live = {game.number: game for game in club.live}
        self._away = tuple(each.name for each in club.players if each.number not in present)
        self._last: dict[int, LastGame] = {}
        for game in club.finished:
            for number in game.pairing.players:
                has_won = game.scored_winner is game.pairing.colour_of(number)
                decided = LastGame.WON if has_won else LastGame.LOST
                self._last[number] = decided if game.scored_winner else LastGame.DRAWN

    def news(self, visitor: Visitor, entrant: Entrant | None) -> ClubNews:
        club = self._club
        is_new = entrant is None or entrant.number not in self._last
        return ClubNews(
            code=club.code,
            name=club.terms.name,
            phase=self._phase,
            players=len(self._rows),
            open=club.is_open and club.has_room and not visitor.is_turned_away,
            chat=club.has_chat,
            top=self._top,
            you=self._membership(entrant) if entrant else None,
            away=self._away if is_new and not club.is_over else (),
            seats=self._seats(visitor, entrant) if is_new and not club.is_over else (),
            asking=visitor.request.number if visitor.request else 0,
            seat_gone=visitor.is_seat_gone,
            declined=visitor.was_declined,
            **terms_fields(club.terms.start, club.terms.control),
        )

    def _seats(self, visitor: Visitor, entrant: Entrant | None) -> tuple[str, ...]:
        """Whoever has joined is offered only the likely ones, or all would get the whole list."""
        if not entrant:
            return self._people
        is_renamed = visitor.name != entrant.name
        namesakes = (n for n in self._people if is_renamed and looks_alike(n, visitor.name))
        return tuple(n for n in dict.fromkeys((*namesakes, *self._away)) if n != entrant.name)

    def _membership(self, entrant: Entrant) -> Membership:
        live = self._live.get(entrant.game)
        is_void = entrant.was_called_off or entrant.was_too_early
        return Membership(
            row=self._rows[entrant.number],
            game=entrant.game,
            playing=live is not None,
            practice=entrant.is_practising,
            on_break=entrant.is_on_break,
            missed=entrant.has_missed,
            may_practise=entrant.number in self._offered and live is None,
            last=LastGame.CALLED_OFF if is_void else self._last.get(entrant.number),
            too_early=entrant.was_too_early,
            gave_up=entrant.has_given_up,
            slept=entrant.number in self._passed_over,
            renamed=entrant.was_renamed,
            name_fixed=entrant.is_name_fixed,
            corrected=entrant.was_corrected,
        )
