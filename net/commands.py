"""`host`, `join`, `relay`, `bot` and `club`. The network's modules load only when one is used."""

import argparse
import ipaddress
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from game.club.state import MAX_MINUTES, MAX_PLAYERS
from game.club.terms import ClubTerms
from game.club.wording import next_text, place_text
from game.commands.arguments import (
    CommandError,
    add_clock,
    add_command,
    add_level,
    add_start,
    chosen_start,
    require,
    seconds,
    warn,
)
from game.commands.window import open_window
from game.levels import level_at
from game.play.remote import LinkPhase, NetworkError, Terms
from game.record import format_record
from game.rules.cells import DEFAULT_SIDE, SIDES
from game.storage.files import home_folder, save_failure_text, write_atomically
from game.storage.games import GameStore
from game.storage.settings import parse_site, site_in
from game.words.cleaning import MAX_NAME, clean_text
from net.factory import close_left_ports, network_factory
from net.protocol.invite import DEFAULT_PORT, Address, InviteError, parse_invite, seat_token
from net.relay.limits import Limits

if TYPE_CHECKING:
    import ssl

    from game.commands.arguments import Commands
    from game.ui.app import App

_NOTABLE_SHARE = 0.9  # of the connections asked for: a lower cap is worth a warning


def _number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 10 and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"give a number from {low} to {high}, not {text!r}")
        return int(text)

    return parse


def _site(text: str) -> str:
    try:
        return parse_site(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _name(text: str) -> str:
    if len(name := clean_text(text, MAX_NAME + 1)) > MAX_NAME:
        raise argparse.ArgumentTypeError(f"a name has at most {MAX_NAME} characters")
    return name


def _invite(text: str) -> str:
    """It stays text, since a private link says more than an `Invite`."""
    try:
        parse_invite(text)
        seat_token(text)
    except InviteError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return text


def _minutes(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= MAX_MINUTES:
            return float(text)
    raise argparse.ArgumentTypeError(f"give minutes above 0, up to {MAX_MINUTES}, not {text!r}")


def register(commands: "Commands") -> None:
    host = add_command(commands, "host", _host, "start a relay, and wait for a guest in the window")
    join = add_command(commands, "join", _join, "join a match, or list those on the local network")
    relay = add_command(commands, "relay", _relay, "run the server alone")
    bot = add_command(commands, "bot", _bot, "let the computer play one online match")
    club = add_command(commands, "club", _club, "run a tournament for a whole group, in the window")
    club.add_argument(
        "--size", type=int, choices=SIDES, help=f"cells along a side ({DEFAULT_SIDE})"
    )
    add_clock(club, f"MIN+SEC, for each player in each game ({ClubTerms.control})")
    length = f"how long players are paired for ({ClubTerms.seconds / 60:g})"
    club.add_argument("--minutes", type=_minutes, metavar="M", help=length)
    club.add_argument(
        "--start-at", type=_number(1, MAX_PLAYERS), metavar="N", help="start once N have joined"
    )
    club.add_argument("--save", type=Path, metavar="DIR", help="for the records and standings.csv")
    club.add_argument("--resume", action="store_true", help="go on with the last one, as it was")
    join.add_argument("invite", nargs="?", type=_invite, metavar="INVITE", help="or a link")
    join.add_argument("--watch", action="store_true", help="as a spectator")
    bot.add_argument("target", type=_invite, metavar="TARGET", help="an invite, link or HOST:PORT")
    bot.add_argument("--delay", type=seconds, default=0.0, metavar="S", help="before each turn")
    bot.add_argument("--save", type=Path, metavar="FILE", help="also write the record here")
    add_level(bot)
    for parser in (host, join, bot, club):
        parser.add_argument("--name", type=_name, default="", metavar="N", help="shown to others")
    for parser in (host, bot):
        add_start(parser)
        add_clock(parser)
    for parser in (host, relay, club):
        parser.add_argument("--bind", default="", metavar="ADDR", help="listen here (everywhere)")
        parser.add_argument(
            "--port",
            type=_number(0, 65535),
            metavar="P",
            help="29191, or 29192 to host for the internet; 0 picks one",
        )
    for parser in (host, relay):
        parser.add_argument(
            "--internet", action="store_true", help="ask the router to let players in from outside"
        )
    for parser in (host, join, relay, club):
        parser.add_argument(
            "--no-discovery", dest="discovery", action="store_false", help="use no mDNS"
        )
    relay.add_argument("--data", type=Path, metavar="DIR", help="the database's folder")
    relay.add_argument(
        "--no-engine",
        dest="has_engine",
        action="store_false",
        help="offer guests no computer, puzzles or review",
    )
    relay.add_argument("--site", type=_site, metavar="URL", help="where guests can play at home")
    relay.add_argument(
        "--proxy",
        action="append",
        default=[],
        type=ipaddress.ip_address,
        metavar="ADDR",
        help="a web proxy, whose X-Forwarded-For is then believed",
    )
    relay.add_argument(
        "--host-name",
        action="append",
        default=[],
        type=str.lower,
        metavar="NAME",
        help="a name by which browsers, or a proxy, reach it",
    )
    relay.add_argument("--tls-cert", type=Path, metavar="F", help="certificate chain, as PEM")
    relay.add_argument("--tls-key", type=Path, metavar="F", help="private key, as PEM")
    for flag, default in (
        ("--max-connections", Limits.connections),
        ("--max-per-address", Limits.connections_per_address),
        ("--max-rooms", Limits.rooms),
    ):
        relay.add_argument(
            flag, type=_number(1, 10**6), default=default, metavar="N", help=f"({default})"
        )


def print_invite(invite: str) -> None:
    print(f"invite: {invite}\nlink: {parse_invite(invite).link}", flush=True)


def _host(args: argparse.Namespace) -> None:
    if args.clock and args.clock.days:
        raise CommandError("a clock in days needs a standalone relay: see `relay` and `bot`", 2)
    terms = Terms(start=chosen_start(args), control=args.clock, internet=args.internet)

    def begin(app: "App") -> None:
        from game.ui.screens.friend.ways import own_name

        def announce(invite: str) -> None:
            if match.reach_problem:
                warn(match.reach_problem)
            print_invite(invite)

        name = args.name or own_name(app.services)
        try:
            match = app.services.network.host(name, terms)
        except NetworkError as error:
            raise CommandError(str(error)) from error
        app.routes.enter_remote(match, announce)

    open_window(network_factory(args.bind, args.port, discovery=args.discovery), begin)


def _club(args: argparse.Namespace) -> None:
    if args.clock and args.clock.days:
        raise CommandError("a club's clock is MIN+SEC, and not days", 2)
    given = (args.name, args.size, args.clock, args.minutes, args.start_at, args.save)
    if args.resume and any(given):
        warn("--resume keeps the options that the club began with")
    terms = ClubTerms(
        args.name,
        args.size or DEFAULT_SIDE,
        args.clock or ClubTerms.control,
        60 * args.minutes if args.minutes else ClubTerms.seconds,
        args.start_at or 0,
    )

    def begin(app: "App") -> None:
        network = app.services.network
        try:
            running = network.resume_club() if args.resume else network.open_club(terms, args.save)
        except NetworkError as error:
            raise CommandError(str(error)) from error
        app.routes.run_club(running, lambda: print_invite(running.invite))

    open_window(network_factory(args.bind, args.port, discovery=args.discovery), begin)


def _join(args: argparse.Namespace) -> None:
    def begin(app: "App") -> None:
        app.routes.join(args.invite or "", args.name, watch=args.watch)

    open_window(network_factory(discovery=args.discovery), begin)


def _tls_context(certificate: Path | None, key: Path | None) -> "ssl.SSLContext | None":
    import ssl

    if not certificate and not key:
        return None
    if not certificate or not key:
        raise CommandError("--tls-cert and --tls-key go together", 2)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise CommandError(f"cannot load {certificate} with {key}: {error.strerror}", 2) from error
    return context


def _page(bound: Address, args: argparse.Namespace, tls: "ssl.SSLContext | None") -> str:
    """Where other devices find it: with TLS, at a name or an address that its certificate has."""
    from net.reach.addresses import reachable_hosts
    from net.reach.certificate import certified_hosts

    hosts = [*args.host_name, *reachable_hosts(bound.host)]
    if tls and (certified := certified_hosts(tls, args.tls_cert)) and not args.host_name:
        hosts = [host for host in hosts if host in certified] or certified
    return Address(hosts[0], bound.port, bool(tls)).page


def _relay(args: argparse.Namespace) -> None:
    import logging

    from net.relay.acceptor import connection_capacity
    from net.relay.key import own_fingerprint
    from net.relay.ledger import StoreError
    from net.relay.listener import listen
    from net.relay.options import RelayOptions
    from net.relay.process import Controls, run_relay

    def on_ready(_controls: Controls) -> None:
        print(f"listening on {address}\npage: {_page(address, args, tls)}", flush=True)
        if not tls:
            logging.getLogger(__name__).info("its key is %s", own_fingerprint(folder))
        if (capacity := connection_capacity()) < _NOTABLE_SHARE * limits.connections:
            warn(f"this system lets the relay hold {capacity} connections")
        if args.internet:
            opened.enter_context(_forward_port(address))

    require("cryptography")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", stream=sys.stderr)
    close_left_ports()
    tls = _tls_context(args.tls_cert, args.tls_key)
    limits = Limits(args.max_connections, args.max_per_address, args.max_rooms)
    folder = args.data or home_folder() / "relay"
    setup = RelayOptions(
        folder,
        args.discovery,
        limits,
        tls,
        names=tuple(args.host_name),
        proxies=tuple(map(str, args.proxy)),
        has_engine=args.has_engine,
        site=args.site or site_in(home_folder()),
    )
    try:
        listener = listen(args.bind, DEFAULT_PORT if args.port is None else args.port)
        address = Address(*listener.getsockname()[:2])
        with ExitStack() as opened:
            run_relay(listener, setup, on_ready)
    except (NetworkError, StoreError) as error:
        raise CommandError(str(error)) from error


@contextmanager
def _forward_port(inside: Address) -> Iterator[None]:
    """Say where the relay can be reached, from outside if possible, and again if that changes."""
    from net.reach.addresses import reachable_hosts
    from net.reach.forwarder import PortForwarder

    def report() -> None:
        is_made.wait()
        opening = forwarder.wait()
        if opening.reason:
            warn(opening.reason)
        at_home = Address(reachable_hosts(inside.host)[0], inside.port)
        for address in opening.addresses or [at_home]:
            print(f"reachable at {address}", flush=True)

    is_made = threading.Event()
    forwarder = PortForwarder(inside.host, inside.port, report)
    is_made.set()
    with closing(forwarder):
        yield


def _bot(args: argparse.Namespace) -> None:
    from net.client.bot import Bot
    from net.client.entry import ClientContext
    from net.service import NetworkService

    if args.save and (args.save.is_dir() or not args.save.absolute().parent.is_dir()):
        raise CommandError(f"--save needs a file in a folder that exists, not {args.save}", 2)
    home = home_folder()
    woken = threading.Event()
    name = args.name or f"Bot (level {args.level})"
    store = GameStore(home, warn)
    network = NetworkService(ClientContext(home, store, woken.set, warn))
    is_guest = network.has_code(args.target)
    if is_guest:
        match = network.join(args.target, name, only_as_guest=True)
    else:
        terms = Terms(start=chosen_start(args), control=args.clock)
        match = network.create(args.target, name, terms)

    def announce(invite: str) -> None:
        if not is_guest:
            print_invite(str(parse_invite(invite)._replace(key=parse_invite(args.target).key)))

    bot = Bot(match, level_at(args.level), args.delay, warn)
    try:
        bot.play_to_the_end(woken, announce)
    except NetworkError as error:
        raise CommandError(str(error)) from error
    finally:
        if match.phase is LinkPhase.WAITING:
            match.abandon()
        match.close(time.monotonic())
    try:
        if args.save and bot.match.has_started:
            write_atomically(args.save, format_record(bot.match.record))
    except OSError as error:
        raise CommandError(save_failure_text(args.save, error)) from error
    if not (args.save or store.flush()):
        raise CommandError(store.unsaved_text())
    if club := match.club and match.club.view:
        print(f"result: {place_text(club.you.row, club.players) if club.you else next_text(club)}")
    else:
        print(f"result: {match.game.result}")
