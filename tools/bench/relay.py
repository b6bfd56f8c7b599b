"""Load on the relay, beside a bare asyncio and msgpack forwarder. All traffic is on loopback.

Each match plays a recorded random game with a running clock. A turn's two stones go out together.
Programs speak TLS, but not to the forwarder.

--restart kills the relay and starts it again, and every player comes back as the program does.
--against runs another checkout's relay beside this one.
--sleeping compares a relay that keeps that many games by days with an empty one.
--browsers makes each match's guest a WebSocket that asks for scenes, as the page does.
"""

import argparse
import asyncio
import gc
import multiprocessing
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple, cast

import msgpack
import msgspec
import psutil
from wsproto import ConnectionType, WSConnection, events

from game import ASSETS
from game.rules import PASS, Game, action_name
from game.rules.clock import Clock, TimeControl
from net.client.dialling import CONNECT_SECONDS, WELCOME_SECONDS
from net.client.link import retry_pauses
from net.protocol.invite import new_code
from net.protocol.messages import VERSION, Ability
from net.protocol.tls import TlsStream, marked_context
from net.relay.acceptor import allow_many_sockets
from net.relay.ledger import Changes, DirectoryEntry
from net.relay.listener import listen
from net.relay.room import Room, Seat
from net.relay.store import open_store

TURN_SECONDS = 5.0
PING_SECONDS = 3.0
ROOT = ASSETS.parent
STARTS = 7
RESTART_SECONDS = 120  # after which the benchmark gives up
CLIENT_CONTEXT = marked_context(is_server=False)
Message = dict[str, Any]  # unchecked, so that the load costs little to make
Script = list[tuple[int, list[tuple[int, str]]]]  # for each turn: its seat, and its plies and cells


class Figures(NamedTuple):
    rate: float  # actions in a CPU second, flat out
    middle: float  # the median delay, in ms
    slow: float  # the 99th percentile
    megabytes: float


def framed(message: Message) -> bytes:
    body: bytes = msgpack.packb(message)
    return len(body).to_bytes(4, "big") + body


class Framed(asyncio.Protocol):
    """One end of a plain link."""

    abilities: tuple[str, ...] = ()

    def __init__(self, on_message: Callable[["Framed", Message], object]) -> None:
        self._buffer, self._on_message = b"", on_message
        self.partner: Framed | None = None
        self.is_lost = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_lost.set()

    async def greet(self) -> None:
        self.send({"t": "hello", "version": VERSION, "abilities": self.abilities})

    def data_received(self, data: bytes) -> None:
        data = self._buffer + data
        while len(data) >= (end := 4 + int.from_bytes(data[:4], "big")):
            self._on_message(self, msgpack.unpackb(data[4:end]))
            data = data[end:]
        self._buffer = data

    def send(self, message: Message) -> None:
        self.transport.write(framed(message))


class Encrypted(Framed):
    """A program's end of a link."""

    def __init__(self, on_message: Callable[[Framed, Message], object]) -> None:
        """It makes its greeting now, as one process must not hold up thousands of players."""
        super().__init__(on_message)
        self.is_used = False  # its greeting has been answered
        self._is_open = asyncio.Event()
        self._tls = TlsStream(CLIENT_CONTEXT)
        self._tls.decrypt(b"")
        self._greeting = self._tls.take_output()

    async def greet(self) -> None:
        self.transport.write(self._greeting)
        await self._is_open.wait()
        await super().greet()

    def data_received(self, data: bytes) -> None:
        self.is_used = True
        plain = self._tls.decrypt(data)
        if self._tls.is_open:
            self._is_open.set()
        else:
            self.transport.write(self._tls.take_output())
        super().data_received(plain)

    def send(self, message: Message) -> None:
        self._tls.encrypt(framed(message))
        self.transport.write(self._tls.take_output())


class Socketed(Framed):
    """A browser's end of a link."""

    abilities = tuple(each for each in Ability if each is not Ability.ROLL_CALL)

    async def greet(self) -> None:
        self._socket = WSConnection(ConnectionType.CLIENT)
        self._text = ""
        self._is_open = asyncio.Event()
        self.transport.write(self._socket.send(events.Request("localhost", "/socket")))
        await self._is_open.wait()
        await super().greet()
        self.send({"t": "reader", "language": "fr"})

    def data_received(self, data: bytes) -> None:
        self._socket.receive_data(data)
        for event in self._socket.events():
            if isinstance(event, events.TextMessage):
                self._text += event.data
                if event.message_finished:
                    text, self._text = self._text, ""
                    self._on_message(self, msgspec.json.decode(text))
            elif isinstance(event, events.Ping):
                self.transport.write(self._socket.send(event.response()))
            elif isinstance(event, events.AcceptConnection):
                self._is_open.set()
            else:
                raise SystemExit(f"the relay ended a socket: {event}")

    def send(self, message: Message) -> None:
        text = msgspec.json.encode(message).decode()
        self.transport.write(self._socket.send(events.TextMessage(text)))


async def open_link(seat: Framed, port: int, source: str) -> None:
    loop = asyncio.get_running_loop()
    await loop.create_connection(lambda: seat, "127.0.0.1", port, local_addr=(source, 0))


async def connect(seat: Framed, port: int, source: str = "127.0.0.1") -> None:
    await open_link(seat, port, source)
    await seat.greet()


def forward(listener: Any) -> None:
    """Pairs connections, and passes each action on. It checks nothing and stores nothing."""
    hosts: list[Framed] = []

    def on_message(peer: Framed, message: Message) -> None:
        if message["t"] == "create":
            peer.send({"t": "state", "code": str(len(hosts))})
            hosts.append(peer)
        elif message["t"] == "join":
            peer.partner = hosts[int(message["code"])]
            peer.partner.partner = peer
            peer.send({"t": "state", "code": message["code"]})
        elif message["t"] == "act" and peer.partner:
            peer.partner.send({**message, "t": "acted"})
        elif message["t"] == "ping":
            peer.send({**message, "t": "pong"})

    async def serve() -> None:
        loop = asyncio.get_running_loop()
        await (await loop.create_server(lambda: Framed(on_message), sock=listener)).serve_forever()

    asyncio.run(serve())


def random_game(random: Random) -> Game:
    game = Game.from_actions()
    while cells := [a for a in game.position.legal_actions if a != PASS]:
        game = game.play(random.choice(cells))
    return game


def make_script(random: Random) -> Script:
    turns = random_game(random).turns()[:-1]
    return [
        (i % 2, list(enumerate(map(action_name, t.actions), t.start))) for i, t in enumerate(turns)
    ]


class PlayerPair:
    """Both players of one match."""

    def __init__(self, script: Script, delays: list[float]) -> None:
        self._script, self._delays = iter(script), delays
        self._seats: list[Framed] = []
        self._tokens = [secrets.token_bytes(32) for _seat in range(2)]
        self._sent: dict[int, tuple[Framed, float]] = {}
        self._code: asyncio.Future[str] = asyncio.Future()
        self.is_done = False
        self.is_hurried = False  # the next turn goes as soon as the last has arrived

    async def open(self, port: int, number: int, guest: type[Framed]) -> None:
        terms = {
            "side": 6,
            "control": {"seconds": 600, "increment": 5},
            "colour": "black",
            "listed": False,
        }
        # Many loopback addresses, to keep within the limits for each.
        self._source = f"127.1.{number // 2500}.{1 + number // 10 % 250}"
        host = Framed if guest is Framed else Encrypted
        for kind, seat in (("create", host(self._hear)), ("join", guest(self._hear))):
            code = self._code.result() if self._seats else ""
            self._code = asyncio.Future()
            await connect(seat, port, self._source)
            token = self._tokens[len(self._seats)]
            seat.send({"t": kind, "code": code, "name": "Load", "token": token, **terms})
            self._seats.append(seat)
            await self._code

    async def come_back(self, port: int, index: int) -> None:
        """Once that seat's link is lost, with the program's pauses and patience."""
        is_seated = asyncio.Event()
        join = {"t": "join", "code": self._code.result(), "name": "", "token": self._tokens[index]}

        def hear(_seat: Framed, message: Message) -> None:
            if message["t"] == "state":
                is_seated.set()

        seat = Encrypted(hear)
        await self._seats[index].is_lost.wait()
        for pause in retry_pauses():
            await asyncio.sleep(pause)
            seat = Encrypted(hear) if seat.is_used else seat
            try:
                async with asyncio.timeout(CONNECT_SECONDS):
                    await open_link(seat, port, self._source)
                async with asyncio.timeout(WELCOME_SECONDS):
                    await seat.greet()
                    seat.send(join)
                    await is_seated.wait()
            except OSError:
                if hasattr(seat, "transport"):
                    seat.transport.abort()
            else:
                self._seats[index] = seat
                return

    def _hear(self, seat: Framed, message: Message) -> None:
        if message["t"] == "error":
            raise SystemExit(f"the relay refused: {message}")
        if message["t"] == "state" and not self._code.done() and seat is self._seats[-1]:
            self._code.set_result(message["code"])
        elif message["t"] == "acted" and self._sent.get(message["ply"], (seat,))[0] is not seat:
            self._delays.append(time.monotonic() - self._sent.pop(message["ply"])[1])
            if self.is_hurried and not self._sent:
                self.play_turn()

    def play_turn(self) -> None:
        if self._sent:
            return
        index, stones = next(self._script, (0, []))
        self.is_done = not stones
        for ply, name in stones:
            self._sent[ply] = self._seats[index], time.monotonic()
            self._seats[index].send({"t": "act", "epoch": 0, "ply": ply, "action": name})

    def ping(self) -> None:
        for seat in self._seats:
            if not seat.transport.is_closing():
                seat.send({"t": "ping", "id": 1})

    def close(self) -> None:
        for seat in self._seats:
            seat.transport.abort()


async def spread(pairs: list[PlayerPair], period: float, act: Callable[[PlayerPair], None]) -> None:
    """Each match acts once a period, at its own moment."""
    started, done = time.monotonic(), 0
    while True:
        await asyncio.sleep(0.002)
        while done < (time.monotonic() - started) / period * len(pairs):
            act(pairs[done % len(pairs)])
            done += 1


@asynccontextmanager
async def open_pairs(
    port: int, count: int, guest: type[Framed], delays: list[float]
) -> AsyncIterator[list[PlayerPair]]:
    scripts = [make_script(Random(seed)) for seed in range(50)]
    pairs = [PlayerPair(scripts[n % 50], delays) for n in range(count)]
    gc.disable()  # the clients' own pauses would count as the server's
    pinging = asyncio.create_task(spread(pairs, PING_SECONDS, PlayerPair.ping))
    for start in range(0, count, 100):
        await asyncio.gather(
            *(pairs[n].open(port, n, guest) for n in range(start, min(count, start + 100)))
        )
    await asyncio.sleep(PING_SECONDS)  # the handshakes have held pings up, which now come at once
    yield pairs
    pinging.cancel()
    for pair in pairs:
        pair.close()
    gc.enable()


async def load(
    name: str,
    server: psutil.Process,
    port: int,
    count: int,
    seconds: float,
    guest: type[Framed] = Encrypted,
) -> Figures:
    delays: list[float] = []
    memory = server.memory_info().rss

    def cpu() -> float:
        return float(sum(server.cpu_times()[:2]))

    async with open_pairs(port, count, guest, delays) as pairs:
        playing = asyncio.create_task(spread(pairs, TURN_SECONDS, PlayerPair.play_turn))
        before = cpu()
        await asyncio.sleep(seconds)
        playing.cancel()
        share = (cpu() - before) / seconds
        paced = sorted(delays)
        await asyncio.sleep(0.5)
        delays.clear()
        before = cpu()
        for start in range(0, count, 250):
            for pair in (some := pairs[start : start + 250]):
                pair.is_hurried = True
                pair.play_turn()
            while not all(pair.is_done for pair in some):
                await asyncio.sleep(0.01)
        rate = len(delays) / (cpu() - before)
        each = (server.memory_info().rss - memory) / count / 1000
    middle, slow = (1000 * paced[len(paced) * percent // 100] for percent in (50, 99))
    print(f"{name}, {count} matches:")
    print(f"  {share:.0%} of a core, or {1e6 * share / count:.0f} µs a match each second")
    print(f"  delay: median {middle:.1f} ms, 99% {slow:.1f} ms")
    print(f"  {each:.1f} KB a match; flat out, {rate:.0f} actions a CPU second", flush=True)
    return Figures(rate, middle, slow, server.memory_info().rss / 1e6)


@contextmanager
def running_relay(checkout: Path, data: str, port: int = 0) -> Iterator[tuple[psutil.Process, int]]:
    """Gives its process and its port, once it has welcomed a client."""
    flags = ["--bind", "127.0.0.1", "--port", str(port), "--no-discovery", "--data", data]
    command = [sys.executable, str(checkout / "main.py"), "relay", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as relay:
        try:
            assert relay.stdout
            port = int(relay.stdout.readline().split(b":")[-1])
            with socket.create_connection(("127.0.0.1", port)) as client:
                client.sendall(framed({"t": "hello", "version": VERSION}))
                client.recv(1)
            server = psutil.Process(relay.pid)
            if hasattr(server, "cpu_affinity"):
                server.cpu_affinity(server.cpu_affinity()[:1])
            yield server, port
        finally:
            relay.terminate()


def load_relay(count: int, seconds: float, guest: type[Framed] = Encrypted) -> float:
    with tempfile.TemporaryDirectory() as data, running_relay(ROOT, data) as (server, port):
        return asyncio.run(load("relay", server, port, count, seconds, guest)).rate


async def restart(count: int) -> None:
    with tempfile.TemporaryDirectory() as data, ExitStack() as running:
        server, port = running.enter_context(running_relay(ROOT, data))
        async with open_pairs(port, count, Encrypted, []) as pairs:
            for pair in pairs:
                pair.play_turn()
            await asyncio.sleep(2)
            returns = asyncio.gather(*(pair.come_back(port, n) for pair in pairs for n in range(2)))
            await asyncio.sleep(1)
            server.kill()
            began = time.monotonic()
            await asyncio.to_thread(running.enter_context, running_relay(ROOT, data, port))
            await asyncio.wait_for(returns, RESTART_SECONDS)
            print(f"{2 * count} players were back {time.monotonic() - began:.1f} s after the kill")


def compare_with_forwarder(counts: list[int], seconds: float) -> None:
    rates = [load_relay(count, seconds) for count in counts]
    listener = listen("127.0.0.1", 0)
    context = multiprocessing.get_context("spawn")
    forwarder = context.Process(target=forward, args=(listener,), daemon=True)
    forwarder.start()
    time.sleep(1)
    port = listener.getsockname()[1]
    bare = asyncio.run(
        load("forwarder", psutil.Process(forwarder.pid), port, counts[-1], seconds / 2, Framed)
    )
    print(f"the relay has {rates[-1] / bare.rate:.0%} of the forwarder's throughput")


async def throughput_ratio(other: Path, count: int, seconds: float) -> float:
    """Both at once on one core, since the machine's speed drifts by more than they differ."""
    with ExitStack() as stack:
        loads = []
        for name, checkout in ((str(other), other), ("this relay", ROOT)):
            data = stack.enter_context(tempfile.TemporaryDirectory())
            server, port = stack.enter_context(running_relay(checkout, data))
            loads.append(load(name, server, port, count, seconds))
        theirs, ours = await asyncio.gather(*loads)
    return ours.rate / theirs.rate


def compare_with_checkout(other: Path, count: int, seconds: float, rounds: int) -> None:
    ratios = [asyncio.run(throughput_ratio(other, count, seconds)) for _round in range(rounds)]
    each = ", ".join(f"{ratio:.0%}" for ratio in ratios)
    print(f"this relay has {median(ratios):.0%} of the other's throughput (each round: {each})")


def store_sleepers(data: str, count: int) -> None:
    """Games by days, 40 stones in, that both players have left."""
    games = [random_game(Random(seed)).up_to(40) for seed in range(50)]
    changes = Changes([], {}, [])
    while len(changes.entries) < count:
        game = games[len(changes.rooms) % len(games)]
        seats = tuple(Seat("Sleeper", secrets.token_bytes(32), left_at=0) for _seat in range(2))
        clock = Clock.from_control(TimeControl.from_days(3)).following(game, 0)
        room = Room(new_code(), False, seats, 0, game, clock, touched=0)
        changes.rooms.append(room)
        changes.entries[room.code] = DirectoryEntry(
            room.deadline, tuple(s.token_hash for s in seats)
        )
    with closing(open_store(Path(data))) as store:
        store.commit(changes, 0)


def measure_with_sleepers(sleepers: int, count: int, seconds: float) -> dict[str, float]:
    starts = []
    with tempfile.TemporaryDirectory() as data:
        store_sleepers(data, sleepers)
        for _start in range(STARTS):
            began = time.monotonic()
            with running_relay(ROOT, data) as (server, _port):
                starts.append(1000 * (time.monotonic() - began))
                idle = server.memory_info().rss / 1e6
        with running_relay(ROOT, data) as (server, port):
            figures = asyncio.run(load(f"{sleepers} asleep", server, port, count, seconds))
    return {
        "start-up, ms": median(starts),
        "memory when idle, MB": idle,
        "memory under load, MB": figures.megabytes,
        "median delay, ms": figures.middle,
        "99% delay, ms": figures.slow,
    }


def compare_with_sleepers(sleepers: int, count: int, seconds: float) -> None:
    empty = measure_with_sleepers(0, count, seconds)
    full = measure_with_sleepers(sleepers, count, seconds)
    for name, figure in full.items():
        print(f"{name}: {figure:.1f} against {empty[name]:.1f}, {figure / empty[name]:.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, nargs="+", default=(500, 5000))
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    parser.add_argument("--rounds", type=int, default=3, help="with --against")
    parser.add_argument("--sleeping", type=int, metavar="GAMES")
    parser.add_argument("--browsers", action="store_true")
    parser.add_argument("--restart", action="store_true")
    args = parser.parse_args()
    allow_many_sockets()
    if args.against:
        compare_with_checkout(args.against, args.matches[0], args.seconds, args.rounds)
    elif args.restart:
        asyncio.run(restart(args.matches[-1]))
    elif args.browsers:
        load_relay(args.matches[0], args.seconds, Socketed)
    elif args.sleeping:
        compare_with_sleepers(args.sleeping, args.matches[0], args.seconds)
    else:
        compare_with_forwarder(args.matches, args.seconds)


if __name__ == "__main__":
    main()
