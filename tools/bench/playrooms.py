"""A relay with a class in its playrooms, beside live matches. All traffic is on loopback.

A third of the guests do lessons, a third puzzles, and a third play levels 1 to 5, each tapping
about once a second. Then some ask for reviews of different games on the full board, all at once.
"""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import psutil

from game.ai.brain import Brain
from game.guest.file import GuestFile, Stop
from game.levels import LEVELS
from game.record import Record, format_record
from game.rules import Colour
from game.storage.document import format_document
from game.storage.progress import Progress
from net.relay.listener import listen
from net.relay.options import RelayOptions
from net.relay.process import HostedRelay
from tools.bench.relay import (
    TURN_SECONDS,
    Framed,
    Message,
    PlayerPair,
    Socketed,
    connect,
    open_pairs,
    spread,
)
from tools.engines.level_games import level_games

_PIECE = 900
_TAP_SECONDS = (0.5, 1.5)


class Guest:
    def __init__(self, number: int) -> None:
        self.number = number
        self.taps: list[float] = []
        self.stones: list[float] = []
        self.scene: Message = {}
        self._random = Random(number)
        self._link = Socketed(self._hear)
        self._news = asyncio.Event()
        self._done = 0
        self._waits_since: float | None = None

    async def enter(self, port: int, file: GuestFile, door: str) -> None:
        await connect(self._link, port, f"127.2.0.{1 + self.number}")
        text = format_document(file)
        for at in range(0, len(text), _PIECE):
            self._link.send({"t": "hand-back", "at": at, "text": text[at : at + _PIECE]})
        self._link.send({"t": "open", "door": door, "resumes": True})
        await self.until(lambda: self.scene)

    async def until(self, holds: Callable[[], object]) -> None:
        while not holds():
            self._news.clear()
            await self._news.wait()

    def _hear(self, _link: Framed, message: Message) -> None:
        if message["t"] != "playroom" or "scene" not in message:
            return
        before, self.scene = self.scene, message["scene"]
        self._done = message.get("done", self._done)
        has_moved = before.get("board", {}).get("white") != self.scene.get("board", {}).get("white")
        if self._waits_since and has_moved:
            self.stones.append(time.monotonic() - self._waits_since)
        is_waiting = self.scene["type"] == "game" and not self.scene["board"].get("is_open")
        if not is_waiting or has_moved or not self._waits_since:
            self._waits_since = time.monotonic() if is_waiting else None
        self._news.set()

    async def tap_on(self) -> None:
        while True:
            await asyncio.sleep(self._random.uniform(*_TAP_SECONDS))
            if what := self._next_tap():
                began, number = time.monotonic(), self._done + 1
                self._link.send({"t": "tap", "id": number, **what})
                await self.until(lambda: self._done == number)  # noqa: B023
                self.taps.append(time.monotonic() - began)

    def _next_tap(self) -> Message:
        scene, board = self.scene, self.scene.get("board", {})
        if scene["type"] == "ladder":
            level = 1 + self.number % 5
            return {"key": Colour.BLACK.value if scene["place"] == level else f"level-{level}"}
        if scene["type"] in ("menu", "end"):
            return {"key": "back" if scene["type"] == "end" else "basics"}
        if board.get("is_open") or board.get("asks_for_cell"):
            anywhere = f"{self._random.choice('cde')}{self._random.randint(2, 5)}"
            return {"cell": self._random.choice(board.get("legal", [anywhere]))}
        return {} if scene["type"] == "game" else {"key": "next"}

    def close(self) -> None:
        self._link.transport.abort()


def slowest_hundredth(seconds: list[float]) -> str:
    return f"{1000 * sorted(seconds)[int(0.99 * len(seconds))]:.0f} ms (of {len(seconds)})"


async def lessons(port: int, count: int, seconds: float) -> None:
    unlocked = GuestFile(Progress(ladder={str(level): 1 for level in LEVELS}))
    guests = [Guest(number) for number in range(count)]
    for guest in guests:
        await guest.enter(port, unlocked, ("learn", "puzzles", "computer")[guest.number % 3])
    tasks = [asyncio.create_task(guest.tap_on()) for guest in guests]
    await asyncio.sleep(seconds)
    for task, guest in zip(tasks, guests, strict=True):
        if not task.cancel():
            task.result()
        guest.close()
    print(f"99% of taps within {slowest_hundredth([each for g in guests for each in g.taps])}")
    stones = [each for guest in guests for each in guest.stones]
    print(f"the computer's slowest stone, with its pause: {max(stones):.2f} s (of {len(stones)})")


async def reviews(port: int, records: list[str]) -> None:
    async def review(number: int, record: str) -> tuple[float, float]:
        guest, began = Guest(number), time.monotonic()
        file = GuestFile(games={"it": record}, trails={"review": (Stop("review", "it"),)})
        await guest.enter(port, file, "review")
        await guest.until(lambda: guest.scene["graph"])
        graded = time.monotonic() - began
        await guest.until(lambda: "…" not in str(guest.scene["sides"]))
        guest.close()
        return graded, time.monotonic() - began

    times = await asyncio.gather(*(review(*each) for each in enumerate(records)))
    graded, explained = map(max, zip(*times, strict=True))
    print(f"{len(records)} at once: graded in {graded:.1f} s, every reason in {explained:.1f} s")


async def measure(port: int, args: argparse.Namespace, records: list[str]) -> None:
    delays: list[float] = []
    async with open_pairs(port, args.matches, Socketed, delays) as pairs:
        playing = asyncio.create_task(spread(pairs, TURN_SECONDS, PlayerPair.play_turn))
        await lessons(port, args.guests, args.seconds)
        await reviews(port, records[:1])
        await reviews(port, records[1:])
        playing.cancel()
    print(f"99% of live actions within {slowest_hundredth(delays)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guests", type=int, default=30)
    parser.add_argument("--matches", type=int, default=15)
    parser.add_argument("--reviews", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=40)
    args = parser.parse_args()
    games = level_games(Brain(), (3, 3), [6], 1 + args.reviews, seed=1)
    records = [format_record(Record(game)) for game, _levels in games]
    with tempfile.TemporaryDirectory() as scratch:
        listener = listen("127.0.0.1", 0)
        relay = HostedRelay(listener, RelayOptions(Path(scratch)))
        try:
            asyncio.run(measure(listener.getsockname()[1], args, records))
            process = psutil.Process(relay.process.pid)
            sizes = [each.memory_info().rss // 10**6 for each in (process, *process.children())]
            print(f"MB in the relay and its children: {sizes}")
        finally:
            relay.close()


if __name__ == "__main__":
    main()
