"""Checks what hints, threats and reviews say against the rules, on positions from seeded games.

It reads the numbers out of the sentence, and uses none of the code that made the claim.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from game.ai.brain import Brain
from game.ai.budget import Budget
from game.coach.explanations import effect_text
from game.coach.findings import Hint
from game.coach.hints import explain, find_threat, suggest
from game.rules import PASS, Area, Colour, Game, Position
from game.rules.cells import Action, Cell, board_cells, cells_in, neighbour
from game.tactics.effects import Purpose
from game.tactics.ideas import sightings
from tools.engines.games import turns_from
from tools.engines.level_games import level_games

_BUDGET = Budget(visits=8)
_FAR = 99


def played(position: Position, actions: Iterable[Action]) -> Position:
    for action in actions:
        position = position.play(action)
    return position


def safe(position: Position, colour: Colour) -> set[Cell]:
    return set(cells_in(position.safe_cells(colour)))


def steps_from(position: Position, stones: Iterable[Cell]) -> dict[Cell, int]:
    """To each cell, over empty ones."""
    steps = dict.fromkeys(stones, 0)
    queue = list(steps)
    for cell in queue:
        for near in (neighbour(position.side, cell, direction) for direction in range(6)):
            if near is not None and near not in steps and not position.colour_at(near):
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


def nearer(position: Position, colour: Colour) -> set[Cell]:
    mine = steps_from(position, cells_in(position.stones(colour)))
    theirs = steps_from(position, cells_in(position.stones(colour.other)))
    return {cell for cell, steps in mine.items() if 0 < steps < theirs.get(cell, _FAR)}


def area_at(position: Position, cell: Cell) -> Area:
    return next(area for area in position.areas() if area.cells >> cell & 1)


def standing(area: Area, colour: Colour) -> int:
    return {colour: 1, None: 0, colour.other: -1}[area.owner]


def is_true_of_area(before: Position, after: Position, hint: Hint) -> bool:
    me, cell = hint.player, next(cells_in(hint.cells))
    old = area_at(before, cell)
    if hint.purpose is Purpose.INVADE:
        is_inside = any(old.cells >> action & 1 for action in hint.actions)
        return old.cells == hint.cells and old.owner is me.other and is_inside
    new = area_at(after, cell)
    border = new.border_count(me), new.border_count(me.other)
    old_lead = old.border_count(me) - old.border_count(me.other)
    parts = sum(bool(area.cells & old.cells) for area in after.areas())
    is_gain = standing(new, me) > standing(old, me)
    happened = {
        Purpose.SPLIT: parts > 1 and (is_gain or (new.owner is me and not before.is_safe(old))),
        Purpose.TIP: is_gain and parts == 1,
        Purpose.HOLD: 0 < old_lead < border[0] - border[1],
    }
    return new.cells == hint.cells and border == hint.border and happened[hint.purpose]


def is_true_block(before: Position, hint: Hint) -> bool:
    """With that stone, the other player would have owned the cells, or taken them from us."""
    other, theirs = hint.player.other, played(before.with_turn_given_away(), hint.threat)
    return set(hint.threat) <= set(hint.actions) and all(
        standing(area_at(theirs, cell), other) > min(0, standing(area_at(before, cell), other))
        for cell in cells_in(hint.cells)
    )


def is_on_two_borders(after: Position, hint: Hint) -> bool:
    areas = {area_at(after, cell) for cell in cells_in(hint.cells)}
    borders = [area.black_border | area.white_border for area in areas]
    return len(areas) > 1 and any(all(b >> cell & 1 for b in borders) for cell in hint.actions)


def steps_from_edge(side: int, cell: Cell) -> int:
    rim = (c for c in board_cells(side) if None in (neighbour(side, c, way) for way in range(6)))
    return steps_from(Position(side), rim)[cell]


def is_true_spoiling(before: Position, after: Position, hint: Hint) -> bool:
    other, cells = hint.player.other, set(cells_in(hint.cells))
    idle = before.with_turn_given_away()
    answers = (played(after, actions) for actions, _last in turns_from(after))
    was_real = safe(played(idle, hint.threat), other) - safe(idle, other) == cells
    left = max((len(cells & safe(answer, other)) for answer in answers), default=0)
    return was_real and left <= 2 * len(cells) // 3


def is_true(before: Position, hint: Hint) -> bool:
    me, cells, after = before.mover, set(cells_in(hint.cells)), played(before, hint.actions)
    said = re.search(r"(\d+) cells?", effect_text(hint))
    if hint.player is not me or (said and int(said[1]) != len(cells)):
        return False
    match hint.purpose:
        case Purpose.PASS:
            return hint.actions == (PASS,)
        case Purpose.PASS_TO_WIN:
            ended = after if after.is_over else played(after, after.legal_actions)
            return ended.is_over and ended.lead(me) > 0
        case Purpose.PLANT:
            return all(steps_from_edge(before.side, cell) in (1, 2) for cell in hint.actions)
        case Purpose.SEED:
            return before.is_setup
        case Purpose.TRIANGLE:
            is_touched = all(area_at(after, cell).border_count(me.other) for cell in cells)
            return is_touched and cells <= safe(after, me) - safe(before, me)
        case Purpose.TWO_BORDERS:
            return is_on_two_borders(after, hint)
        case Purpose.LAST_MOVE:
            left = cells_in(after.growth_cells(me.other))
            return all(area_at(after, cell).owner is me.other for cell in left)
        case Purpose.SEAL:
            return cells == safe(after, me) - safe(before, me)
        case Purpose.THREATEN:
            again = played(after.with_turn_given_away(), hint.threat)
            return cells == safe(again, me) - safe(after, me)
        case Purpose.BLOCK:
            return is_true_block(before, hint)
        case Purpose.SPOIL:
            return is_true_spoiling(before, after, hint)
        case Purpose.SHUT_OUT:
            was, now = (steps_from(p, cells_in(p.stones(me.other))) for p in (before, after))
            can_grow = steps_from(after, cells_in(after.growth_cells(me.other)))
            return all(can_grow.get(cell, _FAR) + 1 > was[cell] for cell in cells & set(now))
        case Purpose.REACH:
            denied = nearer(before, me.other) - nearer(after, me.other)
            return cells <= nearer(after, me) - nearer(before, me) | denied
        case Purpose.FILL | Purpose.WAIT:
            return cells == set(hint.actions) & safe(before, me)
    return is_true_of_area(before, after, hint)


def is_case_of_its_idea(before: Position, hint: Hint) -> bool:
    """The puzzles and the lessons would call the turn by the same name, on the same cells."""
    seen = (each for each in sightings(before, hint.actions) if each.idea is hint.idea)
    return not hint.idea or before.must_pass or any(not hint.cells & ~s.cells for s in seen)


def claims(brain: Brain, game: Game) -> Iterator[tuple[Position, Hint]]:
    """For each turn: the hint, the reason for what was played, and the threat."""
    for turn in game.turns():
        position = turn.before
        yield position, suggest(brain, position, _BUDGET)
        yield position, explain(brain, position, turn.actions)
        if (half := position.play(turn.actions[0])).is_mid_turn:
            yield half, suggest(brain, half, _BUDGET)
        if not position.is_setup:
            yield position.with_turn_given_away(), find_threat(brain, position, _BUDGET)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=16, help="for each of four pairings")
    parser.add_argument("--seed", type=int, default=2)
    args = parser.parse_args()
    brain, false, named, misnamed = Brain(), 0, 0, 0
    purposes: Counter[str] = Counter()
    positions = set()
    for levels in ((1, 2), (2, 3), (4, 5), (5, 6)):
        for game, _pairing in level_games(brain, levels, (6, 4, 5, 3), args.games, args.seed):
            for position, hint in claims(brain, game):
                positions.add(position)
                purposes[hint.purpose.value] += 1
                named += bool(hint.idea)
                misnamed += not is_case_of_its_idea(position, hint)
                if not is_true(position, hint):
                    false += 1
                    print(f"false: {effect_text(hint)} in {position}")
    print(f"{false} false of {purposes.total()} claims, in {len(positions)} positions")
    print(f"{misnamed} of the {named} that name an idea are not a case of it")
    print(", ".join(f"{name} {count}" for name, count in purposes.most_common()))
    raise SystemExit(bool(false or misnamed))


if __name__ == "__main__":
    main()
