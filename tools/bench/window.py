"""The window's start-up, frames, idle cost and memory. Needs a display of at least 1920x1080."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import psutil
import pygame

from game import ASSETS
from game.ai.brain import Brain
from game.levels import LEVELS
from game.play.match import Ended
from game.record import Record, format_record
from game.record.players import Player
from game.rules import Colour, Ending, Game, Result
from game.rules.cells import cells_in
from game.rules.clock import TimeControl
from game.ui import launch
from tools.bench.games import engine_game
from tools.harness.driver import Driver

SIZE = (1920, 1080)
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
    for _round in range(11):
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
    app, times, end = window.app, [], time.monotonic() + seconds
    while time.monotonic() < end:
        events, started = launch.next_events(app), time.perf_counter()
        app.step(events, time.monotonic())
        if app.paint():
            times.append(time.perf_counter() - started)
    return times


def _summary(times: list[float]) -> str:
    slow = sorted(times)[len(times) * 99 // 100]
    return f"median {1000 * median(times):.1f} ms, 99% {1000 * slow:.1f} ms, of {len(times)} frames"


def bench_frames(window: Driver) -> None:
    bare, random = bare_frames(window), Random(1)
    players = {Colour.BLACK: Player("Ada"), Colour.WHITE: Player(level=8)}
    window.start_local(Game.from_actions(), players, TimeControl(600, 5))
    timed_frames(window, 1)
    match, playing = window.screen.match, []
    while not match.game.result:
        if match.is_my_turn:
            action = random.choice(list(cells_in(match.game.position.legal_cells)))
            at = window.to_window(window.screen.pane.centre_of(action))
            pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=1))
        playing += timed_frames(window, 0.4)
    while window.screen.count:
        playing += timed_frames(window, 0.1)
    window.screen.on_event(Ended(Result(Colour.BLACK, Ending.RESIGN)))
    fireworks = timed_frames(window, 3.5)
    print(f"bare loop: {_summary(bare)}")
    print(f"a game against level 8, and its count: {_summary(playing)}")
    print(
        f"the winner's fireworks: {_summary(fireworks)}; "
        f"{median(fireworks) / median(bare):.2f} times the bare loop"
    )


def _everything() -> list[psutil.Process]:
    return [psutil.Process(), *psutil.Process().children(recursive=True)]


def bench_idle(window: Driver) -> None:
    players = {Colour.BLACK: Player(), Colour.WHITE: Player(level=8)}
    window.start_local(Game.from_actions(6, (60, 0, 2)), players, TimeControl(600, 5))
    timed_frames(window, 2)
    for state in ("shown", "hidden"):
        before = sum(sum(process.cpu_times()[:2]) for process in _everything())
        timed_frames(window, 10)
        used = sum(sum(process.cpu_times()[:2]) for process in _everything()) - before
        print(f"waiting with a clock, {state}: {used / 10:.1%} of a core")
        window.app.display.window.hide()
        timed_frames(window, 1)
    window.app.display.window.show()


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
    window.until(lambda: window.screen.study.progress is None)
    print(f"review, with the worker not started: first results in {first:.2f} s")
    print(f"  all {len(game.turns())} turns in {time.monotonic() - started:.1f} s")


def bench_memory(window: Driver, games: int) -> None:
    readings = []
    for number in range(1, games + 1):
        window.start_local(Game.from_actions(), dict.fromkeys(Colour, Player(level=5)))
        window.screen.match.pace = 0
        window.until(lambda: window.screen.match.game.result, 120)
        if number % 10 == 0:
            own, *others = (process.memory_info().rss / 1e6 for process in _everything())
            readings.append(f"{own:.0f} + {sum(others):.0f}")
    print(f"memory of the window + its children, after each 10 games: {', '.join(readings)} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ("start", "frames", "idle", "waits", "memory")
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    parser.add_argument("--games", type=int, default=50, help="for the memory")
    args = parser.parse_args()
    wanted = args.only
    with tempfile.TemporaryDirectory() as home:
        os.environ["MYCELIUM_HOME"] = home
        launch.set_hints()
        window = Driver(Path(home), SIZE, headless=False)
        window.app.services.change_settings(welcomed=True)
        if "start" in wanted:
            bench_start()
        window.app.start_devices()
        if "frames" in wanted:
            bench_frames(window)
        if "idle" in wanted:
            bench_idle(window)
        if "waits" in wanted:
            bench_waits(window)
        if "memory" in wanted:
            bench_memory(window, args.games)
        window.close()


if __name__ == "__main__":
    main()
