"""Text as images: wrapped, shrunk to fit, and in a system font where ours lack a letter."""

import unicodedata
from contextlib import suppress
from enum import Enum
from functools import cache, lru_cache
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame
import pygame.freetype
from pygame import Surface

from game.ui.art.theme import RGB
from game.words.cleaning import printable

_SYSTEM_FONTS = (
    "segoeui dejavusans notosans arial notosanscjksc notosanscjkjp microsoftyahei yugothic "
    "malgungothic pingfangsc hiraginosans applesdgothicneo wenquanyimicrohei nirmalaui "
    "leelawadeeui notosansarabic notosanshebrew notosansdevanagari notosansthai arialunicodems "
    "segoeuiemoji segoeuisymbol notoemoji symbola freesans unifont"
)
_SCRIPTS = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "THAI": "Thai"}


def _font_file(package: str, name: str) -> str:
    return str(Path(import_module(package).__path__[0], "files", name))


class Face(Enum):
    BODY = _font_file("font_source_sans_pro", "SourceSansPro-Semibold.ttf")
    DISPLAY = _font_file("font_fredoka_one", "FredokaOne-Regular.ttf")

    __hash__ = object.__hash__  # Enum's own is slow, and every text is looked up by its face


class Block(NamedTuple):
    image: Surface
    is_cut: bool


@lru_cache(maxsize=96)
def _font(path: str, size: int, script: str = "") -> pygame.Font:
    font = pygame.Font(path, size)
    if script:
        with suppress(pygame.error):
            font.set_script(script)
            if script in ("Arab", "Hebr"):
                font.set_direction(pygame.DIRECTION_RTL)
    return font


@cache
def _glyphs(path: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(path, 12)


def _has_glyph(path: str | None, char: str) -> bool:
    with suppress(pygame.error, OSError):
        return bool(path and _glyphs(path).get_metrics(char)[0])
    return False


@lru_cache(maxsize=4096)
def font_for(char: str, face: Face) -> tuple[str, str]:
    """The file of the first font that has the character, and the script to shape it by."""
    for path in (face.value, Face.BODY.value):
        if char.isascii() or _has_glyph(path, char):
            return path, ""
    paths = map(pygame.font.match_font, _SYSTEM_FONTS.split())
    found = next((path for path in paths if path and _has_glyph(path, char)), Face.BODY.value)
    return found, _SCRIPTS.get(unicodedata.name(char, "").partition(" ")[0], "")


def _runs(text: str, face: Face, size: int) -> list[tuple[pygame.Font, str]]:
    if text.isascii():
        return [(_font(face.value, size), text)]
    choices = [font_for(char, face) for char in text]
    for index in range(1, len(text) - 1):  # a space within one script keeps its words in order
        if text[index] == " " and choices[index - 1] == choices[index + 1]:
            choices[index] = choices[index - 1]
    groups = groupby(zip(choices, text, strict=True), key=lambda pair: pair[0])
    return [
        (_font(path, size, script), "".join(c for _f, c in run)) for (path, script), run in groups
    ]


@lru_cache(maxsize=2048)
def text_width(text: str, face: Face, size: int) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, face, size))


def _wrap(text: str, face: Face, size: int, width: int) -> list[str]:
    if text_width(text, face, size) <= width:
        return [text.lstrip()]
    lines = [""]
    for word in text.split(" "):
        if text_width(joined := f"{lines[-1]} {word}".lstrip(), face, size) <= width:
            lines[-1] = joined
            continue
        lines += [""] if lines[-1] else []
        if text_width(word, face, size) <= width:
            lines[-1] = word
            continue
        for char in word:
            if lines[-1] and text_width(lines[-1] + char, face, size) > width:
                lines.append("")
            lines[-1] += char
    return lines


def _pitch(size: int) -> int:
    return round(1.22 * size)


def _fitted(
    text: str, face: Face, sizes: tuple[int, int], box: tuple[int, int]
) -> tuple[list[str], int, bool]:
    width, height = box
    size, smallest = sizes
    longest_word = max(text.split(" "), key=len)
    for tried in [*range(size, smallest, -max(1, size // 14)), smallest]:
        lines, room = _wrap(text, face, tried, width), max(1, height // _pitch(tried))
        splits_word = text_width(longest_word, face, tried) > width and tried > smallest
        if len(lines) <= room and not splits_word and _pitch(tried) <= height + tried // 4:
            return lines, tried, False
    if len(lines) <= room:
        return lines, smallest, False
    last = " ".join(lines[room - 1 : room + 1])
    while last and text_width(last + "…", face, smallest) > width:
        last = last[:-1]
    return [*lines[: room - 1], last + "…"], smallest, True


@lru_cache(maxsize=400)
def render_block(
    text: str, face: Face, sizes: tuple[int, int], colour: RGB, box: tuple[int, int], align: float
) -> Block:
    """Text that fits `box`, at the first of `sizes` or shrunk as far as the second, then cut.

    `align` places short lines: 0 is left, 0.5 centred and 1 right.
    """
    lines, size, is_cut = _fitted(printable(text[:1500]), face, sizes, box)
    widths, pitch = [text_width(line, face, size) for line in lines], _pitch(size)
    margin = size // 5  # room for accents and tails
    image = Surface((max(1, *widths), pitch * len(lines) + 2 * margin), pygame.SRCALPHA)
    image.fill((*colour, 0))
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        x, baseline = (
            round((image.width - width) * align),
            margin + row * pitch + round(0.96 * size),
        )
        for font, run in _runs(line, face, size):
            with suppress(pygame.error):  # text of no width
                x += image.blit(font.render(run, True, colour), (x, baseline - font.get_ascent())).w
    return Block(image, is_cut)
