"""The user's preferences, and the choices last made in each form."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.levels import LEVELS
from game.rules.cells import DEFAULT_SIDE, SIDES
from game.rules.clock import DAY_CHOICES, TimeControl
from game.rules.start import parse_komi
from game.storage.document import Contents, peek
from game.words.i18n import LANGUAGES, _

SETTINGS_FILE = "settings.json"
THEMES = ("forest", "daylight", "contrast")
MAX_VOLUME = 10
EVEN_GAME = "even"
MAX_SITE = 200


@dataclass(frozen=True)
class WindowPlace:
    """Where the window was last left, and on which screens."""

    size: tuple[int, int]
    position: tuple[int, int]
    desktops: tuple[tuple[int, int], ...]
    is_maximised: bool = False


@dataclass(frozen=True)
class Settings(Contents):
    volume: int = 7
    music_volume: int = 4
    muted: bool = False
    fullscreen: bool = False
    window: WindowPlace | None = None
    theme: str = "forest"
    language: str = ""  # empty follows the system
    large_text: bool = False
    reduced_motion: bool = False
    confirm_taps: bool = False
    pad_each: bool = True  # with two pads on the couch, each holds a colour
    coach: bool = False
    outlook: bool = True
    asks_before_pass: bool = True  # that leaves much ground open
    banter: bool = True  # the computer's opponents speak
    shows_everything: bool = False  # also in the first games of the ladder
    place: int = 0  # of games off the ladder
    welcomed: bool = False
    black_name: str = ""  # only read, as are `white_name` and `online_name`: the first player's
    white_name: str = ""
    black_level: int = 0  # 0 is a person
    white_level: int = 1
    last_level: int = 1  # the computer's, kept while two people play
    black_seat: str = ""  # which person: a player's number, or "guest"
    white_seat: str = ""
    black_guest: str = ""  # the name last typed for one
    white_guest: str = ""
    side: int = DEFAULT_SIDE
    clock: str = ""  # minutes and seconds only
    days: int = 0  # for each turn of an online game, in place of the clock
    head_start: str = ""  # none, EVEN_GAME, or a komi such as "-1.5"
    online_name: str = ""
    relay: str = ""
    site: str = ""  # the address at which guests can play at home

    @property
    def control(self) -> TimeControl | None:
        return TimeControl.parse(self.clock) if self.clock else None

    @property
    def slow_control(self) -> TimeControl | None:
        """For a game on a relay, which alone can have days for a turn."""
        return TimeControl.from_days(self.days) if self.days else self.control

    def is_valid(self) -> bool:
        return (
            all(0 <= volume <= MAX_VOLUME for volume in (self.volume, self.music_volume))
            and self.theme in THEMES
            and self.language in ("", *LANGUAGES)
            and {self.black_level, self.white_level, self.place} <= {0, *LEVELS}
            and self.last_level in LEVELS
            and self.side in SIDES
            and bool(self.control) == bool(self.clock)
            and not (self.control and self.control.days)
            and self.days in (0, *DAY_CHOICES)
            and _is_head_start(self.head_start)
            and len(self.site) <= MAX_SITE
        )


def parse_site(text: str) -> str:
    """A web address as people type it, with https unless it says http. Raises `ValueError`."""
    address = text.strip()
    if address and "://" not in address:
        address = f"https://{address}"
    is_sound = (
        re.fullmatch(r"(?i)https?://[\w.:\[\]-]+(/\S*)?", address) and len(address) <= MAX_SITE
    )
    if address and not is_sound:
        raise ValueError(_("That is not a web address, such as example.org/mycelium."))
    return address


def site_in(home: Path) -> str:
    with suppress(ValueError):
        return parse_site(peek(home / SETTINGS_FILE, Settings()).site)
    return ""


def _is_head_start(choice: str) -> bool:
    with suppress(ValueError):
        parse_komi(choice)
        return True
    return choice in ("", EVEN_GAME)
