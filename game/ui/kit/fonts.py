"""Text as images: wrapped, shrunk to fit, and cut short if it must be."""

import re
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface

from game.ui.art.theme import RGB
from game.ui.kit.runs import reads_right_to_left, runs_of
from game.ui.kit.typefaces import Face
from game.words.cleaning import printable

__all__ = ["Block", "Face", "caret_offset", "render_block", "text_width", "wrap"]

_LINE_PITCH = 1.22  # of the text's size, as is the next
_BASELINE = 0.96
_SHRINKING_STEPS = 14  # each try at fitting is smaller by this share of the size
_LONGEST_TEXT = 1500
_WORD_GAP = re.compile(r"(?<!«) (?![?!:;»])")  # French keeps these marks on their word's line


class Block(NamedTuple):
    image: Surface
    is_cut: bool


@lru_cache(maxsize=2048)
def text_width(text: str, face: Face, size: int) -> int:
    runs = runs_of(text, face, right_to_left=reads_right_to_left(text))
    return sum(run.width(size) for run in runs)


def caret_offset(text: str, caret: int, face: Face, size: int) -> int:
    """How far from the left the place after `caret` characters is drawn."""
    x = 0
    for run in runs_of(text, face, right_to_left=reads_right_to_left(text)):
        if run.start <= max(0, caret - 1) < run.start + len(run.text):
            before = run._replace(text=run.text[: caret - run.start]).width(size)
            return x + (run.width(size) - before if run.is_reversed else before)
        x += run.width(size)
    return x


def wrap(text: str, face: Face, size: int, width: int) -> list[str]:
    """The lines, each as it was typed. A word is broken only if no line could hold it."""
    if text_width(text, face, size) <= width:
        return [text.lstrip()]
    lines = [""]
    for word in _WORD_GAP.split(text):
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
    return round(_LINE_PITCH * size)


def _fitted(
    text: str, face: Face, sizes: tuple[int, int], box: tuple[int, int]
) -> tuple[list[str], int, bool]:
    width, height = box
    size, smallest = sizes
    longest_word = max(_WORD_GAP.split(text), key=len)
    for tried in [*range(size, smallest, -max(1, size // _SHRINKING_STEPS)), smallest]:
        lines = wrap(text, face, tried, width)
        room = max(1, height // _pitch(tried))
        splits_word = text_width(longest_word, face, tried) > width and tried > smallest
        if len(lines) <= room and not splits_word and _pitch(tried) <= height + tried // 4:
            return lines, tried, False
    if len(lines) <= room:
        return lines, smallest, False
    last = " ".join(lines[room - 1 : room + 1])
    number = text.rpartition(" ")[2]  # it tells namesakes apart, so it stays
    end = f"… {number}" if number.isdigit() and len(number) <= 3 else "…"
    while last and text_width(last + end, face, smallest) > width:
        last = last[:-1]
    return [*lines[: room - 1], last + end], smallest, True


@lru_cache(maxsize=400)
def render_block(
    text: str, face: Face, sizes: tuple[int, int], colour: RGB, box: tuple[int, int], align: float
) -> Block:
    """Text that fits `box`, at the first of `sizes` or shrunk as far as the second, then cut.

    `align` places short lines: 0 is left, 0.5 centred and 1 right.
    """
    text = printable(text[:_LONGEST_TEXT])
    lines, size, is_cut = _fitted(text, face, sizes, box)
    right_to_left = reads_right_to_left(text)
    if right_to_left and align == 0:
        align = 1
    rows = [runs_of(line, face, right_to_left=right_to_left) for line in lines]
    widths = [[run.width(size) for run in runs] for runs in rows]
    margin = size // 5  # room for accents and tails
    height = _pitch(size) * len(rows) + 2 * margin
    image = Surface((max(1, *map(sum, widths)), height), pygame.SRCALPHA)
    image.fill((*colour, 0))
    for row, runs in enumerate(rows):
        x = round((image.width - sum(widths[row])) * align)
        baseline = margin + row * _pitch(size) + round(_BASELINE * size)
        for run, width in zip(runs, widths[row], strict=True):
            run.draw(image, x, baseline, size, colour)
            x += width
    return Block(image, is_cut)
