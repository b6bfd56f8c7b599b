"""The window's start-up, frames, idle cost and memory. Needs a display of at least 1920x1080."""

import argparse
import importlib.util
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from types import SimpleNamespace
from unittest.mock import patch

import psutil
import pygame

from game import ASSETS
from game.ai.brain import Brain
from game.ai.player import choose_action
from game.ai.process.jobs import ChooseAction
from game.levels import LEVELS
from game.record import Record, format_record
from game.record.players import Player
from game.rules import PASS, Colour, Game
from game.rules.clock import TimeControl
from game.ui import launch
from tools.engines.games import engine_game
from tools.harness.driver import Driver, InstantWorker, click_events
from tools.harness.tour import tour

SIZE = (1920, 1080)
_IDLE_BUDGET = 0.05  # of a core
_GLANCE_SECONDS = 0.5
_SETTLING_SECONDS = 4
_SETTLING_STEPS = 16
_MOST_LOOKS = 3  # the count, and the result that follows it, move for about this many settlings
_DEMO_TURNS_SKIPPED = 12
# Each program reports its first picture, and stops there.
_FIRST_PICTURE = """
import os, sys, pygame
class Window(pygame.Window):
    def flip(self):
        super().flip()
        os._exit(0)
pygame.Window = Window
"""
_BARE = (
    "pygame.display.init(); w = pygame.Window('', (1280, 800)); w.get_surface().fill(0); w.flip()"
)
_OURS = "import main; main.main([])"


def bench_start() -> None:
    times: dict[str, list[float]] = {_BARE: [], _OURS: []}
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # players have compiled files after one run
    for _round in range(31):
        for program, taken in times.items():
            started = time.monotonic()
            subprocess.run(
                [sys.executable, "-c", _FIRST_PICTURE + program], check=True, cwd=ASSETS.parent
            )
            taken.append(time.monotonic() - started)
    bare, ours = median(times[_BARE]), median(times[_OURS])
    print(f"start: {ours:.3f} s, against {bare:.3f} s for a bare window: {ours / bare:.2f} times")


def bare_frames(window: Driver) -> list[float]:
    random, screen, times = Random(1), window.app.display.surface, []
    background = screen.copy()
    sprite, speck = (pygame.Surface((size, size), pygame.SRCALPHA) for size in (100, 12))
    for image in (sprite, speck):
        pygame.draw.circle(image, (200, 180, 90, 200), image.get_rect().center, image.width / 2)
    for _frame in range(300):
        started = time.perf_counter()
        pygame.event.pump()
        screen.blit(background)
        for image, count in ((sprite, 91), (speck, 300)):
            for _each in range(count):
                screen.blit(image, (random.uniform(0, 1800), random.uniform(0, 980)))
        window.app.display.window.flip()
        times.append(time.perf_counter() - started)
    return times


def timed_frames(window: Driver, seconds: float) -> list[float]:
    """Run the real loop, and time each frame that changed the picture."""
    app, times = window.app, []
    end = window.now + seconds
    driver_time = SimpleNamespace(monotonic=lambda: window.now, sleep=time.sleep)
    with patch.object(launch, "time", driver_time):  # the tour moves the driver's clock ahead
        while window.now < end:
            events = launch.next_events(app)
            started = time.perf_counter()
            app.step(events, window.now)
            has_painted = app.paint()
            app.free_closed_screens()
            if has_painted:
                times.append(time.perf_counter() - started)
    return times


def frame_summary(times: list[float], bare: float) -> str:
    slow = sorted(times)[len(times) * 99 // 100]
    return (
        f"{len(times)} frames, median {1000 * median(times):.1f} ms, 99% within "
        f"{1000 * slow:.1f} ms: {slow / bare:.2f} times the bare loop's median"
    )


def bench_frames(window: Driver) -> None:
    before = bare_frames(window)
    players = {Colour.BLACK: Player("Ada"), Colour.WHITE: Player(level=8)}
    window.start_local(Game.from_actions(), players, TimeControl(600, 5))
    timed_frames(window, 1)
    screen, brain, random = window.screen, Brain(), Random(1)
    match = screen.match
    playing, placing = [], []
    while not match.game.result:
        if match.is_my_turn:
            action = choose_action(brain, match.game.position, LEVELS[5], random)[0]
            if action == PASS:
                match.play(PASS, window.now)
                continue
            at = window.to_window(screen.pane.centre_of(action))
            for event in click_events(at):
                pygame.event.post(event)
            times = timed_frames(window, 0.5)
            placing += times[:1]
            playing += times
        else:
            playing += timed_frames(window, 0.2)
    while screen.finale.is_counting:
        playing += timed_frames(window, 0.1)
    ending = timed_frames(window, 4)
    bare = median(before + bare_frames(window))
    print(f"bare loop: median {1000 * bare:.1f} ms")
    print("a game against level 8, to its result:", frame_summary(playing + ending, bare))
    print(f"  the frames that place the player's stones: median {1000 * median(placing):.1f} ms")
    print(f"  the ending alone: {frame_summary(ending, bare)}")


def _children() -> list[psutil.Process]:
    return list(psutil.Process().children(recursive=True))


def _processor_seconds() -> float:
    """Of this process and its children, living or not."""
    own = psutil.Process().cpu_times()
    living = sum(sum(child.cpu_times()[:2]) for child in _children())
    return float(time.process_time() + own.children_user + own.children_system + living)


def _megabytes() -> tuple[float, float]:
    """Of the window, and of its children."""
    children = sum(child.memory_info().rss for child in _children())
    return psutil.Process().memory_info().rss / 1e6, children / 1e6


def core_share(window: Driver, seconds: float) -> float:
    used, started = _processor_seconds(), time.monotonic()
    timed_frames(window, seconds)
    return (_processor_seconds() - used) / (time.monotonic() - started)


def bench_idle(window: Driver) -> None:
    """The screens that keep moving, with the real engine."""
    window.app.routes.return_to_title()
    timed_frames(window, 1.5)
    print(f"the title, left alone: {core_share(window, 5):.1%} of a core")
    first = window.app.services.worker.submit(ChooseAction(Game.from_actions().position, 1))
    window.until(lambda: first.answer)  # or skipping ahead would make it seem to hang
    window.app.routes.demo()
    for _turn in range(_DEMO_TURNS_SKIPPED):
        timed_frames(window, 0.1)
        window.skip(3)
    print(f"the demo, in mid-game: {core_share(window, 25):.1%}")
    players = {Colour.BLACK: Player(), Colour.WHITE: Player(level=8)}
    window.start_local(Game.from_actions(6, (60, 0, 2)), players, TimeControl(600, 5))
    timed_frames(window, 1.5)
    print(f"a game waiting with a clock: {core_share(window, 3):.1%}")
    window.app.display.window.hide()
    timed_frames(window, 0.5)
    print(f"  and hidden: {core_share(window, 2):.1%}")
    window.app.display.window.show()


def bench_tour(window: Driver, folder: Path) -> None:
    """A glance at each stop. One that is busy gets time to settle, and then a longer look."""
    shares = {}
    most = 0.0
    window.app.services.worker = InstantWorker()  # the tour expects its answers at once
    for name in tour(window, folder):
        shares[name] = core_share(window, _GLANCE_SECONDS)
        for _look in range(_MOST_LOOKS):
            if shares[name] <= _IDLE_BUDGET:
                break
            for _step in range(_SETTLING_STEPS):
                window.skip(_SETTLING_SECONDS / _SETTLING_STEPS)
            timed_frames(window, 0.3)
            shares[name] = core_share(window, 2)
        most = max(most, sum(_megabytes()))
    busiest = sorted(shares, key=shares.__getitem__, reverse=True)
    over = sum(share > _IDLE_BUDGET for share in shares.values())
    print(f"left waiting at the tour's {len(shares)} stops: median {median(shares.values()):.1%}")
    print(f"  {over} over {_IDLE_BUDGET:.0%}; the busiest:", end=" ")
    print(", ".join(f"{name} {shares[name]:.1%}" for name in busiest[: over + 3]))
    print(f"  most memory, with the engine in this process: {most:.0f} MB")


def bench_waits(window: Driver) -> None:
    game = engine_game(Brain(), LEVELS[4], Game.from_actions(), Random(1))[0]
    (folder := window.app.services.games.folder).mkdir(exist_ok=True)
    for number in range(2000):
        (folder / f"{number}.myc").write_text(
            format_record(Record(game.up_to(len(game.actions) - number % 7)))
        )
    window.app.routes.return_to_title()
    window.app.services.worker.close()
    started = time.monotonic()
    window.app.routes.library()
    window.send()
    print(f"2,000 saved games open in {time.monotonic() - started:.2f} s")
    started = time.monotonic()
    window.app.routes.open_record(Record(game), None)
    window.until(lambda: window.screen.study.reviews)
    first = time.monotonic() - started
    window.until(lambda: window.screen.study.analyst.progress is None)
    print(f"review, with the worker not started: first results in {first:.2f} s")
    print(f"  all {len(game.turns())} turns in {time.monotonic() - started:.1f} s")


def bench_memory(window: Driver, games: int) -> None:
    readings = []
    for number in range(1, games + 1):
        window.start_local(Game.from_actions(), dict.fromkeys(Colour, Player(level=5)))
        _play_out(window)
        if number % max(1, games // 3) == 0:
            own, children = _megabytes()
            readings.append(f"{own:.0f} + {children:.0f} MB after {number}")
    print(f"memory of the window + its children, by games played: {', '.join(readings)}")


def _play_out(window: Driver) -> None:
    match = window.screen.match
    match.pace = 0
    window.until(lambda: match.game.result, 120)


@contextmanager
def _new_window() -> Iterator[Driver]:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        os.environ["MYCELIUM_HOME"] = str(home)
        window = Driver(home, SIZE, headless=False)
        try:
            window.app.services.change_settings(welcomed=True)
            window.app.start_devices()
            yield window
        finally:
            window.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    budgets = ("start", "frames", "idle", "memory", "tour")
    parser.add_argument("--only", choices=(*budgets, "waits"), nargs="+", default=budgets)
    parser.add_argument("--games", type=int, default=6, help="for the memory")
    args = parser.parse_args()
    launch.set_hints()
    # A child process imports its parent's main module: the game's, and not all these tools.
    sys.modules["__main__"].__spec__ = importlib.util.find_spec("main")
    with _new_window() as window:
        parts: dict[str, Callable[[], None]] = {
            "start": bench_start,
            "frames": partial(bench_frames, window),
            "idle": partial(bench_idle, window),
            "memory": partial(bench_memory, window, args.games),
            "waits": partial(bench_waits, window),
        }
        for name, bench in parts.items():
            if name in args.only:
                bench()
    if "tour" in args.only:
        with _new_window() as window:  # the tour expects a new player
            bench_tour(window, window.app.services.home.parent)


if __name__ == "__main__":
    main()
