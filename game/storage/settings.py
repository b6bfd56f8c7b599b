"""The user's preferences, and the choices last made in each form."""

from dataclasses import dataclass

from game.levels import LEVELS
from game.rules.cells import DEFAULT_SIDE, SIDES
from game.rules.clock import TimeControl
from game.storage.document import Contents
from game.words.i18n import LANGUAGES

SETTINGS_FILE = "settings.json"
THEMES = ("forest", "daylight", "contrast")
MAX_VOLUME = 10


@dataclass(frozen=True)
class Settings(Contents):
    volume: int = 7
    music_volume: int = 4
    muted: bool = False
    fullscreen: bool = False
    theme: str = "forest"
    language: str = ""  # empty follows the system
    large_text: bool = False
    reduced_motion: bool = False
    confirm_taps: bool = False
    pad_each: bool = True  # with two pads on the couch, each holds a colour
    coach: bool = False
    welcomed: bool = False
    black_name: str = ""
    white_name: str = ""
    black_level: int = 0  # 0 is a person
    white_level: int = 1
    side: int = DEFAULT_SIDE
    clock: str = ""
    online_name: str = ""
    relay: str = ""

    @property
    def control(self) -> TimeControl | None:
        return TimeControl.parse(self.clock) if self.clock else None

    def is_valid(self) -> bool:
        return (
            all(0 <= volume <= MAX_VOLUME for volume in (self.volume, self.music_volume))
            and self.theme in THEMES
            and self.language in ("", *LANGUAGES)
            and {self.black_level, self.white_level} <= {0, *LEVELS}
            and self.side in SIDES
            and bool(self.control) == bool(self.clock)
        )
