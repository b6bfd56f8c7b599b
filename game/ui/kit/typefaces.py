"""Which font file draws a character: ours, or else any installed one that has it."""

import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from importlib import import_module
from pathlib import Path

import pygame
import pygame.freetype

# Tried before all the others, because they go well with ours.
_PREFERRED = (
    "segoeui dejavusans notosans arial notosanscjksc notosanscjkjp microsoftyahei yugothic "
    "malgungothic pingfang hiraginosansgb applesdgothicneo wenquanyimicrohei nirmalaui "
    "leelawadeeui notosansarabic notosanshebrew notosansdevanagari notosansthai segoeuisymbol"
)
_EMOJI = "segoeuiemoji applecoloremoji notocoloremoji"
_BOXES_ONLY = "lastresort"  # macOS's font of placeholders, which claims every character
_EMOJI_CODES = range(0x1F000, 0x1FB00)
_AS_EMOJI = "\ufe0f"
_NO_CHARACTER = "\U0010fffd"
_PROBE_SIZE = 12
# Looking through every font takes many frames, so a page of unknown signs must not keep asking.
_FULL_SEARCHES = 12


def _font_file(package: str, name: str) -> str:
    return str(Path(import_module(package).__path__[0], "files", name))


class Face(Enum):
    BODY = _font_file("font_source_sans_pro", "SourceSansPro-Semibold.ttf")
    DISPLAY = _font_file("font_fredoka_one", "FredokaOne-Regular.ttf")

    __hash__ = object.__hash__  # Enum's own is slow, and every text is looked up by its face


class _Installed:
    """The system's fonts. One that has served is tried early from then on."""

    def __init__(self) -> None:
        self._found: list[str] = []
        self._searches_left = _FULL_SEARCHES

    def with_glyph(self, char: str) -> str | None:
        likely = [*_files(f"{_PREFERRED} {_EMOJI}".split()), *self._found]
        path = _first_with(char, likely)
        is_assigned = unicodedata.category(char) not in ("Cn", "Co")
        if path or not is_assigned or not self._searches_left:
            return path
        names = sorted(set(pygame.font.get_fonts()) - {_BOXES_ONLY})
        if path := _first_with(char, _files(names)):
            self._found.append(path)
        else:
            self._searches_left -= 1
        return path


_installed = _Installed()


@lru_cache(maxsize=4096)
def font_for(letter: str, face: Face) -> str:
    """For a character with any marks that follow it. Where no font has it, ours draws a box."""
    char = letter[0]
    if letter.isascii():
        return face.value
    is_emoji = ord(char) in _EMOJI_CODES or _AS_EMOJI in letter
    first_choices = list(_files(_EMOJI.split())) if is_emoji else []
    path = _first_with(char, [*first_choices, face.value, Face.BODY.value])
    return path or _installed.with_glyph(char) or Face.BODY.value


def _files(names: Iterable[str]) -> Iterator[str]:
    with warnings.catch_warnings(action="ignore"):  # of each name that is not installed
        return filter(None, [pygame.font.match_font(name) for name in names])


def _first_with(char: str, paths: Iterable[str]) -> str | None:
    return next((path for path in paths if _has_glyph(path, char)), None)


def _has_glyph(path: str, char: str) -> bool:
    with suppress(pygame.error, OSError, ValueError):
        font = _probe(path)
        if isinstance(font, pygame.Font):
            is_listed = font.metrics(char) != font.metrics(_NO_CHARACTER)
        else:
            is_listed = bool(font.get_metrics(char, size=_PROBE_SIZE)[0])
        return is_listed and (_is_ours(path) or _can_draw(path, char))
    return False


def _can_draw(path: str, char: str) -> bool:
    """Each system's build of pygame draws only some kinds of colour font. Others fail, or blank."""
    image = pygame.Font(path, _PROBE_SIZE).render(char, True, "white")
    return bool(image.get_bounding_rect())


def _is_ours(path: str) -> bool:
    return any(path == face.value for face in Face)


@lru_cache(maxsize=32)  # each holds a file open
def _probe(path: str) -> pygame.freetype.Font | pygame.Font:
    """Only one kind of font object reports a missing glyph, and it cannot size emoji."""
    pygame.freetype.init()
    font = pygame.freetype.Font(path)
    return font if font.scalable else pygame.Font(path, _PROBE_SIZE)


@lru_cache(maxsize=32)
def is_pictures(path: str) -> bool:
    """Colour emoji often come in fixed sizes, and must be scaled after drawing."""
    return not _is_ours(path) and isinstance(_probe(path), pygame.Font)
