"""Draws the browser page's pictures with the window's own art: `python -m tools.make.page_art`."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

import pygame
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from PIL import Image
from pygame import Surface

from game import ASSETS
from game.levels import LEVELS
from game.rules import Colour
from game.storage.profiles import MUSHROOMS
from game.ui.art import hyphae, pieces, places, soil
from game.ui.art.backdrop import backdrop
from game.ui.art.portraits import app_icon, avatar, portrait
from game.ui.art.theme import THEMES, Theme
from game.ui.board.view import roots_of
from game.ui.kit.typefaces import Face
from game.words.mood import Mood

FOLDER = ASSETS / "web" / "art"
# A cell's radius in pixels: on a phone's full board, and for larger cells.
RADII = {"": 56, "-fine": 100}
SLOT = 2.5  # in radii, as page.css has it
FACE = 160
LARGE_FACE = 260
LETTERS = "".join(map(chr, range(0x20, 0x180))) + "–—‘’“”…\u202f"
MOODS = (Mood.CALM, Mood.GLOATING, Mood.WILTING, Mood.THINKING, Mood.STARTLED)


def sheet(rows: Sequence[Sequence[Surface]], slot: int) -> Surface:
    image = Surface((slot * len(rows[0]), slot * len(rows)), pygame.SRCALPHA)
    for down, row in enumerate(rows):
        for across, sprite in enumerate(row):
            middle = (across + 0.5) * slot, (down + 0.5) * slot
            image.blit(sprite, sprite.get_rect(center=middle))
    return image


def board_sheet(theme: Theme, radius: int) -> Surface:
    """A row for each kind of sprite: three variants of Black's, then three of White's."""
    kinds: list[Callable[[Colour, int], Surface]] = [
        lambda colour, n: pieces.cap(round(radius * pieces.CAP_SHARE), theme, colour, n),
        lambda colour, n: roots_of(radius, theme, colour, n),
        lambda colour, way: hyphae.link(
            radius, theme.palette(colour).thread, way, way % 2, hyphae.GROWTH_STEPS
        ),
        lambda colour, n: soil.mat(radius, theme, colour, n),
        lambda colour, n: soil.clump(radius, theme, colour, n),
        lambda colour, grip: soil.held(radius, theme, colour, grip),
    ]
    variants = range(pieces.VARIANTS)
    rows = [[kind(colour, n) for colour in Colour for n in variants] for kind in kinds]
    tiles = [pieces.tile(radius, theme.cell, n, mossy=True) for n in variants]
    return sheet(
        [*rows, [*tiles, pieces.owner_mark(radius, None, theme.soft)]], round(SLOT * radius)
    )


def save(image: Surface, name: str, quality: int) -> None:
    picture = Image.frombytes("RGBA", image.size, pygame.image.tobytes(image, "RGBA"))
    picture.save(FOLDER / name, quality=quality, alpha_quality=75, method=6)


def save_font(face: Face, name: str, licence: str) -> None:
    """Only the Latin letters. The licence asks that a font which is cut down gets a new name."""
    font = TTFont(face.value, recalcTimestamp=False)
    subsetter = Subsetter(Options(hinting=False, layout_features=["kern"], name_IDs=[0, 1, 4, 6]))
    subsetter.populate(text=LETTERS)
    subsetter.subset(font)
    for record in font["name"].names:
        if record.nameID:
            record.string = f"Mycelium-{name}"
    font.flavor = "woff2"
    font.save(FOLDER / f"{name}.woff2")
    shutil.copyfile(Path(face.value).with_name(licence), FOLDER / f"{name}-licence.txt")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, theme in (("dark", THEMES["forest"]), ("light", THEMES["daylight"])):
        for suffix, radius in RADII.items():
            save(board_sheet(theme, radius), f"board-{name}{suffix}.webp", 70)
        save(backdrop((1100, 900), theme), f"floor-{name}.webp", 60)
    for mushroom in range(MUSHROOMS):
        moods = [avatar(mushroom, FACE, mood, is_framed=False) for mood in MOODS]
        save(sheet([moods], FACE), f"mushroom-{mushroom}.webp", 70)
    for level in LEVELS:
        moods = [portrait(level, LARGE_FACE, mood, is_framed=False) for mood in MOODS]
        save(sheet([moods], LARGE_FACE), f"opponent-{level}.webp", 70)
        save(places.landscape(level, (1300, 806), 0, (0, 0, 0)), f"place-{level}.webp", 60)
    for size in (192, 512):
        pygame.image.save(app_icon(size), ASSETS / "site" / f"icon-{size}.png")
    save_font(Face.DISPLAY, "display", "OFL.txt")
    save_font(Face.BODY, "body", "LICENSE.txt")


if __name__ == "__main__":
    main()
