"""What a turn does, from the rules alone: one detector for each fact.

A detector says what is true of a turn, not whether it was wise: that is the engine's part.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import chain, count
from math import inf

from game.rules import PASS, Area, Colour, Position
from game.rules.bitboard import spread
from game.rules.cells import STRIDE, Cell, Cells, cells_in, mask_of
from game.rules.history import Line, after_line

_FIGHT_CELLS = 10  # in a larger area, the count of the border says little about the end
_THREAT_CELLS = 3
_SPOILT_SHARE = 2 / 3  # of a planned seal: the most that may still be sealed
_DETOUR = 3  # steps
_SHUT_CELLS = 4
_PLANTING_RINGS = (1, 2)


class Purpose(Enum):
    """The facts. Each one's detector says exactly when it holds."""

    PLANT = "plant"
    SEED = "seed"
    SEAL = "seal"
    TRIANGLE = "triangle"
    TIP = "tip"
    SPLIT = "split"
    INVADE = "invade"
    TWO_BORDERS = "two-borders"
    BLOCK = "block"
    LAST_MOVE = "last-move"
    HOLD = "hold"
    SPOIL = "spoil"
    THREATEN = "threaten"
    SHUT_OUT = "shut-out"
    REACH = "reach"
    FILL = "fill"
    WAIT = "wait"
    PASS_TO_WIN = "pass-to-win"
    PASS = "pass"


@dataclass(frozen=True)
class Effect:
    """A turn, and one true thing about it."""

    player: Colour
    actions: Line
    purpose: Purpose
    cells: Cells = 0  # the ground that it is about
    stake: float = 0  # roughly in cells, to rank the effects of one turn
    threat: Line = ()  # the turn that it blocks, or that it prepares
    border: tuple[int, int] = (0, 0)  # the player's stones round the cells, and the other's


def effects_of(before: Position, actions: Line) -> list[Effect]:
    """What a legal turn does at once. Of two with the same stake, the first says more."""
    turn = _Turn(before, actions)
    if PASS in actions:
        wins = (before.final_pass_lead or 0) > 0
        return [Effect(turn.me, actions, Purpose.PASS_TO_WIN if wins else Purpose.PASS, stake=1)]
    detectors = (_plant,) if before.is_setup else _DETECTORS
    return [effect for detect in detectors for effect in detect(turn) if effect.cells]


def ring_of(side: int, cell: Cell) -> int:
    """How many steps in from the edge."""
    centre = side - 1
    row, number = divmod(cell, STRIDE)
    return centre - max(abs(row - centre), abs(number - centre), abs(row - number))


def is_planting_cell(side: int, cell: Cell) -> bool:
    return ring_of(side, cell) in _PLANTING_RINGS and ring_of(side, cell) < side - 1


def placing_turns(position: Position) -> Iterator[tuple[Line, Position]]:
    """Each distinct way to finish the turn with stones, and the position after it."""
    tried = 0
    for first in cells_in(position.legal_cells):
        half = position.after_legal(first)
        tried |= 1 << first
        if not half.is_mid_turn:
            yield (first,), half
            continue
        for second in cells_in(half.legal_cells & ~tried):
            yield (first, second), half.after_legal(second)


def _border_lead(area: Area, colour: Colour) -> int:
    return area.border_count(colour) - area.border_count(colour.other)


def _ownership(area: Area, colour: Colour) -> int:
    """1 in the colour's own area, 0 in a tied one, -1 in the other's."""
    return max(-1, min(1, _border_lead(area, colour)))


def _is_firm(position: Position, area: Area) -> bool:
    return area.size <= _FIGHT_CELLS or position.is_safe(area)


def _newly_safe(before: Position, after: Position, colour: Colour) -> Cells:
    return after.safe_cells(colour) & ~before.safe_cells(colour)


class _Turn:
    def __init__(self, before: Position, actions: Line) -> None:
        self.before = before
        self.actions = actions
        self.me = before.mover
        self.stones = mask_of(actions)
        self.after = after_line(before, actions)

    def effect(self, purpose: Purpose, cells: Cells, stake: float, threat: Line = ()) -> Effect:
        return Effect(self.me, self.actions, purpose, cells, stake, threat)

    def on_area(self, purpose: Purpose, area: Area) -> Effect:
        border = area.border_count(self.me), area.border_count(self.me.other)
        return Effect(self.me, self.actions, purpose, area.cells, area.size, border=border)

    @cached_property
    def changes(self) -> list[tuple[Area, list[Area]]]:
        """Each area that was played in, and the parts that are left of it."""
        parts = self.after.areas()
        played_in = (area for area in self.before.areas() if area.cells & self.stones)
        return [(area, [p for p in parts if p.cells & area.cells]) for area in played_in]

    def gain(self, area: Area, parts: list[Area], part: Area) -> int:
        """How much better a firm part stands for the mover than its whole did, from 0 to 2."""
        was = _ownership(area, self.me)
        if len(parts) > 1 and not _is_firm(self.before, area):
            was = min(was, 0)  # a lead on open ground was worth nothing
        return max(0, _ownership(part, self.me) - was) if _is_firm(self.after, part) else 0

    def gains(self, area: Area, parts: list[Area]) -> list[Area]:
        return [part for part in parts if self.gain(area, parts, part)]

    @cached_property
    def gained(self) -> Cells:
        return sum(part.cells for change in self.changes for part in self.gains(*change))

    @cached_property
    def swing(self) -> int:
        """What the gains add to the mover's lead: a cell that changes hands counts twice."""
        changes = self.changes
        return sum(p.size * self.gain(area, parts, p) for area, parts in changes for p in parts)


def _plant(turn: _Turn) -> Iterator[Effect]:
    """Setup stones, all one or two steps in from the edge. Any others are mere seeds."""
    is_planted = all(is_planting_cell(turn.before.side, cell) for cell in turn.actions)
    yield turn.effect(Purpose.PLANT if is_planted else Purpose.SEED, turn.stones, 1)


def _two_borders(turn: _Turn) -> Iterator[Effect]:
    """One stone touches two areas that each hinge on it, and gains at least one."""
    parts = [part for _area, parts in turn.changes for part in parts if part.size <= _FIGHT_CELLS]
    hinging = [part for part in parts if _border_lead(part, turn.me) in (0, 1)]
    for cell in turn.actions:
        touched = [part.cells for part in hinging if part.cells & spread(1 << cell)]
        if len(touched) > 1 and sum(touched) & turn.gained:
            yield turn.effect(Purpose.TWO_BORDERS, sum(touched), sum(touched).bit_count())
            return


def _tip_or_split(turn: _Turn) -> Iterator[Effect]:
    """A gain is a tip if its area stays in one piece, and otherwise a split."""
    for area, parts in turn.changes:
        for part in turn.gains(area, parts):
            yield turn.on_area(Purpose.TIP if len(parts) == 1 else Purpose.SPLIT, part)


def _seal(turn: _Turn) -> Iterator[Effect]:
    """Cells that become safe. Where the other colour touches them, triangles are the fence."""
    sealed = _newly_safe(turn.before, turn.after, turn.me)
    touched = (area for area in turn.after.areas() if area.border_count(turn.me.other))
    fenced = sealed & sum(area.cells for area in touched)
    yield turn.effect(Purpose.TRIANGLE, fenced, fenced.bit_count())
    # A wall says more than the split that it makes.
    yield turn.effect(Purpose.SEAL, sealed, sealed.bit_count() + (0 if fenced else 0.5))


def _invade(turn: _Turn) -> Iterator[Effect]:
    """Stones spent in an area that stays the other colour's, and is the smaller for them."""
    for area, parts in turn.changes:
        is_theirs = area.owner is turn.me.other and area.size <= _FIGHT_CELLS
        if is_theirs and not turn.gains(area, parts):
            yield turn.effect(Purpose.INVADE, area.cells, (area.cells & turn.stones).bit_count())


def _free_cells(position: Position, colour: Colour) -> Cells:
    """Where the colour can place without covering its own ground."""
    own = sum(area.cells for area in position.areas() if area.owner is colour)
    return position.growth_cells(colour) & ~own


def _last_move(turn: _Turn) -> Iterator[Effect]:
    """The other colour is left with no cell outside its own ground, and the mover is not."""
    other = turn.me.other
    if _free_cells(turn.before, other) and not _free_cells(turn.after, other):
        yield turn.effect(Purpose.LAST_MOVE, _free_cells(turn.after, turn.me), 2)


def _block(turn: _Turn) -> Iterator[Effect]:
    """A stone on the very cell where one of the other colour's would have gained most."""
    idle = turn.before.with_turn_given_away()
    if idle.legal_cells & turn.stones:
        threats = [_Turn(idle, (cell,)) for cell in cells_in(idle.legal_cells)]
        worst = max(threats, key=lambda threat: (threat.swing, bool(threat.stones & turn.stones)))
        if worst.stones & turn.stones and worst.swing >= _THREAT_CELLS:
            yield turn.effect(Purpose.BLOCK, worst.gained, worst.swing / 2, worst.actions)


def _hold(turn: _Turn) -> Iterator[Effect]:
    """The mover's lead on the border of a small area grows."""
    for area, parts in turn.changes:
        is_fought = len(parts) == 1 and parts[0].size <= _FIGHT_CELLS and turn.before.ways_in(area)
        if is_fought and 0 < _border_lead(area, turn.me) < _border_lead(parts[0], turn.me):
            yield turn.on_area(Purpose.HOLD, parts[0])


_DETECTORS = (_two_borders, _tip_or_split, _seal, _invade, _last_move, _block, _hold)


def spoiling(before: Position, actions: Line) -> Effect | None:
    """If much of the other player's largest seal can no longer be made. It tries every turn."""
    me, idle = before.mover, before.with_turn_given_away()
    unsafe = ~idle.safe_cells(me.other)
    seals = ((end.safe_cells(me.other) & unsafe, turn) for turn, end in placing_turns(idle))
    cells, threat = max(seals, key=lambda seal: seal[0].bit_count(), default=(0, ()))
    if not cells:
        return None
    after = after_line(before, actions)
    ends = chain([after], (end for _turn, end in placing_turns(after)))
    most = _SPOILT_SHARE * cells.bit_count()
    if any((end.safe_cells(me.other) & cells).bit_count() > most for end in ends):
        return None
    return Effect(me, actions, Purpose.SPOIL, cells, threat=threat)


def threatening(before: Position, actions: Line, sequel: Line) -> Effect | None:
    """If `sequel`, as the player's next turn, would seal cells with the help of these stones."""
    again = after_line(before, actions).with_turn_given_away()
    cells = _newly_safe(again, after_line(again, sequel), before.mover)
    if cells.bit_count() < _THREAT_CELLS or not spread(cells) & mask_of(actions):
        return None
    return Effect(before.mover, actions, Purpose.THREATEN, cells, threat=sequel)


def reaching(before: Position, actions: Line) -> Effect | None:
    """Cells that the stones bring nearer: all that can be said of them in open country."""
    me, after = before.mover, after_line(before, actions)
    was, now = _nearest_cells(before, me), _nearest_cells(after, me)
    denied = _nearest_cells(before, me.other) & ~_nearest_cells(after, me.other)
    cells = (now & ~was | denied) & after.empty & ~before.safe_cells(me)
    return Effect(me, actions, Purpose.REACH, cells) if cells else None


def shutting_out(before: Position, actions: Line) -> Effect | None:
    """Cells that were near the other colour, and that it can now reach only by a long way round."""
    me, after = before.mover, after_line(before, actions)
    was, now = _steps_from(before, me.other), _steps_from(after, me.other)
    longer = (cell for cell, steps in was.items() if now.get(cell, inf) >= steps + _DETOUR)
    cells = mask_of(longer) & _nearest_cells(after, me)
    return (
        Effect(me, actions, Purpose.SHUT_OUT, cells) if cells.bit_count() >= _SHUT_CELLS else None
    )


def _steps_from(position: Position, colour: Colour) -> dict[Cell, int]:
    """How many stones the colour needs to get to each cell, where it can."""
    steps: dict[Cell, int] = {}
    front, unreached = position.growth_cells(colour), position.empty
    for number in count(1):
        if not front:
            break
        steps |= dict.fromkeys(cells_in(front), number)
        unreached &= ~front
        front = spread(front) & unreached
    return steps


def claim_on(position: Position, colour: Colour, ground: Cells) -> int:
    """Grows as the colour gets nearer to that ground, into it, and round it."""

    def hold(each: Colour) -> int:
        held = _nearest_cells(position, each), position.safe_cells(each), position.stones(each)
        return sum((cells & ground).bit_count() for cells in held)

    inside = (position.stones(colour) & ground).bit_count()
    return hold(colour) + inside - hold(colour.other)


def _nearest_cells(position: Position, colour: Colour) -> Cells:
    """Those that are fewer empty steps from this colour than from the other."""
    mine, theirs = position.stones(colour), position.stones(colour.other)
    unreached, nearest = position.empty, 0
    while mine or theirs:
        mine = spread(mine) & unreached
        theirs = spread(theirs) & unreached
        nearest |= mine & ~theirs
        unreached &= ~(mine | theirs)
    return nearest


def waiting(before: Position, actions: Line) -> Effect:
    """For stones that gain nothing: they cover the player's own safe cells, or they do not."""
    covered = mask_of(actions) & before.safe_cells(before.mover)
    return Effect(before.mover, actions, Purpose.FILL if covered else Purpose.WAIT, covered)
