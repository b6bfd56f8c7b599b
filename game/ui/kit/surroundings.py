"""Where a screen is: the picture behind it, and with that perhaps its light and its music."""

from dataclasses import replace
from typing import NamedTuple

from game.storage.settings import Settings
from game.ui.art import places
from game.ui.art.backdrop import backdrop
from game.ui.kit.frame import Frame

HAZE = 0.62  # behind words
_DAYLIGHT_HAZE = 0.55  # at least, over a place at night


class Surroundings(NamedTuple):
    place: int = 0  # on the ladder's map; 0 is the forest floor
    haze: float = HAZE
    is_visited: bool = False  # it has its own light and music

    def settings(self, chosen: Settings) -> Settings:
        """The Forest theme follows the place's time of day."""
        is_day = self.is_visited and self.place in places.SUNNY and chosen.theme == "forest"
        return replace(chosen, theme="daylight") if is_day else chosen

    def draw(self, frame: Frame) -> None:
        theme = frame.theme
        if not (self.place and theme.is_lush):
            frame.canvas.put(backdrop(frame.size, theme), 0, 0)
            return
        is_dawn = theme.is_sunlit and self.place not in places.SUNNY
        haze = max(self.haze, _DAYLIGHT_HAZE * is_dawn)
        air = theme.centre if theme.is_sunlit else theme.panel
        frame.canvas.put(places.landscape(self.place, frame.size, haze, air), 0, 0)
        frame.light = places.light_of(self.place) if self.is_visited else None


def visiting(place: int, haze: float = 0) -> Surroundings:
    return Surroundings(place, haze, is_visited=True)
