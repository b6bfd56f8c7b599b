"""A club's relay under a room full of browsers behind one address. All traffic is on loopback.

Everyone fetches the page, joins by WebSocket and plays random stones from the view, far faster than
people do, so that games end and players are paired again during the run.
"""

import argparse
import asyncio
import gc
import secrets
import tempfile
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

import psutil

from game.club.state import Club
from game.club.terms import ClubTerms
from game.rules.clock import TimeControl
from net.club.venue import ClubVenue
from net.protocol.invite import new_code
from net.relay.listener import listen
from net.relay.options import HostingPlayer, RelayOptions
from net.relay.process import HostedRelay
from tools.bench.relay import PING_SECONDS, Framed, Message, Socketed, connect

STONE_SECONDS = (0.2, 1.2)


@dataclass
class ClubTraffic:
    """What all the players have seen. An action is known by its game and its ply."""

    sent: dict[tuple[int, int], tuple[Framed, float]] = field(default_factory=dict)
    delays: list[float] = field(default_factory=list)
    begun: set[int] = field(default_factory=set)
    ended: set[int] = field(default_factory=set)
    most_live: int = 0


class RandomPlayer:
    def __init__(self, number: int, traffic: ClubTraffic) -> None:
        self._name = f"Player {number}"
        self._random = Random(number)
        self._traffic = traffic
        self._link = Socketed(self._hear)
        self._next_stone: asyncio.TimerHandle | None = None

    async def play(self, port: int, code: str) -> None:
        reader, idle = await asyncio.open_connection("127.0.0.1", port)
        with closing(idle):
            idle.write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            await reader.read(1)
            await connect(self._link, port)
            token = secrets.token_bytes(32)
            self._link.send({"t": "join", "code": code, "name": self._name, "token": token})
            while True:
                await asyncio.sleep(PING_SECONDS * (0.5 + self._random.random()))
                self._link.send({"t": "ping", "id": 1})

    def _hear(self, _link: Framed, message: Message) -> None:
        traffic = self._traffic
        match message["t"]:
            case "error":
                raise SystemExit(f"the relay refused: {message}")
            case "acted":
                self._time(message["epoch"], message["ply"])
            case "state":
                (traffic.ended if message["result"] else traffic.begun).add(message["epoch"])
                traffic.most_live = max(traffic.most_live, len(traffic.begun - traffic.ended))
                for ply in range(len(message["actions"])):  # a game's last action comes in a state
                    self._time(message["epoch"], ply)
            case "view":
                if self._next_stone:
                    self._next_stone.cancel()
                if "legal" in message:
                    pause = self._random.uniform(*STONE_SECONDS)
                    loop = asyncio.get_running_loop()
                    self._next_stone = loop.call_later(pause, self._act, message)

    def _act(self, view: Message) -> None:
        epoch, ply = view["epoch"], view["ply"]
        self._traffic.sent[epoch, ply] = self._link, time.monotonic()
        action = self._random.choice(view["legal"])
        self._link.send({"t": "act", "epoch": epoch, "ply": ply, "action": action})

    def _time(self, epoch: int, ply: int) -> None:
        sender, sent_at = self._traffic.sent.get((epoch, ply), (self._link, 0))
        if sender is not self._link:
            del self._traffic.sent[epoch, ply]
            self._traffic.delays.append(time.monotonic() - sent_at)


async def play_evening(port: int, code: str, players: int, seconds: float) -> ClubTraffic:
    traffic = ClubTraffic()
    everyone = (RandomPlayer(number, traffic).play(port, code) for number in range(players))
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*everyone), seconds)
    return traffic


def follow(relay: HostedRelay) -> None:
    """Take the overviews, as the organiser's window does."""
    with suppress(EOFError, OSError):
        while True:
            relay.pipe.recv_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--size", type=int, default=6)
    parser.add_argument("--seconds", type=float, default=120)
    args = parser.parse_args()
    terms = ClubTerms("Load", args.size, TimeControl(600, 5), 3600, start_at=args.players)
    club = Club(new_code(), terms)
    listener = listen("127.0.0.1", 0)
    port = listener.getsockname()[1]
    listener.listen(2 * args.players)  # they wait here while the relay starts
    gc.disable()  # the clients' own pauses would count as the relay's
    with tempfile.TemporaryDirectory() as data:
        setup = RelayOptions(Path(data), discovery=False, host=HostingPlayer(b""))
        with closing(HostedRelay(listener, setup, partial(ClubVenue, club))) as relay:
            follower = threading.Thread(target=follow, args=(relay,), daemon=True)
            follower.start()
            traffic = asyncio.run(play_evening(port, club.code, args.players, args.seconds))
            share = sum(psutil.Process(relay.process.pid).cpu_times()[:2]) / args.seconds
            relay.process.terminate()
            follower.join()
    delays = sorted(traffic.delays)
    middle, slow = (1000 * delays[len(delays) * percent // 100] for percent in (50, 99))
    print(f"{args.players} players, up to {traffic.most_live} live boards:")
    print(f"  {len(delays)} actions, {len(traffic.ended)} games finished, {share:.0%} of a core")
    print(f"  delay: median {middle:.1f} ms, 99% {slow:.1f} ms, worst {1000 * delays[-1]:.1f} ms")


if __name__ == "__main__":
    main()
