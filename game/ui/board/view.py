"""Draws a position. It changes at once, and the animation is planned from the difference."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pygame import FRect, Surface

from game.rules import Area, Colour, Position
from game.rules.bitboard import spread
from game.rules.cells import Cell, Cells, cells_in, mask_of
from game.tactics.ground import Footing, Holding, areas_of, holding_of
from game.ui.art import hyphae, pieces, soil
from game.ui.art.theme import Theme
from game.ui.board.effects import Effects, steps_from
from game.ui.board.geometry import Geometry, fit
from game.ui.board.ground import ground
from game.ui.kit.frame import Frame, Memo

POP_SECONDS = 0.32
_THREAD_SECONDS = 0.42
_MAT_SECONDS = 0.24
_MAT_DELAY = 0.08  # for each cell of distance from where the mat starts
_CLUMP_DELAY = 0.22
_CLUMP_SECONDS = 1.3  # mushrooms spring up as ground is sealed, and then leave it clear
_THROB_SECONDS = 0.28
_CLUMP_FOOT = 0.36  # below the cell's centre, in radii
_UNCOUNTED_OPACITY = 0.3
_IMAGINED_OPACITY = 0.4
_SMALL_TIE = 6  # cells; a larger tied area is just ground that nobody has yet
LONG_AGO = float("-inf")


class _Stone(NamedTuple):
    colour: Colour
    since: float


class _Patch(NamedTuple):
    holding: Holding
    since: float
    before: Holding | None = None  # seen until a mat has grown over it


@dataclass(frozen=True)
class Look:
    labels: bool = True
    ground: float = 1.0  # the empty board's opacity
    held: bool = True  # the marks on ground that is held or tied, and the ways in
    tallies: bool = True  # without them, pointing at an area tells nothing either
    badges: bool = True  # the tallies of areas that are not pointed at


LABELLED = Look()


def _overshoot(share: float) -> float:
    return 1 + 2.9 * (share - 1) ** 3 + 1.9 * (share - 1) ** 2


def _resized(image: Surface, share: float) -> Surface:
    twentieths = round(20 * share) if share > 0.9 else 2 * round(10 * share)
    return image if twentieths == 20 else pieces.scaled(image, twentieths)


def variant_of(cell: Cell) -> int:
    return (cell * cell // 5 + cell) % pieces.VARIANTS


def roots_of(radius: int, theme: Theme, colour: Colour, variant: int) -> Surface:
    palette = theme.palette(colour)
    # Round Black's stones a halo would look like Black's ground, and they would sink into it.
    halo = palette.ink if colour is Colour.WHITE and theme.is_lush and not theme.is_sunlit else None
    return hyphae.roots(radius, palette.thread, halo, variant)


class BoardView:
    def __init__(self, position: Position, areas: list[Area] | None = None) -> None:
        self.position = Position(position.side)
        self.areas: list[Area] = []
        self.settled: Cells = 0  # safe, or counted at the end
        self._won = dict.fromkeys(Colour, 0)  # the same cells, by owner
        self.effects = Effects()
        self.spores = self.effects.spores
        self.under_memo = Memo()  # for the marks under the stones
        self.over_memo = Memo()
        self._stones: dict[Cell, _Stone] = {}
        self._wilting: dict[Cell, _Stone] = {}
        self._throbs: dict[Cell, float] = {}  # when a wave meets each stone
        self._patches: dict[Cell, _Patch] = {}
        self._patches_still_at = LONG_AGO
        self._stones_still_at = LONG_AGO
        self._patch_memo = Memo()
        self._stone_memo = Memo()
        self.show(position, LONG_AGO, areas)

    def show(self, position: Position, now: float, areas: list[Area] | None = None) -> Cells:
        """`areas` are those to show, by default all. Returns the cells that a stone has sealed."""
        is_count = areas is not None
        if areas is None:
            areas = areas_of(position)
        old, was_won = self.position, self._won
        if position == old and areas == self.areas:
            return 0
        if position.side != old.side:
            self._stones, self._patches = {}, {}
        placed = self._plan_stones(position, now)
        self._plan_patches(position, areas, placed, now)
        self.position, self.areas = position, areas
        is_onward = position.side == old.side and not self._wilting and placed.bit_count() <= 2
        if not is_onward or now == LONG_AGO:
            self.effects.clear()
            return 0
        sealed = 0
        for colour in Colour:
            for cell in cells_in(placed & position.stones(colour)):
                self.effects.sprout(cell, colour, now)
            won = self._won[colour] & ~was_won[colour]
            if won and is_count:
                self.effects.count(colour, won, now)
            elif won and placed and not position.is_over:
                self._throbs |= self.effects.seal(colour, position.stones(colour), won, placed, now)
                sealed |= won
        throbs_end = max(self._throbs.values(), default=now) + _THROB_SECONDS
        self._stones_still_at = max(self._stones_still_at, throbs_end)
        return sealed

    def _plan_stones(self, position: Position, now: float) -> Cells:
        """Returns the new ones."""
        colours = {cell: colour for colour in Colour for cell in cells_in(position.stones(colour))}
        kept = {c: old for c, old in self._stones.items() if colours.get(c) is old.colour}
        gone = self._stones.keys() - kept.keys()
        self._wilting = {cell: _Stone(self._stones[cell].colour, now) for cell in gone}
        fresh = {cell: _Stone(colour, now) for cell, colour in colours.items() if cell not in kept}
        self._stones = dict(sorted((kept | fresh).items()))  # images overlap, so order shows
        self._throbs = {c: at for c, at in self._throbs.items() if at + _THROB_SECONDS > now}
        self._stones_still_at = now + _THREAD_SECONDS
        return mask_of(fresh)

    def _plan_patches(
        self, position: Position, areas: list[Area], placed: Cells, now: float
    ) -> None:
        """Held ground changes at once: it does so too often to make a show of it."""
        patches: dict[Cell, _Patch] = {}
        self.settled, self._won = 0, dict.fromkeys(Colour, 0)
        for area in areas:
            stands = holding_of(position, area)
            if stands.footing is Footing.SAFE or position.is_over:
                self.settled |= area.cells
            if stands.footing is Footing.SAFE and stands.owner:
                self._won[stands.owner] |= area.cells
                patches |= self._plan_mat(area.cells, stands, placed, now)
            elif stands.owner or position.is_over or area.size <= _SMALL_TIE:
                patches |= dict.fromkeys(cells_in(area.cells), _Patch(stands, LONG_AGO))
        self._patches = dict(sorted(patches.items()))
        latest = max((patch.since for patch in patches.values()), default=LONG_AGO)
        self._patches_still_at = latest + _CLUMP_DELAY + _CLUMP_SECONDS

    def _plan_mat(
        self, cells: Cells, stands: Holding, placed: Cells, now: float
    ) -> dict[Cell, _Patch]:
        """It spreads from the new stone, over the cells that do not have it yet."""
        patches = {}
        first = spread(placed) & cells or cells & -cells
        for cell, steps in steps_from(first, cells).items():
            old = self._patches.get(cell)
            if old and old.holding == stands:
                patches[cell] = old
            else:
                before = old.holding if old and old.holding.footing is not Footing.SAFE else None
                patches[cell] = _Patch(stands, now + _MAT_DELAY * steps, before)
        return patches

    def skip(self) -> None:
        for cell, stone in self._stones.items():
            if stone.since > LONG_AGO:
                self._stones[cell] = _Stone(stone.colour, LONG_AGO)
        for cell, patch in self._patches.items():
            if patch.since > LONG_AGO:
                self._patches[cell] = _Patch(patch.holding, LONG_AGO)
        self._wilting, self._throbs = {}, {}
        self._stones_still_at = self._patches_still_at = LONG_AGO
        self.effects.clear()

    def draw_ground(self, frame: Frame, rect: FRect, look: Look) -> Geometry:
        """The board and its areas. Marks on cells go between this and `draw_stones`."""
        scale = frame.scale
        pixels = rect.x * scale, rect.y * scale, rect.w * scale, rect.h * scale
        geometry = fit(self.position.side, pixels, 0.75 if look.labels else 0.25)
        label_size = frame.pixels(15 * frame.text_scale) if look.labels else 0
        image = ground(geometry.side, geometry.radius, frame.theme, label_size, frame.light)
        frame.canvas.put_centred(image, geometry.centre, look.ground)
        frame.canvas.end_scenery()
        key = self._moment(frame, self._patches_still_at), self.areas, geometry, look
        self._patch_memo.draw(frame, key, partial(self._draw_patches, frame, geometry, look))
        return geometry

    def draw_stones(self, frame: Frame, geometry: Geometry, imagined: Cells) -> None:
        key = self._moment(frame, self._stones_still_at), geometry, imagined
        self._stone_memo.draw(frame, key, partial(self._draw_stones, frame, geometry, imagined))

    def _moment(self, frame: Frame, still_at: float) -> object:
        """A key that is equal for frames that look alike. It animates until `still_at`."""
        if frame.is_calm or frame.now >= still_at:
            return self.position
        frame.animate()
        return self.position, frame.now

    def _draw_patches(self, frame: Frame, geometry: Geometry, look: Look) -> None:
        now = math.inf if frame.is_calm else frame.now
        theme, radius, put = frame.theme, geometry.radius, frame.canvas.put_centred
        mats = []
        for cell, (stands, since, before) in self._patches.items():
            bare: Holding | None = stands
            if stands.footing is Footing.SAFE and stands.owner:
                mats.append((cell, stands.owner, now - since))
                bare = before if now - since < _MAT_SECONDS else None
            if bare and look.held:
                put(_bare_image(radius, theme, bare), geometry.centres[cell], look.ground)
        for cell, owner in self._uncounted(now):
            mat = soil.mat(radius, theme, owner, variant_of(cell))
            put(mat, geometry.centres[cell], _UNCOUNTED_OPACITY)
        for cell, owner, age in mats:
            mat = soil.mat(radius, theme, owner, variant_of(cell))
            put(mat, geometry.centres[cell], min(age / _MAT_SECONDS, 1) * look.ground)
        for cell, owner, age in mats:
            risen = (age - _CLUMP_DELAY) / POP_SECONDS
            if risen > 0 and (left := (_CLUMP_DELAY + _CLUMP_SECONDS - age) / POP_SECONDS) > 0:
                clump = soil.clump(radius, theme, owner, variant_of(cell))
                size = _overshoot(risen) if risen < 1 else min(1, left)
                x, y = geometry.centres[cell]
                put(_resized(clump, size), (x, y + _CLUMP_FOOT * radius))

    def _uncounted(self, now: float) -> Iterator[tuple[Cell, Colour]]:
        """Ground that was safe, and waits for the count to reach it."""
        is_counting = self.position.is_over and (
            self.position.empty & ~self.settled or now < self._patches_still_at
        )
        for colour in Colour if is_counting else ():
            for cell in cells_in(self.position.safe_cells(colour)):
                patch = self._patches.get(cell)
                if not patch or now - patch.since < _MAT_SECONDS:
                    yield cell, colour

    def _draw_stones(self, frame: Frame, geometry: Geometry, imagined: Cells) -> None:
        now = math.inf if frame.is_calm else frame.now
        theme, radius, put = frame.theme, geometry.radius, frame.canvas.put_centred
        if theme.is_lush:
            for cell, (colour, since) in self._stones.items():
                if not imagined >> cell & 1:
                    image = roots_of(radius, theme, colour, variant_of(cell))
                    put(image, geometry.centres[cell], (now - since) / _THREAD_SECONDS)
        self._draw_threads(frame, geometry, now, imagined)
        size = max(1, round(radius * pieces.CAP_SHARE))

        def image_of(cell: Cell, colour: Colour) -> Surface:
            if imagined >> cell & 1:
                return pieces.sketch(size, theme, colour)
            return pieces.cap(size, theme, colour, variant_of(cell))

        for cell, (colour, since) in self._wilting.items():
            if (share := (now - since) / POP_SECONDS) < 1:
                put(_resized(image_of(cell, colour), 1 - share), geometry.centres[cell])
        for cell, (colour, since) in self._stones.items():
            image = image_of(cell, colour)
            if (share := (now - since) / POP_SECONDS) < 1:
                image = _resized(image, _overshoot(0.2 + 0.8 * share))
            elif 0 < (share := (now - self._throbs.get(cell, LONG_AGO)) / _THROB_SECONDS) < 1:
                image = _resized(image, 1 + 0.1 * round(2.4 * math.sin(math.pi * share)))
            put(image, geometry.centres[cell])

    def _draw_threads(self, frame: Frame, geometry: Geometry, now: float, imagined: Cells) -> None:
        steps = hyphae.GROWTH_STEPS
        for cell, stone in self._stones.items():
            for way, other, middle in geometry.links[cell]:
                friend = self._stones.get(other)
                if not friend or friend.colour is not stone.colour:
                    continue
                grown = steps
                if (share := (now - max(stone.since, friend.since)) / _THREAD_SECONDS) < 1:
                    grown = max(1, int(share * steps)) * (-1 if stone.since > friend.since else 1)
                colour = frame.theme.palette(stone.colour).thread
                variant = cell % hyphae.LINK_VARIANTS
                image = hyphae.link(geometry.radius, colour, way, variant, grown)
                is_imagined = imagined & (1 << cell | 1 << other)
                frame.canvas.put_centred(image, middle, _IMAGINED_OPACITY if is_imagined else 1)


def _bare_image(radius: int, theme: Theme, stands: Holding) -> Surface:
    if stands.owner:
        return soil.held(radius, theme, stands.owner, stands.grip)
    return pieces.owner_mark(radius, None, theme.soft)
