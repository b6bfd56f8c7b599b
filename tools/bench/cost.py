"""Do the two endings show what a slip cost? Measured on seeded games between equal weak levels.

Each sentence is read back and checked against its endings, with none of the code that made it.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import dist, sqrt
from statistics import fmean, median

from game.ai.brain import Brain
from game.coach.explanations import harm_text
from game.coach.findings import Cost, Grade, TurnReview
from game.coach.jobs import REVIEW
from game.coach.report import report_of
from game.coach.turn_losses import cost_of, judge_game
from game.rules import PASS, Colour, Position, parse_action
from game.rules.cells import STRIDE, Cell, cells_in, neighbour
from game.rules.history import Line
from tools.bench.hints import played
from tools.engines.level_games import OUTLOOK_LEVELS, SIDES, level_games

_NEAR_CELLS = 3
_VAGUE = re.compile("first|nearer|heads for|likely to")  # reasons that show no loss
# Where each word of a place points, across and down.
_POINTING = {"top": (0, -1), "upper": (0, -1), "bottom": (0, 1), "lower": (0, 1)}
_POINTING |= {"left": (-1, 0), "right": (1, 0)}


def owned(end: Position, colour: Colour, ground: Iterable[Cell]) -> int:
    owners = {cell: area.owner for area in end.areas() for cell in cells_in(area.cells)}
    return sum(owners.get(cell) is colour for cell in ground)


def carried(cost: Cost, ground: set[Cell]) -> int:
    me, (bad, good) = cost.position.mover, ends_of(cost)
    margins = [owned(end, me, ground) - owned(end, me.other, ground) for end in (bad, good)]
    return margins[1] - margins[0]


def ends_of(cost: Cost) -> tuple[Position, Position]:
    return played(cost.position, cost.worse), played(cost.position, cost.better)


def difference(cost: Cost) -> int:
    return carried(cost, set(cells_in(cost.position.empty)))


def around(side: int, cells: set[Cell]) -> set[Cell]:
    near = (neighbour(side, cell, way) for cell in cells for way in range(6))
    return cells | {cell for cell in near if cell is not None}


def joined(side: int, start: Cell, among: set[Cell]) -> set[Cell]:
    found = {start}
    while (more := around(side, found) & among | found) != found:
        found = more
    return found


def is_there(side: int, cells: set[Cell], place: str) -> bool:
    points = [(cell % STRIDE - cell // STRIDE / 2, cell // STRIDE * sqrt(3) / 2) for cell in cells]
    centre = (side - 1) / 2, (side - 1) * sqrt(3) / 2
    middle = fmean(x for x, _y in points), fmean(y for _x, y in points)
    if "middle" in place:
        return dist(middle, centre) < (side - 1) / 2
    ways = [_POINTING[word] for word in place.split() if word in _POINTING]
    return all(x * (middle[0] - centre[0]) + y * (middle[1] - centre[1]) > 0 for x, y in ways)


def offspring(position: Position, start: Cell, line: Line) -> set[Cell]:
    """The stones of a line that were placed beside this stone's group, as it grew."""
    colour = position.colour_at(start)
    group = joined(
        position.side, start, {c for c in range(PASS) if position.colour_at(c) is colour}
    )
    grown = set(group)
    for action in line:
        if position.mover is colour and action in around(position.side, grown):
            grown.add(action)
        position = position.play(action)
    return grown - group


def is_true_story(cost: Cost, text: str) -> bool:
    position, (bad, good), patch = cost.position, ends_of(cost), set(cells_in(cost.patches[0]))
    me, other = position.mover, position.mover.other
    lost = owned(good, me, patch) - owned(bad, me, patch)
    given = owned(bad, other, patch) - owned(good, other, patch)
    mine, theirs = (
        sum((bad.colour_at(cell) is c) - (good.colour_at(cell) is c) for cell in patch)
        for c in (me, other)
    )
    if named := re.search(r"(\w+)'s (lone stone on|group at) (\w+)", text):
        start = parse_action(named[3], position.side) or 0
        if position.colour_at(start) is not Colour(named[1].lower()):
            return False
        near = around(position.side, patch)
        worse, better = (offspring(position, start, line) for line in (cost.worse, cost.better))
        if "is shut in" in text:
            is_stunted = len(worse) <= 2 and len(worse & near) < len(better & near)
            return position.colour_at(start) is me and is_stunted and lost + given > 0
        gets_out = len(worse) > len(better) and len(worse & near) > len(better & near)
        return (
            position.colour_at(start) is other
            and gets_out
            and (given if "takes" in text else lost) > 0
        )
    claims = {
        "could have passed": cost.better[0] == PASS and good.lead(me) > 0 and lost + given > 0,
        "still to fight for": set(cost.worse) == {PASS} and lost + given > 0,
        "instead of": lost > 0 and given > 0,
        "breaks into": lost > 0 and theirs > 0,
        "fill": lost > 0 and mine > 0,
        "to nobody": lost > max(0, given) + mine + theirs,
        "closes off": given > 0 and mine < 0,
        "ends up with more": given > 0,
        "likely to": True,  # it claims nothing of these endings, and is counted as vague
    }
    return any(is_so for words, is_so in claims.items() if words in text)


def flaws(slip: TurnReview) -> list[str]:
    """All that is false or malformed in a slip's cost."""
    cost = slip.cost
    if not cost:
        return ["no cost"]
    side, text = cost.position.side, harm_text(cost)
    patches = [set(cells_in(patch)) for patch in cost.patches]
    places = re.findall(
        r"(?:in|on|along) the ((?:\w+ ){0,2}(?:corner|side|middle|top|bottom))\b", text
    )
    said = re.search(r"about (\d+) cell", text)
    checks = {
        "an ending is unfinished": all(end.is_over for end in ends_of(cost)),
        "the wrong turn was played": cost.worse[: len(slip.played)] == slip.played,
        "the wrong turn is best": cost.better[: len(slip.best)] == slip.best,
        "the patches": len(patches) <= 2 and all(joined(side, min(p), p) == p for p in patches),
        "the place": bool(places) and all(map(is_there, (side, side), patches, places)),
        "the cells": said is not None and abs(int(said[1]) - max(1, slip.cells_lost)) <= 0.5,
        "the story": is_true_story(cost, text),
        "the balance": "on balance" not in text
        or carried(cost, set(cells_in(cost.ground))) > difference(cost),
    }
    return [f"{name}: {text}" for name, is_so in checks.items() if not is_so]


def slips_of(brain: Brain, count: int, seed: int) -> Iterator[TurnReview]:
    for level in OUTLOOK_LEVELS:
        for game, _pairing in level_games(brain, (level, level), SIDES, count, seed):
            reviews = report_of(judge_game(brain, game, REVIEW)).reviews.values()
            yield from (review for review in reviews if review.grade is not Grade.GOOD)


def print_shares(name: str, costs: list[Cost]) -> None:
    def share(flags: Iterable[object]) -> str:
        return f"{fmean(map(bool, flags)):.0%}"

    halves = (
        2 * carried(cost, set(cells_in(cost.ground))) >= max(cost.cells, difference(cost))
        for cost in costs
    )
    print(
        f"{len(costs)} {name}: worse {share(difference(cost) > 0 for cost in costs)},",
        f"within {_NEAR_CELLS} cells",
        f"{share(abs(difference(cost) - cost.cells) <= _NEAR_CELLS for cost in costs)},",
        f"half carried {share(halves)},",
        f"vague {share(_VAGUE.search(harm_text(cost)) for cost in costs)},",
        f"median ground {median(cost.ground.bit_count() for cost in costs)} cells",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6, help="for each of levels 2 to 5")
    parser.add_argument("--seed", type=int, default=2)
    args = parser.parse_args()
    brain, costs, seconds, false = Brain(), [], [], 0
    for slip in slips_of(brain, args.games, args.seed):
        began = time.process_time()
        costs.append(cost := cost_of(brain, slip))
        seconds.append(time.process_time() - began)
        for flaw in flaws(replace(slip, cost=cost)):
            false += 1
            print(f"false: {flaw} in {slip.position}", flush=True)
    print_shares("slips", costs)
    print_shares("of 3 cells or more", [cost for cost in costs if cost.cells >= _NEAR_CELLS])
    print(
        f"{false} false claims; a median {median(seconds):.2f} s of CPU, at most {max(seconds):.1f}"
    )
    plots = Counter(cost.story.plot.value for cost in costs)
    print(", ".join(f"{name} {count}" for name, count in plots.most_common()))
    raise SystemExit(bool(false))


if __name__ == "__main__":
    main()
