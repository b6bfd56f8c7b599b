"""A match's score as an Elo lead, with its interval."""

import math
from statistics import mean

from game.ai.graph import outcome


def elo(score: float) -> float:
    return (
        400 * math.log10(score / (1 - score))
        if 0 < score < 1
        else math.copysign(math.inf, score - 0.5)
    )


def wilson(score: float, games: int, z: float = 1.96) -> tuple[float, float]:
    """A 95% interval. It takes the games as independent, which pairing makes cautious."""
    middle, spread = (
        score + z * z / (2 * games),
        z * math.sqrt(score * (1 - score) / games + (z / games / 2) ** 2),
    )
    low, high = ((middle + way * spread) / (1 + z * z / games) for way in (-1, 1))
    return low if score > 0 else 0.0, high if score < 1 else 1.0


def summary(leads: list[float]) -> str:
    points = list(map(outcome, leads))
    score = mean(points)
    low, high = wilson(score, len(points))
    return (
        f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}: {score:.1%}, "
        f"Elo {elo(score):+.0f} ({elo(low):+.0f} to {elo(high):+.0f}), {mean(leads):+.2f} cells"
    )
