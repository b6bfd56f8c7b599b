"""The colours of each theme. On the board, each colour means one thing."""

from dataclasses import dataclass

from game.rules import Colour

RGB = tuple[int, int, int]


def rgb(code: int) -> RGB:
    return code >> 16, code >> 8 & 255, code & 255


def mix(start: RGB, end: RGB, share: float) -> RGB:
    (r, g, b), (r2, g2, b2) = start, end
    return round(r + (r2 - r) * share), round(g + (g2 - g) * share), round(b + (b2 - b) * share)


@dataclass(frozen=True, eq=False)
class Palette:
    """One player's colours."""

    cap: RGB
    spots: RGB
    thread: RGB
    ground: RGB  # of its safe areas
    mark: RGB  # on that ground
    ink: RGB  # for text about it


@dataclass(frozen=True, eq=False)
class Theme:
    is_lush: bool  # with leaves, glows and speckles
    is_sunlit: bool  # shafts of light in place of glows
    centre: RGB
    corner: RGB
    panel: RGB
    raised: RGB  # a button
    line: RGB
    ink: RGB
    soft: RGB  # secondary text
    accent: RGB  # on the board: a stone may go here
    on_accent: RGB  # also on `guide`
    guide: RGB  # what a hint, a lesson or the engine points at
    warning: RGB  # on the board: forbidden, or in danger
    gold: RGB
    cell: RGB
    gap: RGB
    black: Palette
    white: Palette

    @property
    def sheen(self) -> float:
        """The opacity of the white that lights a cell."""
        return 0.26 if self.is_sunlit else 0.12

    def on_cell(self, colour: Colour) -> RGB:
        """For a player's sign on a bare cell."""
        return self.palette(colour).thread if self.is_sunlit else self.palette(colour).ink

    def palette(self, colour: Colour) -> Palette:
        return self.black if colour is Colour.BLACK else self.white


def _palette(*codes: int) -> Palette:
    return Palette(*map(rgb, codes))


THEMES = {
    "forest": Theme(
        is_lush=True,
        is_sunlit=False,
        centre=rgb(0x1A3C39),
        corner=rgb(0x070F11),
        panel=rgb(0x111E20),
        raised=rgb(0x1E3534),
        line=rgb(0x3A5A54),
        ink=rgb(0xECF6EE),
        soft=rgb(0xA3BFB5),
        accent=rgb(0x86F2C8),
        on_accent=rgb(0x0A201B),
        guide=rgb(0x62C6FF),
        warning=rgb(0xFF9B8E),
        gold=rgb(0xFFD070),
        cell=rgb(0x334C41),
        gap=rgb(0x080E0F),
        black=_palette(0x1E1436, 0xC09BFF, 0xDDB4FF, 0x7458C0, 0xF0E6FF, 0xBE96FF),
        white=_palette(0xF6EBD2, 0xD09A52, 0xFFEFA8, 0xC4953E, 0x3A2400, 0xFFD070),
    ),
    "daylight": Theme(
        is_lush=True,
        is_sunlit=True,
        centre=rgb(0xF7F8D4),
        corner=rgb(0xC3E2A4),
        panel=rgb(0xFFFEF4),
        raised=rgb(0xE6F1CF),
        line=rgb(0x7FA262),
        ink=rgb(0x182615),
        soft=rgb(0x3F5238),
        accent=rgb(0x07573C),
        on_accent=rgb(0xFFFFFF),
        guide=rgb(0x0A4FC4),
        warning=rgb(0x9E1A10),
        gold=rgb(0x6E4600),
        cell=rgb(0x93BC6C),
        gap=rgb(0x4A5A2C),
        black=_palette(0x2A2140, 0xA98CE8, 0x4B2C96, 0x9B84DC, 0x24134F, 0x4C2A9E),
        white=_palette(0xFFFDF2, 0xC99A54, 0xFFFFF4, 0xF7CF66, 0x6E4200, 0x6E4600),
    ),
    "contrast": Theme(
        is_lush=False,
        is_sunlit=False,
        centre=rgb(0x000000),
        corner=rgb(0x000000),
        panel=rgb(0x000000),
        raised=rgb(0x1C1C1C),
        line=rgb(0xFFFFFF),
        ink=rgb(0xFFFFFF),
        soft=rgb(0xE0E0E0),
        accent=rgb(0x4DFFB8),
        on_accent=rgb(0x000000),
        guide=rgb(0x5CCBFF),
        warning=rgb(0xFFA0A0),
        gold=rgb(0xFFE033),
        cell=rgb(0x484848),
        gap=rgb(0x000000),
        black=_palette(0x000000, 0xD9B3FF, 0xD9B3FF, 0x5A1FC0, 0xFFFFFF, 0xD9B3FF),
        white=_palette(0xFFFFFF, 0xC8C8C8, 0xFFFFFF, 0xF0C818, 0x000000, 0xFFE033),
    ),
}
