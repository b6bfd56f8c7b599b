"""What plays over the board and changes nothing: waves, cells flying to the score, fireworks.

Each is planned in cells when it happens, and placed when the board is next drawn.
"""

import math
import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pygame import Surface, Vector2

from game.rules import Colour, Position
from game.rules.bitboard import spread
from game.rules.cells import Cell, Cells, board_cells, cells_in
from game.ui.art import pieces, soil
from game.ui.art.shapes import glow
from game.ui.art.theme import RGB, Theme, mix
from game.ui.board.geometry import Geometry
from game.ui.board.particles import Spores
from game.ui.kit.fonts import Face, render_block
from game.ui.kit.frame import Frame
from game.ui.kit.inputs import Point

SEAL_SIZES = (1, 3, 6, 12)  # the fewest cells for each size of seal
_WAVE_REACHES = (2, 4, 8, 30)  # in stones, for each size
_WAVE_STEP_SECONDS = 0.07
_RING_STEP_SECONDS = 0.16
_FLIGHT_SECONDS = 0.75
_TAKE_OFF_SECONDS = 0.9  # after the seal, so that its mushrooms are seen to grow first
_TAKE_OFF_SPREAD = 0.7
_COUNT_SPREAD = 0.2
_TALLY_SECONDS = 1.5
_FLARE_SECONDS = 0.4
_FLARE_STRENGTHS = (1.2, 1.9, 1.7, 1.3, 0.9, 0.6, 0.35, 0.15)
_SUNNY_WHITE = (255, 244, 130)
_SPARK_TAIL = (0.0, 0.25, 0.5, 0.75)  # how far behind each glow is, in links


class _Burst(NamedTuple):
    cell: Cell
    colour: Colour | None
    born: float
    spores: int
    reach: float  # in radii
    life: float = 1.0
    fall: float = -22


class _Spark(NamedTuple):
    start: Cell
    end: Cell
    colour: Colour
    born: float


class _Visit(NamedTuple):
    cell: Cell
    colour: Colour
    born: float


class _Tally(NamedTuple):
    cells: Cells
    colour: Colour
    born: float


def seal_size(cells: Cells) -> int:
    """From 0, for a cell or two, to 3."""
    return sum(cells.bit_count() >= fewest for fewest in SEAL_SIZES[1:])


def steps_from(start: Cells, through: Cells) -> dict[Cell, int]:
    """How far each cell that can be reached is, walking only on `through`."""
    steps: dict[Cell, int] = {}
    front, distance = start, 0
    while front:
        steps |= dict.fromkeys(cells_in(front), distance)
        through &= ~front
        front = spread(front) & through
        distance += 1
    return steps


def _wave_times(stones: Cells, won: Cells, placed: Cells, now: float) -> dict[Cell, float]:
    """It goes all round the cells won, and further through the threads the more they are."""
    wall = spread(won) & stones
    steps = steps_from(placed & stones or wall & -wall, stones)
    while apart := [cell for cell in cells_in(wall) if cell not in steps]:
        steps |= steps_from(1 << apart[0], stones)  # a wall may be of several groups
    reach = max(_WAVE_REACHES[seal_size(won)], *(steps[cell] for cell in cells_in(wall)))
    return {cell: now + _WAVE_STEP_SECONDS * step for cell, step in steps.items() if step <= reach}


class Effects:
    def __init__(self) -> None:
        self.spores = Spores()
        self.sprouts = True  # whether each new stone gives off spores
        self.score_places: Mapping[Colour, Point] = {}  # in layout units
        self._bursts: list[_Burst] = []
        self._sparks: list[_Spark] = []
        self._flares: list[_Visit] = []
        self._flights: list[_Visit] = []
        self._tallies: list[_Tally] = []

    def clear(self) -> None:
        self.spores.clear()
        for planned in (self._bursts, self._sparks, self._flares, self._flights, self._tallies):
            planned.clear()

    def in_flight(self, colour: Colour) -> int:
        return sum(flight.colour is colour for flight in self._flights)

    def sprout(self, cell: Cell, colour: Colour, now: float) -> None:
        if self.sprouts:
            self._bursts.append(_Burst(cell, colour, now, 10, 2))

    def cheer(self, cells: Sequence[Cell], colour: Colour | None, now: float) -> None:
        for index, cell in enumerate(cells):
            spores = max(2, min(16, 90 // len(cells)))
            self._bursts.append(_Burst(cell, colour, now + 0.5 * index / len(cells), spores, 2))

    def celebrate(
        self, position: Position, winner: Colour | None, now: float, *, is_loss: bool
    ) -> None:
        """Fireworks for a win, a slow fall for a loss, and both colours for a draw."""
        cells = board_cells(position.side)
        is_win = winner is not None and not is_loss
        for index in range(12 if is_win else 4):
            colour = winner or list(Colour)[index % 2]
            born, reach = now + 0.14 * index, 0.65 * position.side
            fall = 220 if is_loss else 60
            self._bursts.append(_Burst(random.choice(cells), colour, born, 20, reach, 2, fall))
        if winner and is_win:  # and a ring of light spreads over the winner's stones
            steps = steps_from(1 << cells[len(cells) // 2], position.board)
            for cell in cells_in(position.stones(winner)):
                self._flares.append(_Visit(cell, winner, now + _RING_STEP_SECONDS * steps[cell]))

    def seal(
        self, owner: Colour, stones: Cells, won: Cells, placed: Cells, now: float
    ) -> dict[Cell, float]:
        """Returns when the wave meets each of the owner's `stones` that it reaches."""
        steps = steps_from(placed, won | stones)
        cells = sorted(cells_in(won), key=lambda cell: steps.get(cell, 0))
        times = _wave_times(stones, won, placed, now)
        for cell, time in times.items():
            self._flares.append(_Visit(cell, owner, time))
            for other in cells_in(spread(1 << cell) & stones):
                if times.get(other, time) > time:
                    self._sparks.append(_Spark(cell, other, owner, time))
        self.cheer(cells, owner, now + _TAKE_OFF_SECONDS)
        self._tallies.append(_Tally(won, owner, now + 0.2))
        self._fly(cells, owner, now + _TAKE_OFF_SECONDS, _TAKE_OFF_SPREAD)
        return times

    def count(self, owner: Colour, won: Cells, now: float) -> None:
        self._fly(list(cells_in(won)), owner, now, _COUNT_SPREAD)

    def _fly(self, cells: Sequence[Cell], owner: Colour, start: float, within: float) -> None:
        if owner in self.score_places:
            gap = min(0.08, within / len(cells))
            self._flights += [_Visit(cell, owner, start + gap * i) for i, cell in enumerate(cells)]

    def draw(self, frame: Frame, geometry: Geometry) -> None:
        if frame.is_calm:
            self.clear()
        self._release_bursts(frame, geometry)
        self._draw_flares(frame, geometry)
        self._draw_sparks(frame, geometry)
        self.spores.draw(frame)
        self._draw_flights(frame, geometry)
        self._draw_tallies(frame, geometry)
        if self._flares or self._flights or self._tallies:
            frame.animate()

    def _release_bursts(self, frame: Frame, geometry: Geometry) -> None:
        for cell, colour, born, count, reach, life, fall in self._bursts:
            x, y = geometry.centres[cell]
            at = x / frame.scale, y / frame.scale
            tint = _light(frame.theme, colour) if colour else frame.theme.guide
            self.spores.burst(
                at, tint, born, count, reach * geometry.radius / frame.scale, life, fall
            )
        self._bursts = []

    def _draw_flares(self, frame: Frame, geometry: Geometry) -> None:
        self._flares = [flare for flare in self._flares if frame.now - flare.born < _FLARE_SECONDS]
        for cell, colour, born in self._flares:
            if (share := (frame.now - born) / _FLARE_SECONDS) >= 0:
                strength = _FLARE_STRENGTHS[int(share * len(_FLARE_STRENGTHS))]
                tint = mix(_light(frame.theme, colour), (255, 255, 255), 0.35)
                image = glow(round(1.3 * geometry.radius), tint, strength)
                frame.canvas.speck(image, *geometry.centres[cell])

    def _draw_sparks(self, frame: Frame, geometry: Geometry) -> None:
        life = _WAVE_STEP_SECONDS * (1 + _SPARK_TAIL[-1])
        self._sparks = [spark for spark in self._sparks if frame.now < spark.born + life]
        for start, end, colour, born in self._sparks:
            tint = mix(_light(frame.theme, colour), (255, 255, 255), 0.6)
            for behind in _SPARK_TAIL:
                share = (frame.now - born) / _WAVE_STEP_SECONDS - behind
                if 0 <= share <= 1:
                    at = Vector2(geometry.centres[start]).lerp(geometry.centres[end], share)
                    image = glow(round(geometry.radius * (0.7 - 0.4 * behind)), tint, 2.2 - behind)
                    frame.canvas.speck(image, at.x, at.y)

    def _draw_flights(self, frame: Frame, geometry: Geometry) -> None:
        flights, self._flights = self._flights, []
        for flight in flights:
            cell, colour, born = flight
            share = (frame.now - born) / _FLIGHT_SECONDS
            place = self.score_places.get(colour)
            if place is None:
                continue
            if share >= 1:
                self.spores.burst(
                    place, _light(frame.theme, colour), born + _FLIGHT_SECONDS, 3, 34, 0.4, 0
                )
                continue
            self._flights.append(flight)
            if share >= 0:
                start, end = Vector2(geometry.centres[cell]), Vector2(place) * frame.scale
                bend = Vector2(start.x, max(0, min(start.y, end.y) - geometry.radius))
                eased = share * share * (2 - share)
                at = start.lerp(bend, eased).lerp(bend.lerp(end, eased), eased)
                image = soil.token(geometry.radius, frame.theme, colour)
                swell = min(1.0, 0.3 + 6 * share, 0.5 + 2 * (1 - share))
                frame.canvas.speck(pieces.scaled(image, 2 * round(10 * swell)), at.x, at.y)

    def _draw_tallies(self, frame: Frame, geometry: Geometry) -> None:
        self._tallies = [t for t in self._tallies if frame.now < t.born + _TALLY_SECONDS]
        for cells, colour, born in self._tallies:
            if (share := (frame.now - born) / _TALLY_SECONDS) < 0:
                continue
            size = round(min(geometry.radius, 40 * frame.scale) * (1.3 + 0.3 * seal_size(cells)))
            image = pieces.outlined(_number(cells, size, frame.theme, colour), frame.theme.panel)
            swell = min(1.0, 0.4 + 6 * share, 8 * (1 - share))
            x, y = geometry.middle(cells)
            rise = 0.8 * geometry.radius * math.sqrt(share)
            frame.canvas.speck(pieces.scaled(image, 2 * round(10 * swell)), x, y - rise)


def _number(cells: Cells, size: int, theme: Theme, colour: Colour) -> Surface:
    text, ink = f"+{cells.bit_count()}", theme.palette(colour).ink
    return render_block(text, Face.DISPLAY, (size, size), ink, (999, 999), 0.5).image


def _light(theme: Theme, colour: Colour) -> RGB:
    """By day the inks are dark, and would look like soot."""
    palette = theme.palette(colour)
    if not theme.is_sunlit:
        return palette.ink
    return mix(palette.ground, palette.ink, 0.45) if colour is Colour.BLACK else _SUNNY_WHITE
