"""Draws a position. It changes at once, and the animation is planned from the difference."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from pygame import FRect

from game.rules import Area, Colour, Position
from game.rules.cells import Cell, cells_in
from game.ui.art import pieces
from game.ui.art.shapes import glow
from game.ui.board.geometry import Geometry, fit
from game.ui.board.ground import ground
from game.ui.board.particles import Spores
from game.ui.kit.frame import Frame, Memo

POP_SECONDS = 0.32
_THREAD_SECONDS = 0.3
_FLOOD_SECONDS = 0.3
_FLOOD_DELAY = 0.05  # for each cell of distance from where the flood starts
_LONG_AGO = float("-inf")


class _Flood(NamedTuple):
    owner: Colour | None
    since: float


@dataclass(frozen=True)
class Look:
    labels: bool = True
    ground: float = 1.0  # the empty board's opacity


LABELLED = Look()


@lru_cache(maxsize=16)
def enclosed_areas(position: Position) -> list[Area]:
    return [area for area in position.areas() if not position.is_open(area)]


def _overshoot(share: float) -> float:
    return 1 + 2.9 * (share - 1) ** 3 + 1.9 * (share - 1) ** 2


class BoardView:
    def __init__(self, position: Position, areas: list[Area] | None = None) -> None:
        self.position = Position(position.side)
        self.areas: list[Area] = []
        self.spores = Spores()
        self._stones: dict[Cell, tuple[Colour, float]] = {}  # with when each was placed
        self._wilting: dict[Cell, tuple[Colour, float]] = {}
        self._floods: dict[Cell, _Flood] = {}
        self._sprouted: list[Cell] = []  # stones whose spores are not out yet
        self._still_at = _LONG_AGO
        self._flood_memo, self._stone_memo, self.tally_memo = Memo(), Memo(), Memo()
        self.show(position, _LONG_AGO, areas)

    def show(self, position: Position, now: float, areas: list[Area] | None = None) -> None:
        """`areas` are those to flood; by default, the enclosed ones."""
        if areas is None:
            areas = enclosed_areas(position)
        if position == self.position and areas == self.areas:
            return
        if position.side != self.position.side:
            self._stones, self._floods, self._wilting, self._sprouted = {}, {}, {}, []
        stones = {cell: colour for colour in Colour for cell in cells_in(position.stones(colour))}
        kept = {cell: old for cell, old in self._stones.items() if stones.get(cell) is old[0]}
        self._wilting = {c: (old[0], now) for c, old in self._stones.items() if c not in stones}
        fresh = [cell for cell in stones if cell not in kept]
        self._stones = kept | {cell: (stones[cell], now) for cell in fresh}
        self._sprouted = fresh if len(fresh) <= 2 and now > _LONG_AGO else []
        self._plan_floods(position.side, areas, fresh, now)
        self.position, self.areas = position, areas
        self._still_at = max(
            [now + POP_SECONDS, *(f.since + _FLOOD_SECONDS for f in self._floods.values())]
        )

    def _plan_floods(self, side: int, areas: list[Area], fresh: list[Cell], now: float) -> None:
        centres, floods = fit(side, (0, 0, 1000, 1000), 0), {}
        for area in areas:
            cells = list(cells_in(area.cells))
            source = centres.centres[fresh[-1] if fresh else cells[0]]
            steps = {
                c: math.dist(source, centres.centres[c]) / (1.73 * centres.radius) for c in cells
            }
            nearest = min(steps.values())
            for cell in cells:
                old = self._floods.get(cell)
                since = now + _FLOOD_DELAY * (steps[cell] - nearest)
                floods[cell] = old if old and old.owner is area.owner else _Flood(area.owner, since)
        self._floods = floods

    def skip(self) -> None:
        self._stones = {cell: (colour, _LONG_AGO) for cell, (colour, _at) in self._stones.items()}
        self._floods = {
            cell: _Flood(flood.owner, _LONG_AGO) for cell, flood in self._floods.items()
        }
        self._wilting = {}

    def draw_ground(self, frame: Frame, rect: FRect, look: Look) -> Geometry:
        """The board and its areas. Marks on cells go between this and `draw_stones`."""
        scale, theme, canvas = frame.scale, frame.theme, frame.canvas
        pixels = rect.x * scale, rect.y * scale, rect.w * scale, rect.h * scale
        geometry = fit(self.position.side, pixels, 0.75 if look.labels else 0.25)
        label_size = frame.pixels(15 * frame.text_scale) if look.labels else 0
        canvas.put_centred(
            ground(geometry.side, geometry.radius, theme, label_size), geometry.centre, look.ground
        )
        self._flood_memo.draw(
            frame,
            (self._moment(frame), geometry, look),
            partial(self._draw_floods, frame, geometry, look),
        )
        if frame.now < self._still_at and not frame.is_calm:
            frame.animate()
        return geometry

    def _moment(self, frame: Frame) -> object:
        """The same for all frames that look the same."""
        return self.position, self.areas, min(frame.now, self._still_at)

    def _draw_floods(self, frame: Frame, geometry: Geometry, look: Look) -> None:
        for cell, (owner, since) in self._floods.items():
            share = 1 if frame.is_calm else (frame.now - since) / _FLOOD_SECONDS
            image = pieces.territory(geometry.radius, frame.theme, owner)
            frame.canvas.put_centred(image, geometry.centres[cell], min(share, 1) * look.ground)

    def draw_stones(self, frame: Frame, geometry: Geometry) -> None:
        self._stone_memo.draw(
            frame, (self._moment(frame), geometry), partial(self._draw_stones, frame, geometry)
        )

    def _draw_stones(self, frame: Frame, geometry: Geometry) -> None:
        now = math.inf if frame.is_calm else frame.now
        theme, put, radius, centres = (
            frame.theme,
            frame.canvas.put_centred,
            geometry.radius,
            geometry.centres,
        )
        if theme.is_lush:
            halos = {
                colour: glow(round(1.3 * radius), theme.army(colour).ink, 1.1) for colour in Colour
            }
            for cell, (colour, since) in self._stones.items():
                put(halos[colour], centres[cell], (now - since) / POP_SECONDS)
        self._draw_threads(frame, geometry, now)
        size = max(1, round(radius * pieces.CAP_SHARE))
        for stones, is_growing in ((self._wilting, False), (self._stones, True)):
            for cell, (colour, since) in stones.items():
                image = pieces.cap(size, theme, colour, cell % pieces.VARIANTS)
                if (share := (now - since) / POP_SECONDS) < 1:
                    grown = _overshoot(0.2 + 0.8 * share) if is_growing else 1 - share
                    put(pieces.scaled(image, round(20 * grown)), centres[cell])
                elif is_growing:
                    put(image, centres[cell])
        while self._sprouted:
            cell = self._sprouted.pop()
            at, colour = (
                (centres[cell][0] / frame.scale, centres[cell][1] / frame.scale),
                self._stones[cell][0],
            )
            self.spores.burst(
                at, theme.army(colour).ink, frame.now, 12, 2 * radius / frame.scale, 1.0, -22
            )

    def _draw_threads(self, frame: Frame, geometry: Geometry, now: float) -> None:
        stones, radius, steps = self._stones, geometry.radius, pieces.GROWTH_STEPS
        for cell, (colour, first) in stones.items():
            for way, other, middle in geometry.links[cell]:
                if (friend := stones.get(other)) and friend[0] is colour:
                    grown = steps
                    if (share := (now - max(first, friend[1])) / _THREAD_SECONDS) < 1:
                        grown = max(1, int(share * steps)) * (-1 if first > friend[1] else 1)
                    image = pieces.thread(
                        radius, frame.theme.army(colour).thread, way, cell % 2, grown
                    )
                    frame.canvas.put_centred(image, middle)
