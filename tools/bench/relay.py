"""Load on the relay, beside a bare asyncio and msgpack forwarder. All traffic is on loopback.

Each match plays a recorded random game with a running clock. A turn's two stones go out together.
"""

import argparse
import asyncio
import gc
import multiprocessing
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from random import Random
from typing import Any, cast

import msgpack
import psutil

from game import ASSETS
from game.rules import PASS, Game, action_name
from net.protocol.messages import VERSION
from net.relay.acceptor import allow_many_sockets
from net.relay.listener import listen

TURN_SECONDS = 5.0
PING_SECONDS = 3.0
Message = dict[str, Any]  # unchecked, so that the load costs little to make
Script = list[tuple[int, list[tuple[int, str]]]]  # for each turn: its seat, and its plies and cells


class Framed(asyncio.Protocol):
    def __init__(self, on_message: Callable[["Framed", Message], object]) -> None:
        self._buffer, self._on_message = b"", on_message
        self.partner: Framed | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        data = self._buffer + data
        while len(data) >= (end := 4 + int.from_bytes(data[:4], "big")):
            self._on_message(self, msgpack.unpackb(data[4:end]))
            data = data[end:]
        self._buffer = data

    def send(self, message: Message) -> None:
        body = msgpack.packb(message)
        self.transport.write(len(body).to_bytes(4, "big") + body)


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


def make_script(random: Random) -> Script:
    game = Game.from_actions()
    while cells := [a for a in game.position.legal_actions if a != PASS]:
        game = game.play(random.choice(cells))
    turns = game.turns()[:-1]
    return [
        (i % 2, list(enumerate(map(action_name, t.actions), t.start))) for i, t in enumerate(turns)
    ]


class Table:
    """Both players of one match."""

    def __init__(self, script: Script, delays: list[float]) -> None:
        self._script, self._delays = iter(script), delays
        self._seats: list[Framed] = []
        self._sent: dict[int, tuple[Framed, float]] = {}
        self._code: asyncio.Future[str] = asyncio.Future()
        self.is_done = False
        self.is_hurried = False  # the next turn goes as soon as the last has arrived

    async def open(self, port: int, number: int) -> None:
        terms = {
            "side": 6,
            "control": {"seconds": 600, "increment": 5},
            "colour": "black",
            "listed": False,
        }
        # Many loopback addresses, to keep within the limits for each.
        source = f"127.1.{number // 2500}.{1 + number // 10 % 250}"
        for kind in ("create", "join"):
            code = self._code.result() if self._seats else ""
            self._code = asyncio.Future()
            _transport, seat = await asyncio.get_running_loop().create_connection(
                lambda: Framed(self._hear), "127.0.0.1", port, local_addr=(source, 0)
            )
            seat.send({"t": "hello", "version": VERSION})
            seat.send(
                {"t": kind, "code": code, "name": "Load", "token": secrets.token_bytes(32), **terms}
            )
            self._seats.append(seat)
            await self._code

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
            seat.send({"t": "ping", "id": 1})

    def close(self) -> None:
        for seat in self._seats:
            seat.transport.abort()


async def spread(tables: list[Table], period: float, act: Callable[[Table], None]) -> None:
    """Each table acts once a period, at its own moment."""
    started, done = time.monotonic(), 0
    while True:
        await asyncio.sleep(0.002)
        while done < (time.monotonic() - started) / period * len(tables):
            act(tables[done % len(tables)])
            done += 1


async def load(name: str, server: psutil.Process, port: int, count: int, seconds: float) -> float:
    """Returns the actions that the server handles in a CPU second, flat out."""
    scripts, delays = [make_script(Random(seed)) for seed in range(50)], list[float]()
    tables, memory = (
        [Table(scripts[n % 50], delays) for n in range(count)],
        server.memory_info().rss,
    )
    for start in range(0, count, 100):
        await asyncio.gather(
            *(tables[n].open(port, n) for n in range(start, min(count, start + 100)))
        )

    def cpu() -> float:
        return float(sum(server.cpu_times()[:2]))

    gc.disable()  # the clients' own pauses would count as the server's
    pinging = asyncio.create_task(spread(tables, PING_SECONDS, Table.ping))
    playing, before = asyncio.create_task(spread(tables, TURN_SECONDS, Table.play_turn)), cpu()
    await asyncio.sleep(seconds)
    playing.cancel()
    share, paced = (cpu() - before) / seconds, sorted(delays)
    await asyncio.sleep(0.5)
    delays.clear()
    before = cpu()
    for start in range(0, count, 250):
        for table in (some := tables[start : start + 250]):
            table.is_hurried = True
            table.play_turn()
        while not all(table.is_done for table in some):
            await asyncio.sleep(0.01)
    rate, each = len(delays) / (cpu() - before), (server.memory_info().rss - memory) / count / 1000
    pinging.cancel()
    for table in tables:
        table.close()
    gc.enable()
    middle, slow = (1000 * paced[len(paced) * percent // 100] for percent in (50, 99))
    print(f"{name}, {count} matches:")
    print(f"  {share:.0%} of a core, or {1e6 * share / count:.0f} µs a match each second")
    print(f"  delay: median {middle:.1f} ms, 99% {slow:.1f} ms")
    print(f"  {each:.1f} KB a match; flat out, {rate:.0f} actions a CPU second", flush=True)
    return rate


def load_relay(count: int, seconds: float) -> float:
    with tempfile.TemporaryDirectory() as data:
        flags = ["--bind", "127.0.0.1", "--port", "0", "--no-discovery", "--data", data]
        command = [sys.executable, str(ASSETS.parent / "main.py"), "relay", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as relay:
            try:
                assert relay.stdout
                port, server = (
                    int(relay.stdout.readline().split(b":")[-1]),
                    psutil.Process(relay.pid),
                )
                if hasattr(server, "cpu_affinity"):
                    server.cpu_affinity(server.cpu_affinity()[:1])
                return asyncio.run(load("relay", server, port, count, seconds))
            finally:
                relay.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, nargs="+", default=(500, 5000))
    parser.add_argument("--seconds", type=float, default=20)
    args = parser.parse_args()
    allow_many_sockets()
    rates = [load_relay(count, args.seconds) for count in args.matches]
    listener = listen("127.0.0.1", 0)
    forwarder = multiprocessing.get_context("spawn").Process(
        target=forward, args=(listener,), daemon=True
    )
    forwarder.start()
    time.sleep(1)
    server, port = psutil.Process(forwarder.pid), listener.getsockname()[1]
    bare = asyncio.run(load("forwarder", server, port, args.matches[-1], args.seconds / 2))
    print(f"the relay has {rates[-1] / bare:.0%} of the forwarder's throughput")


if __name__ == "__main__":
    main()
