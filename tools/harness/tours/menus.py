"""The stops of the title and the pages behind it."""

from collections.abc import Iterator
from pathlib import Path

from tools.harness.driver import Driver


def stops(window: Driver, folder: Path) -> Iterator[str]:
    app = window.app
    app.routes.welcome()
    yield "welcome"
    app.routes.return_to_title()
    yield "title"
    for key in (
        "new",
        "ladder",
        "lessons",
        "puzzles",
        "games",
        "settings",
        "controls",
        "credits",
        "rules",
    ):
        app.routes.return_to_title()
        window.send()
        window.press(key)
        yield key
    window.press("page")
    yield "rulings"
    app.routes.return_to_title()
    window.skip(60)
    yield "demo"
    app.routes.crash("The details are in a file.")
    yield "crash"
