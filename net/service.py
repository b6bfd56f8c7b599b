"""The `Network` that the screens are given: it opens matches and lobbies."""

import secrets
import socket
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.play.remote import Lobby, NetworkError, SeatWatch, Terms
from game.record import Record, RecordError, read_record
from game.storage.document import peek
from game.words.cleaning import MAX_NAME, clean_text
from game.words.i18n import _
from net.client.held_seats import HeldSeats
from net.client.lobby import LanLobby, RelayLobby
from net.client.online_match import OnlineMatch, Route, Surroundings
from net.client.seats import SavedSeat, hosted_folder, new_token, seat_path
from net.protocol.invite import DEFAULT_PORT, Address, parse_invite
from net.protocol.wire import Message, pack_control
from net.relay.listener import PortTakenError, listen, own_host, reachable_hosts
from net.relay.process import HostedRelay


def _new_seat(name: str) -> SavedSeat:
    return SavedSeat(name=clean_text(name, MAX_NAME), token=new_token())


def _request(kind: str, seat: SavedSeat, terms: Terms) -> Message:
    request = {"t": kind, **seat.credentials(), "side": terms.start.side}
    request["control"] = pack_control(terms.control)
    return request | (
        {"colour": terms.colour.value, "listed": terms.listed} if kind == "create" else {}
    )


def _route(invite: str) -> Route:
    relay = parse_invite(invite).relay
    return Route(relay, relay)


class NetworkService:
    def __init__(
        self,
        around: Surroundings,
        bind: str = "",
        port: int | None = None,
        *,
        discovery: bool = True,
    ) -> None:
        """With no `port`, hosting takes the usual one, or any other if that is in use."""
        self._around, self._bind, self._port, self._discovery = around, bind, port, discovery

    def host(self, name: str, terms: Terms) -> OnlineMatch:
        try:
            listener = listen(self._bind, DEFAULT_PORT if self._port is None else self._port)
        except PortTakenError:
            if self._port is not None:
                raise
            listener = listen(self._bind, 0)
        discovery = self._discovery and terms.listed
        seat = replace(
            _new_seat(name), hosted=secrets.token_hex(6), bind=self._bind, discovery=discovery
        )
        return OnlineMatch(
            self._around, self._serve(listener, seat), _request("create", seat, terms), seat
        )

    def create(self, relay: str, name: str, terms: Terms) -> OnlineMatch:
        seat = _new_seat(name)
        return OnlineMatch(self._around, _route(relay), _request("create", seat, terms), seat)

    def quick_pair(self, relay: str, name: str, terms: Terms) -> OnlineMatch:
        seat = _new_seat(name)
        return OnlineMatch(self._around, _route(relay), _request("quick", seat, terms), seat)

    def join(self, invite: str, name: str, *, watch: bool = False) -> OnlineMatch:
        code, seat = (
            parse_invite(invite).code,
            None if watch else replace(_new_seat(name), is_guest=True),
        )
        if seat and (resumed := self._held(invite, seat.name)):
            return resumed
        request = {"t": "join", **seat.credentials()} if seat else {"t": "watch"}
        return OnlineMatch(self._around, _route(invite), {**request, "code": code}, seat)

    def resume(self, path: Path, record: Record) -> OnlineMatch | None:
        seat = peek(seat_path(self._around.home, path), SavedSeat())
        if not seat.token:
            return None
        relay, code = parse_invite(seat.invite)
        route = Route(relay, relay)
        if seat.hosted:
            try:
                route = self._serve(listen(seat.bind, relay.port), seat)
            except PortTakenError as error:
                problem = _("This match needs port {port}, which is taken. Close what uses it.")
                raise NetworkError(problem.format(port=relay.port)) from error
        request = {"t": "join", "code": code, **seat.credentials()}
        return OnlineMatch(self._around, route, request, seat, (path, record))

    def lobby(self, relay: str | None) -> Lobby:
        if relay is None:
            return LanLobby(self._around.wake, discovery=self._discovery)
        return RelayLobby(parse_invite(relay).relay, self._around.wake)

    def seat_watch(self) -> SeatWatch:
        return HeldSeats()

    def has_code(self, invite: str) -> bool:
        return bool(parse_invite(invite).code)

    def _serve(self, listener: socket.socket, seat: SavedSeat) -> Route:
        port, folder = listener.getsockname()[1], hosted_folder(self._around.home, seat)
        hosted = HostedRelay(listener, folder, discovery=seat.discovery and self._discovery)
        return Route(
            Address(own_host(listener), port), Address(reachable_hosts(listener)[0], port), hosted
        )

    def _held(self, invite: str, name: str) -> OnlineMatch | None:
        """A guest who uses the same invite and name again gets the same seat back."""
        wanted = str(parse_invite(invite))
        for file in (self._around.home / "seats").glob("*.json"):
            seat, path = peek(file, SavedSeat()), self._around.store.folder / f"{file.stem}.myc"
            if seat.is_guest and (seat.invite, seat.name) == (wanted, name):
                with suppress(RecordError):
                    return self.resume(path, read_record(path))
        return None
