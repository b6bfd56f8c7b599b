"""Is the review honest? Its chances, grades and accuracy, in seeded games between the levels."""

import argparse
from collections import Counter, defaultdict
from math import inf
from statistics import fmean
from typing import NamedTuple

from game.ai.brain import Brain
from game.ai.graph import outcome
from game.coach.findings import Grade
from game.coach.report import Report, report_of
from game.rules import Colour, Game
from tools.engines.level_games import SIDES, Pairing, level_games, quickly_judged

_BANDS = (0.65, 0.8, 0.95, 1.0)  # the upper ends, of the favourite's chance
_SURE = 0.95
_EARLY = 24  # a turn
_WEAK_LEVELS = range(1, 6)


class Reviewed(NamedTuple):
    game: Game
    pairing: Pairing
    report: Report


def reviewed_games(
    brain: Brain, levels: tuple[int, int], count: int, seed: int, sides: tuple[int, ...] = SIDES
) -> list[Reviewed]:
    return [
        Reviewed(game, pairing, report_of(quickly_judged(brain, game)))
        for game, pairing in level_games(brain, levels, sides, count, seed)
    ]


def favourites(
    games: list[Reviewed], *, best_play: bool, until: float = inf
) -> list[tuple[float, float]]:
    """After each turn, the favourite's chance and what the favourite got."""
    pairs = []
    for game, _pairing, report in games:
        for review in report.reviews.values():
            chance = review.after.win if best_play else review.win_after
            points = outcome(game.position.lead(review.player))
            if not review.after.is_final and review.turn <= until:
                pairs.append((chance, points) if chance >= 0.5 else (1 - chance, 1 - points))
    return pairs


def print_chances(level: int, games: list[Reviewed]) -> None:
    accuracy = fmean(each.report.accuracy(colour) for each in games for colour in Colour)
    slack = fmean(each.report.slack for each in games)
    print(f"level {level}: accuracy {accuracy:.0f}, slack {slack:.2f}")
    for name, best_play in (("review", False), ("best play", True)):
        pairs = favourites(games, best_play=best_play)
        print(f"  {name}: {_shown_and_won(pairs)}")
    bands = defaultdict(list)
    for pair in favourites(games, best_play=False):
        bands[next(top for top in _BANDS if pair[0] <= top)].append(pair)
    print("  by band: " + "; ".join(_shown_and_won(bands[top]) for top in sorted(bands)))


def _shown_and_won(pairs: list[tuple[float, float]], places: int = 0) -> str:
    shown, won = (fmean(column) for column in zip(*pairs, strict=True))
    return f"shown {shown:.{places}%}, won {won:.{places}%} of {len(pairs)}"


def print_sure(games: list[Reviewed]) -> None:
    """Does an early chance of 95% or more hold? The turns of one game stand or fall together."""
    by_game = [
        [pair for pair in favourites([each], best_play=False, until=_EARLY) if pair[0] >= _SURE]
        for each in games
    ]
    pairs = [pair for each in by_game for pair in each]
    upsets = sum(any(points < 1 for _chance, points in each) for each in by_game)
    print(
        f"  {_SURE:.0%} or more by turn {_EARLY}: {_shown_and_won(pairs, 1)} turns,",
        f"in {sum(map(bool, by_game))} of {len(games)} games; {upsets} of those were not won",
    )


def print_falls(games: list[Reviewed]) -> None:
    """Where the graph falls for the player of a grave turn: at that turn, or at the next."""
    falls = []
    for _game, _pairing, report in games:
        reviews = list(report.reviews.values())
        for earlier, slip, later in zip(reviews, reviews[1:], reviews[2:], strict=False):
            if slip.grade.is_grave:
                chances = 1 - earlier.win_after, slip.win_after, 1 - later.win_after
                falls.append((chances[0] - chances[1], chances[1] - chances[2]))
    at, after = (100 * fmean(max(0, fall) for fall in each) for each in zip(*falls, strict=True))
    print(f"  {len(falls)} grave turns: it falls {at:.1f} points at them, {after:.1f} at the next")


def print_grades(level: int, games: list[Reviewed]) -> None:
    for side in sorted({each.game.side for each in games}):
        reports = (each.report for each in games if each.game.side == side)
        grades = Counter(r.grade for report in reports for r in report.reviews.values())
        shares = ", ".join(f"{g.value} {grades[g] / grades.total():.1%}" for g in Grade)
        print(f"level {level}, side {side}, {grades.total()} turns: {shares}")


def is_ranked_right(reviewed: Reviewed) -> bool:
    weaker, stronger = sorted(Colour, key=reviewed.pairing.__getitem__)
    return reviewed.report.accuracy(stronger) > reviewed.report.accuracy(weaker)


def print_ranking(name: str, games: list[Reviewed]) -> None:
    right = sum(map(is_ranked_right, games))
    print(f"{name}: the stronger is the more accurate in {right} of {len(games)} games")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ("chances", "sure", "grades", "accuracy")
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    parser.add_argument("--games", type=int, default=32, help="for each pairing of levels")
    parser.add_argument("--seed", type=int, default=2)
    args = parser.parse_args()
    brain = Brain()
    if "chances" in args.only:
        for level in range(1, 8):
            print_chances(level, reviewed_games(brain, (level, level), args.games, args.seed))
    if "sure" in args.only:
        weak = [
            each
            for level in _WEAK_LEVELS
            for each in reviewed_games(brain, (level, level), args.games, args.seed)
        ]
        print("levels 1 to 5:")
        print_sure(weak)
        print_falls(weak)
    if "grades" in args.only:
        for level in (1, 2, 3):
            games = reviewed_games(brain, (level, level), args.games, args.seed, (3, 4, 5, 6))
            print_grades(level, games)
    if "accuracy" in args.only:
        everything = []
        for level in range(1, 6):
            games = reviewed_games(brain, (level, level + 2), args.games, args.seed)
            print_ranking(f"levels {level} and {level + 2}", games)
            everything += games
        for side in sorted(set(SIDES)):
            print_ranking(f"side {side}", [each for each in everything if each.game.side == side])


if __name__ == "__main__":
    main()
