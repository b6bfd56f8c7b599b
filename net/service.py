"""The `Online` that the screens are given: it opens matches and lobbies."""

import secrets
import socket
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.club.terms import ClubTerms
from game.play.owners import seat_holder
from game.play.remote import Lobby, NetworkError, SeatWatch, Terms
from game.record import Record, RecordError
from game.record.players import Player
from game.rules import Game
from game.storage.clubs import SavedClub, is_running, latest_club
from game.storage.files import PARTIALS, clear_partials
from game.words.cleaning import MAX_NAME, clean_text
from game.words.i18n import _
from net.client.entry import ClientContext, EntryRequest
from net.client.held_seats import HeldSeats
from net.client.link import Link
from net.client.lobby import InvitationLobby, LanLobby, RelayLobby
from net.client.online_match import OnlineMatch
from net.client.seats import SavedSeat, held_seats, hosted_folder, new_token, read_seat, seat_path
from net.club.host import HostedClub, new_club
from net.hosting import Hosting, clear_leftovers
from net.protocol.invite import (
    DEFAULT_PORT,
    INTERNET_PORT,
    Invite,
    InviteError,
    parse_invite,
    seat_token,
)
from net.protocol.messages import Create, Join, Quick, ReclaimSeat, Watch, terms_fields
from net.protocol.tokens import token_hash
from net.reach.addresses import reachable_hosts
from net.relay.listener import PortTakenError, listen
from net.relay.store import is_in_use


class NetworkService:
    """Hosts, creates, joins and resumes matches, and knows which are open."""

    def __init__(
        self,
        context: ClientContext,
        bind: str = "",
        port: int | None = None,
        *,
        discovery: bool = True,
    ) -> None:
        """With no `port`, hosting takes the usual one, or any other if that is in use."""
        self._context = context
        self._bind = bind
        self._port = port
        self._discovery = discovery
        # Replaced, never changed: the watch's thread reads it.
        self._matches: list[OnlineMatch] = []
        self._hostings: list[Hosting] = []
        self._watch: HeldSeats | None = None

    def host(self, name: str, terms: Terms) -> OnlineMatch:
        if terms.control and terms.control.days:
            raise NetworkError(_("A game over days needs a relay that is always on."))
        terms = replace(terms, listed=terms.listed and not terms.internet)
        seat = _new_seat(name)
        request = _creation(seat, terms)
        listener = self._listen_for_new_match(INTERNET_PORT if terms.internet else DEFAULT_PORT)
        seat = replace(
            seat,
            hosted=secrets.token_hex(6),
            bind=self._bind,
            discovery=self._discovery and terms.listed,
            port=listener.getsockname()[1],
            is_on_internet=terms.internet,
        )
        hosting = self._serve(listener, seat)
        return self._open(EntryRequest(hosting.invite, request, seat), hosting)

    def create(self, relay: str, name: str, terms: Terms) -> OnlineMatch:
        seat = _new_seat(name)
        return self._open(EntryRequest(_read_relay(relay), _creation(seat, terms), seat))

    def quick_pair(self, relay: str, name: str, terms: Terms) -> OnlineMatch:
        seat = _new_seat(name)
        return self._open(EntryRequest(_read_relay(relay), Quick(**_wishes(seat, terms)), seat))

    def join(
        self, invite: str, name: str, *, watch: bool = False, only_as_guest: bool = False
    ) -> OnlineMatch:
        """A seat that is held here, or that a private link carries, is taken up again."""
        way = _read_invite(invite)
        if watch:
            return self._open(EntryRequest(way, Watch(way.code)))
        seat = replace(_new_seat(name), is_guest=True)
        token = seat_token(invite)
        for path, held in self._seats_in(way):
            if token:
                is_mine = held.secret == token
            elif held.is_club:
                is_mine = held.name == seat.name and not only_as_guest
            elif held.is_guest:  # by its own invite and name, or by the host's newer invite
                is_mine = held.name == seat.name or parse_invite(held.invite) != way
            else:
                is_mine = held.name == seat.name and not only_as_guest
            if is_mine and not self._is_hosted_elsewhere(held):
                return self._rejoin(way, path, held)
        if token:
            seat = replace(seat, token=token.hex())
        entry = EntryRequest(way, _joining(way, seat), seat, keeps_club_seat=not only_as_guest)
        return self._open(entry._replace(is_held=bool(token)))

    def ask_for_seat(self, invite: str, name: str) -> OnlineMatch:
        """Asks a match's host for the guest's seat."""
        way, seat = _read_invite(invite), replace(_new_seat(name), is_guest=True)
        return self._open(EntryRequest(way, ReclaimSeat(way.code, seat.name, seat.secret), seat))

    def resume(self, path: Path, record: Record) -> OnlineMatch | None:
        seat = read_seat(seat_path(self._context.home, path))
        return self._resume(parse_invite(seat.invite), seat, path, record) if seat else None

    def _rejoin(self, way: Invite, path: Path, seat: SavedSeat) -> OnlineMatch:
        try:
            record = self._context.store.read(path)
        except RecordError:  # the relay has the game too, and it gets a new record
            record = Record(Game.from_actions())
            seat = replace(seat, round=-1)
        return self._resume(way, seat, path, record)

    def _resume(self, way: Invite, seat: SavedSeat, path: Path, record: Record) -> OnlineMatch:
        entry = EntryRequest(way, _joining(way, seat), seat, (path, record), is_held=True)
        if not seat.hosted:
            return self._open(entry)
        port = seat.port or parse_invite(seat.invite).relay.port
        try:
            listener = self._listen(seat.bind, port)
        except PortTakenError as error:
            problem = _("This match needs port {port}, which is taken. Close what uses it.")
            if self._is_hosted_elsewhere(seat):
                problem = _("This match is open in another window. Carry on there.")
            raise NetworkError(problem.format(port=port)) from error
        seat = replace(seat, port=port)
        return self._open(entry._replace(seat=seat), self._serve(listener, seat))

    def open_club(self, terms: ClubTerms, results: Path | None = None) -> HostedClub:
        listener = self._listen_for_new_match(DEFAULT_PORT)
        port, home = listener.getsockname()[1], self._context.home
        try:
            saved = new_club(home, terms, results, self._bind, port, discovery=self._discovery)
        except NetworkError:
            listener.close()
            raise
        return HostedClub(listener, saved, self._context, self._join_own_club)

    def resume_club(self, saved: SavedClub | None = None) -> HostedClub:
        home = self._context.home
        saved = saved or latest_club(home)
        if saved is None:
            raise NetworkError(_("There is no club to continue."))
        if is_running(home, saved):
            raise NetworkError(_("This club is open in another window. Carry on there."))
        try:
            listener = self._listen(saved.bind, saved.port)
        except PortTakenError as error:
            if not saved.is_over:
                problem = _("This club needs port {port}, which is taken. Close what uses it.")
                raise NetworkError(problem.format(port=saved.port)) from error
            listener = listen(saved.bind, 0)  # its results need no particular port
        return HostedClub(listener, saved, self._context, self._join_own_club)

    def _join_own_club(self, way: Invite, name: str, token: str) -> OnlineMatch:
        for path, seat in self._seats_in(way):
            if seat.token == token:
                return self._rejoin(way, path, seat)
        seat = replace(_new_seat(name), token=token)
        return self._open(EntryRequest(way, _joining(way, seat), seat))

    def lobby(self, relay: str | None) -> Lobby:
        if relay is None:
            return LanLobby(self._context.wake, discovery=self._discovery)
        return RelayLobby(_read_relay(relay), self._context.wake)

    def look_up(self, invite: str) -> Lobby:
        return InvitationLobby(self._with_key(_read_invite(invite)), self._context.wake)

    def own_game(self, invite: str, person: Player) -> Path | None:
        """The record of that match, if this person has a seat in it."""
        for path, seat in self._seats_in(_read_invite(invite)):
            if seat.is_club:
                continue  # joining finds it
            with suppress(RecordError):
                holder = seat_holder(self._context.store.read(path), seat.name)
                if holder.id == person.id if holder.id and person.id else seat.name == person.name:
                    return path
        return None

    def rejoin(self, invite: str, path: Path) -> OnlineMatch:
        """Go back to what `own_game` has found, by an invite that may be newer than the seat's."""
        way = _read_invite(invite)
        seat = dict(self._seats_in(way)).get(path)
        if not seat:
            raise NetworkError(_("That is not possible right now."))
        return self._rejoin(way, path, seat)

    def is_private(self, invite: str) -> bool:
        return bool(seat_token(invite))

    def seat_watch(self) -> SeatWatch:
        self._watch = HeldSeats(self._context, self._open_games, self._clear_leftovers)
        return self._watch

    def retry_saving(self) -> bool:
        """A match that was left is kept until its seat is on the disk."""
        unsaved = [each for each in self._matches if not each.save_seat()]
        self._matches = [each for each in self._matches if each in unsaved or not each.is_closed]
        return not unsaved

    def has_code(self, invite: str) -> bool:
        return bool(_read_invite(invite).code)

    def _open(self, entry: EntryRequest, hosting: Hosting | None = None) -> OnlineMatch:
        if hosting:  # this program holds that port, so whatever answers there is its relay
            link = Link(hosting.own_way, self._context.wake, keeps_key=True)
        else:
            held = token_hash(entry.seat.secret) if entry.seat and entry.is_held else None
            link = Link(self._with_key(entry.invite), self._context.wake, held, keeps_key=True)
        match = OnlineMatch(self._context, link, entry, hosting)
        self._matches = [match, *self._matches]
        if self._watch:
            self._watch.forget(match.path)
        return match

    def _open_games(self) -> list[Path]:
        return [match.path for match in self._matches if not match.is_closed]

    def _seats_in(self, way: Invite) -> Iterator[tuple[Path, SavedSeat]]:
        """Those held here in the match that an invite names, by whichever of its addresses."""
        seats = held_seats(self._context.home, self._context.store.folder)
        return ((path, seat) for path, seat in seats if seat.is_reached_by(way))

    def _with_key(self, way: Invite) -> Invite:
        """Where a seat is held, not even its match's code goes to a relay with another key."""
        for _path, seat in self._seats_in(way):
            way = seat.with_key(way)
        return way

    def _is_hosted_elsewhere(self, seat: SavedSeat) -> bool:
        return bool(seat.hosted) and is_in_use(hosted_folder(self._context.home, seat))

    def _listen_for_new_match(self, usual_port: int) -> socket.socket:
        if self._port is not None:
            return self._listen(self._bind, self._port)
        try:
            return listen(self._bind, usual_port)
        except PortTakenError:
            return listen(self._bind, 0)

    def _listen(self, bind: str, port: int) -> socket.socket:
        """Opens the port. A finished match that only waits for its guest gives it up."""
        for hosting in self._hostings:
            if hosting.is_lingering and hosting.port == port:
                hosting.stop()
        return listen(bind, port)

    def _serve(self, listener: socket.socket, seat: SavedSeat) -> Hosting:
        seat = replace(seat, discovery=seat.discovery and self._discovery)
        hosting = Hosting(listener, seat, self._context)
        self._hostings = [hosting, *(other for other in self._hostings if other.is_lingering)]
        return hosting

    def _clear_leftovers(self) -> None:
        home = self._context.home
        clear_partials(home.rglob(PARTIALS))
        if any(home.glob("seats/*")) or any(home.glob("hosted/*")):
            clear_leftovers(home, self._context.store.folder)


def _read_invite(text: str) -> Invite:
    """A relay that listens everywhere names no address, so this machine's own is put in."""
    try:
        way = parse_invite(text)
        seat_token(text)
    except InviteError as error:
        raise NetworkError(str(error)) from error
    host = reachable_hosts(way.relay.host)[0]
    return way._replace(relay=way.relay._replace(host=host))


def _read_relay(text: str) -> Invite:
    return _read_invite(text)._replace(code="")


def _new_seat(name: str) -> SavedSeat:
    return SavedSeat(name=clean_text(name, MAX_NAME), token=new_token())


def _joining(way: Invite, seat: SavedSeat) -> Join:
    return Join(way.code, seat.name, seat.secret)


def _creation(seat: SavedSeat, terms: Terms) -> Create:
    return Create(colour=terms.colour, listed=terms.listed, **_wishes(seat, terms))


def _wishes(seat: SavedSeat, terms: Terms) -> dict[str, Any]:
    if terms.start.set_up:
        raise NetworkError(_("An online game starts from the empty board."))
    return {
        "name": seat.name,
        "token": seat.secret,
        "even": terms.is_even,
        "outlook": terms.outlook,
        **terms_fields(terms.start, terms.control),
    }
