"""The colours of each theme."""

from dataclasses import dataclass

from game.rules import Colour

RGB = tuple[int, int, int]


def rgb(code: int) -> RGB:
    return code >> 16, code >> 8 & 255, code & 255


def mix(start: RGB, end: RGB, share: float) -> RGB:
    (r, g, b), (r2, g2, b2) = start, end
    return round(r + (r2 - r) * share), round(g + (g2 - g) * share), round(b + (b2 - b) * share)


@dataclass(frozen=True, eq=False)
class Army:
    """One player's colours."""

    cap: RGB
    spots: RGB
    thread: RGB
    ground: RGB  # of its areas
    mark: RGB  # on that ground
    ink: RGB  # for text about it


@dataclass(frozen=True, eq=False)
class Theme:
    is_lush: bool  # with leaves, glows and speckles
    centre: RGB
    corner: RGB
    panel: RGB
    raised: RGB  # a button
    line: RGB
    ink: RGB
    soft: RGB  # secondary text
    accent: RGB
    on_accent: RGB
    warning: RGB
    gold: RGB
    cell: RGB
    gap: RGB
    black: Army
    white: Army

    def army(self, colour: Colour) -> Army:
        return self.black if colour is Colour.BLACK else self.white


def _army(*codes: int) -> Army:
    return Army(*map(rgb, codes))


THEMES = {
    "forest": Theme(
        is_lush=True,
        centre=rgb(0x1A3C39),
        corner=rgb(0x070F11),
        panel=rgb(0x111E20),
        raised=rgb(0x1E3534),
        line=rgb(0x3A5A54),
        ink=rgb(0xECF6EE),
        soft=rgb(0xA3BFB5),
        accent=rgb(0x86F2C8),
        on_accent=rgb(0x0A201B),
        warning=rgb(0xFF9B8E),
        gold=rgb(0xFFD070),
        cell=rgb(0x334C41),
        gap=rgb(0x080E0F),
        black=_army(0x2A1D48, 0xC09BFF, 0xDDB4FF, 0x523D8A, 0xC9A8FF, 0xBE96FF),
        white=_army(0xF6EBD2, 0xD09A52, 0xFFEFA8, 0x9C6C2C, 0xFFE6A6, 0xFFD070),
    ),
    "daylight": Theme(
        is_lush=False,
        centre=rgb(0xF6F2E7),
        corner=rgb(0xE2DCC9),
        panel=rgb(0xFFFDF7),
        raised=rgb(0xECE6D4),
        line=rgb(0xA69E86),
        ink=rgb(0x20261F),
        soft=rgb(0x51594C),
        accent=rgb(0x0B6247),
        on_accent=rgb(0xFFFFFF),
        warning=rgb(0xA82317),
        gold=rgb(0x7D5200),
        cell=rgb(0xD3C9A6),
        gap=rgb(0x7C7256),
        black=_army(0x26222E, 0x8878B0, 0x352B4D, 0x9C8ED0, 0x2A1B5C, 0x5233A3),
        white=_army(0xFFFFFA, 0xC9A468, 0xFFFFFF, 0xFAE29A, 0x7A4E00, 0x7D5200),
    ),
    "contrast": Theme(
        is_lush=False,
        centre=rgb(0x000000),
        corner=rgb(0x000000),
        panel=rgb(0x000000),
        raised=rgb(0x1C1C1C),
        line=rgb(0xFFFFFF),
        ink=rgb(0xFFFFFF),
        soft=rgb(0xE0E0E0),
        accent=rgb(0x4DFFB8),
        on_accent=rgb(0x000000),
        warning=rgb(0xFFA0A0),
        gold=rgb(0xFFE033),
        cell=rgb(0x555555),
        gap=rgb(0x000000),
        black=_army(0x000000, 0x7CC4FF, 0x7CC4FF, 0x0B3FA8, 0xFFFFFF, 0x7CC4FF),
        white=_army(0xFFFFFF, 0xC8C8C8, 0xFFFFFF, 0xF0C818, 0x000000, 0xFFE033),
    ),
}
