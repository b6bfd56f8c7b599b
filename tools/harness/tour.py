"""Visits every screen. `python -m tools.harness.tour FOLDER` saves a picture of each."""

import argparse
import re
import tempfile
from collections.abc import Generator, Iterable
from pathlib import Path

import pygame

from game.ui.screens.activity import BoardScreen
from tools.harness.driver import Driver, InstantWorker
from tools.harness.tours import club, learning, menus, online, playing, study

_MOST_WORDS = 15
AREAS = {
    "playing": playing.stops,
    "study": study.stops,
    "learning": learning.stops,
    "online": online.stops,
    "club": club.stops,
    "menus": menus.stops,
}


def tour(window: Driver, folder: Path, areas: Iterable[str] = AREAS) -> Generator[str, None, None]:
    """Yields each stop's name while it is on show. Each area begins at the title."""
    for area in areas:
        window.app.routes.return_to_title()
        window.send()
        for name in AREAS[area](window, folder):
            window.send()
            window.skip(0.7)
            yield name


def voice_faults(window: Driver) -> list[str]:
    """Beside a board one thing is said at a time. A beginner gets few words, and no cell's name."""
    screen, messages = window.screen, window.app.frame.messages
    if not isinstance(screen, BoardScreen):
        return []
    scene = screen.scene()
    said = [text for text in messages if text not in window.app.toasts.shown]
    faults = [f"{len(said)} messages"] if len(said) > 1 and scene.voice else []
    for text in said if scene.is_plain else ():
        if len(re.findall(r"\S*\w\S*", text)) > _MOST_WORDS or re.search(r"\b[a-k]\d", text):
            faults.append(text)
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 800))
    parser.add_argument("--theme", default="forest")
    parser.add_argument("--language", default="en")
    parser.add_argument("--large-text", action="store_true")
    parser.add_argument("--area", nargs="+", choices=AREAS, default=AREAS)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        window = Driver(Path(scratch, "home"), tuple(args.size))
        window.app.services.worker = InstantWorker(0.5)
        window.app.services.change_settings(
            theme=args.theme, language=args.language, large_text=args.large_text
        )
        for name in tour(window, Path(scratch), args.area):
            words = [len(text.split()) for text in window.app.frame.messages]
            print(f"{name}: {len(words)} messages, {sum(words)} words", *voice_faults(window))
            pygame.image.save(window.app.display.surface, args.folder / f"{name}.png")
        window.close()


if __name__ == "__main__":
    main()
