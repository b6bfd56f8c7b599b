"""Measure the levels, the even head starts and the worth of a cell, into `assets/strength.json`.

All games are seeded, at fixed visits, and from the empty board, as people play them.
"""

import argparse
import json
import math
from itertools import pairwise
from random import Random
from statistics import mean

import numpy as np

from game.ai.brain import Brain
from game.ai.graph import outcome
from game.levels import STRENGTH
from game.rules import Colour, Position
from game.rules.cells import DEFAULT_SIDE, SIDES
from game.rules.start import MAX_KOMI
from tools.engines.elo import elo, summary
from tools.training.matches import Contestant, counted_level, paired_leads, play_out, quick_network

FIRST_RATING = 400
# Each level meets the one before it, in so many games. Half levels are where the steps are uneven.
LADDER_GAMES = {1: 0, 2: 300, 3: 300, 4: 300, 5: 300, 5.5: 300, 6: 300, 6.5: 200, 7: 200}
LADDER_GAMES |= {7.5: 80, 8: 30}
SELF_PLAY_GAMES = {1: 150, 3: 150, 5: 150, 7: 100}  # on each side; the last sets the even game
ELO_PER_LOG_ODDS = 400 / math.log(10)


class Trials:
    def __init__(self, scale: float) -> None:
        network = quick_network()
        self._brains = (Brain(network), Brain(network))
        self._scale = scale

    def _pair(self, *levels: float) -> list[Contestant]:
        return list(map(Contestant, self._brains, map(counted_level, levels)))

    def solved_margin(self, side: int) -> float | None:
        """Black's with best play, on a board where that is known."""
        return self._brains[0].prove(Position(side), None)

    def black_margins(self, level: float, side: int, games: int) -> list[int]:
        """Against itself, with the head start that the network thinks even."""
        black, white = self._pair(level, level)
        start = Position(side, komi=round(2 * black.brain.glance(Position(side)).lead) / 2)
        random = Random(f"{level} {side}")
        ends = (play_out(black, white, start, random) for _ in range(round(games * self._scale)))
        return [end.cell_lead(Colour.BLACK) for end in ends]

    def elo_gap(self, stronger: float, weaker: float, komi: float, games: int) -> float:
        first, second = self._pair(stronger, weaker)
        start, random = Position(komi=komi), Random(stronger)
        leads: list[float] = []
        while len(leads) < games * self._scale:
            leads += paired_leads(first, second, start, random)
        print(f"level {stronger} against {weaker}: {summary(leads)}", flush=True)
        leads.append(0)  # one draw more, so that a clean sweep has a number
        return elo(mean(map(outcome, leads)))


def black_score(margins: list[int], komi: float) -> float:
    return mean(outcome(margin - komi) for margin in margins)


def even_komi(margins: list[int]) -> float:
    halves = sorted(range(-2 * MAX_KOMI, 2 * MAX_KOMI + 1), key=abs)
    komi = min((half / 2 for half in halves), key=lambda k: abs(black_score(margins, k) - 0.5))
    return int(komi) if komi.is_integer() else komi


def worths(margins: list[int]) -> tuple[int, int]:
    """In Elo, a cell's and the first move's, from the logistic curve through the quartiles."""
    smeared = np.add.outer(margins, np.linspace(-0.5, 0.5, 21))
    low, middle, high = np.quantile(smeared, [0.25, 0.5, 0.75])
    cell = ELO_PER_LOG_ODDS * 2 * math.log(3) / (high - low)
    return round(cell), round(cell * middle)


def measure(trials: Trials) -> dict[str, object]:
    even: dict[int, float] = {}
    cell_worth: dict[int, dict[int, int]] = {side: {} for side in SIDES}
    first_move_worth: dict[int, dict[int, int]] = {side: {} for side in SIDES}
    for side in SIDES:
        for level, games in SELF_PLAY_GAMES.items():
            margins = trials.black_margins(level, side, games)
            cell_worth[side][level], first_move_worth[side][level] = worths(margins)
        solved = trials.solved_margin(side)
        even[side] = komi = even_komi(margins) if solved is None else solved
        scores = (
            f"{black_score(margins, k):.0%} at {k}" for k in (0, komi - 0.5, komi, komi + 0.5)
        )
        print(f"side {side}: level {level} as Black scores", ", ".join(scores), flush=True)
    ratings: dict[float, int] = {1: FIRST_RATING}
    for weaker, stronger in pairwise(LADDER_GAMES):
        gap = trials.elo_gap(stronger, weaker, even[DEFAULT_SIDE], LADDER_GAMES[stronger])
        ratings[stronger] = ratings[weaker] + max(1, round(gap))
    return {
        "ratings": ratings,
        "even_komi": even,
        "cell_worth": cell_worth,
        "first_move_worth": first_move_worth,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of games")
    measured = measure(Trials(parser.parse_args().scale))
    lines = (f"  {json.dumps(name)}: {json.dumps(table)}" for name, table in measured.items())
    STRENGTH.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
