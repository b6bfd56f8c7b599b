"""The rules as plain functions on ints. `Position` wraps them; the search calls them directly."""

from collections.abc import Callable, Iterator

from game.rules.cells import PASS, Action, Cell, Cells, cells_in

# A stage says what is due. Stages 0 to 5 count the setup stones already placed.
FIRST = 6  # the first stone of a turn, or a pass
SECOND = 7  # the second stone of a turn
AFTER_PASS = 8  # as FIRST, but a pass now ends the game
OVER = 9
SETUP_TURNS = (1, 2, 2, 1)  # how many stones each turn of the setup places, from Black's
_KEEPS_TURN_IN_SETUP = tuple(stone < count - 1 for count in SETUP_TURNS for stone in range(count))
MID_TURN = frozenset(
    {SECOND, *(stage + 1 for stage in range(FIRST) if _KEEPS_TURN_IN_SETUP[stage])}
)

State = tuple[Cells, Cells, int]  # the mover's stones, the other's stones, the stage


def spread(cells: Cells) -> Cells:
    """The cells and their neighbours, not clipped to the board."""
    cells |= cells << 1
    cells |= cells << 11
    return cells | cells >> 12


def triangle_cells(stones: Cells) -> Cells:
    """Where one more stone would touch two of `stones` that touch each other."""
    across = stones & stones >> 1
    down_left = stones & stones >> 11
    down_right = stones & stones >> 12
    return (
        across << 12 | across >> 11 | down_left << 12 | down_left >> 1
        | down_right << 1 | down_right << 11
    )  # fmt: skip


def touching_pair(stones: Cells, cell: Cell) -> Cells:
    """Two of `stones` that would make a triangle with `cell`, or none."""
    friends = spread(1 << cell) & stones & ~(1 << cell)
    for first in cells_in(friends):
        for second in cells_in(spread(1 << first) & friends & ~(1 << first)):
            return 1 << first | 1 << second
    return 0


def growth_cells(empty: Cells, stones: Cells) -> Cells:
    """Where the owner of `stones` may place, once setup is over."""
    return empty & spread(stones) & ~triangle_cells(stones)


def legal_cells(board: Cells, state: State) -> Cells:
    mine, theirs, stage = state
    empty = board ^ mine ^ theirs
    if stage < FIRST:
        return empty & ~triangle_cells(mine)
    return 0 if stage == OVER else growth_cells(empty, mine)


def may_pass(stage: int) -> bool:
    return stage in (FIRST, AFTER_PASS)


def legal_actions(board: Cells, state: State) -> list[Action]:
    """The legal cells in reading order, then PASS where it is allowed."""
    actions = list(cells_in(legal_cells(board, state)))
    if may_pass(state[2]):
        actions.append(PASS)
    return actions


def advance(board: Cells, state: State, action: Action) -> tuple[State, bool]:
    """The state after a legal action, and whether the mover changed."""
    if action == PASS:
        return (state[1], state[0], OVER if state[2] == AFTER_PASS else AFTER_PASS), True
    return _place(board, state, 1 << action)[:2]


def _place(board: Cells, state: State, stone: Cells) -> tuple[State, bool, Cells]:
    """As `advance`, and also the legal cells if the turn goes on."""
    mine, theirs, stage = state
    mine |= stone
    if stage < FIRST:
        if _KEEPS_TURN_IN_SETUP[stage]:
            after = mine, theirs, stage + 1
            return after, False, legal_cells(board, after)
        return (theirs, mine, stage + 1), True, 0
    if stage != SECOND and (cells := growth_cells(board ^ mine ^ theirs, mine)):
        return (mine, theirs, SECOND), False, cells
    return (theirs, mine, FIRST), True, 0


def split_areas(empty: Cells) -> Iterator[tuple[Cells, Cells]]:
    """Each connected group of `empty`, with its spread: the group and all that touches it."""
    while empty:
        area = empty & -empty
        while True:
            rim = area | area << 1  # spread(), inlined: this is the program's hottest loop
            rim |= rim << 11
            rim |= rim >> 12
            grown = rim & empty
            if grown == area:
                break
            area = grown
        empty ^= area
        yield area, rim


def margin(board: Cells, mine: Cells, theirs: Cells) -> int:
    """The score of `mine` less the score of `theirs`, as the board stands."""
    total = 0
    for area, rim in split_areas(board ^ mine ^ theirs):
        lead = (rim & mine).bit_count() - (rim & theirs).bit_count()
        if lead:
            total += area.bit_count() if lead > 0 else -area.bit_count()
    return total


def random_margin(board: Cells, state: State, random: Callable[[], float]) -> int:
    """The mover's margin after random stones to the end, passing only when forced."""
    sign = 1
    while state[2] != OVER:
        cells = legal_cells(board, state)
        changed = not cells
        if changed:
            state = advance(board, state, PASS)[0]
        while not changed:
            for _skipped in range(int(random() * cells.bit_count())):
                cells &= cells - 1
            state, changed, cells = _place(board, state, cells & -cells)
        sign = -sign
    return sign * margin(board, state[0], state[1])
