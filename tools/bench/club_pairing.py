"""Seeded evenings of a club: how long players wait, and how well the order follows strength."""

import argparse
from dataclasses import dataclass, field
from random import Random
from statistics import correlation, mean, median, quantiles

from game.club.pairing import due_pairs, next_free
from game.club.state import Club, Pairing, ScoredGame
from game.club.terms import ClubTerms
from game.rules import Colour, Ending

SPREAD_ELO = 200  # the standard deviation of the players' strengths
_DRAWS = 0.04
_LENGTH_SPREAD = 0.25  # of a game's length, as a share of the mean
_STEP_SECONDS = 5


@dataclass
class SimulatedEvening:
    club: Club
    strengths: list[float]
    waits: list[float] = field(default_factory=list)  # before each game but the first round's

    @property
    def repeats(self) -> int:
        """Games in which both players meet their last opponent again."""
        last: dict[int, int] = {}
        count = 0
        for black, white in (game.pairing.players for game in self.club.finished):
            count += last.get(black) == white and last.get(white) == black
            last |= {black: white, white: black}
        return count

    @property
    def order_correlation(self) -> float:
        """Spearman's, between the final order and true strength."""
        final = list(self.club.standings)
        strongest = sorted(final, key=lambda number: -self.strengths[number])
        return correlation(range(len(final)), [strongest.index(number) for number in final])


def simulate(
    players: int, seed: int, minutes: float = 60, game_minutes: float = 8
) -> SimulatedEvening:
    random = Random(seed)
    club = Club("", ClubTerms(seconds=60 * minutes))
    for _player in range(players):
        club = club.joined("", b"", 0)
    evening = SimulatedEvening(club, [random.gauss(0, SPREAD_ELO) for _player in range(players)])
    club = club.started(0)
    everyone = range(players)
    lengths: dict[int, float] = {}
    now = 0
    while club.seconds_left(now) or club.live:
        for game in club.live:
            if now >= game.began + lengths[game.number]:
                winner = _winner(game, evening.strengths, random)
                club = club.with_result(ScoredGame(game, winner, Ending.COUNT), now)
        progress = {game.number: (now - game.began) / lengths[game.number] for game in club.live}
        free_in = next_free(club, progress, now)
        for pair in due_pairs(club, everyone, now, free_in):
            for number in pair if now else ():
                evening.waits.append(now - club.entrants[number].waiting_since)
            club = club.paired(*pair, now)
            lengths[club.games_begun] = (
                60 * game_minutes * max(0.2, random.gauss(1, _LENGTH_SPREAD))
            )
        now += _STEP_SECONDS
    evening.club = club
    return evening


def _winner(game: Pairing, strengths: list[float], random: Random) -> Colour | None:
    if random.random() < _DRAWS:
        return None
    chance = 1 / (1 + 10 ** ((strengths[game.white] - strengths[game.black]) / 400))
    return Colour.BLACK if random.random() < chance else Colour.WHITE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 9, 30, 31, 100, 200])
    parser.add_argument("--evenings", type=int, default=20)
    parser.add_argument("--minutes", type=float, default=60)
    args = parser.parse_args()
    print("players  games each  median wait  90% wait  repeats  order against strength")
    for players in args.players:
        evenings = [simulate(players, seed, args.minutes) for seed in range(args.evenings)]
        waits = [wait for evening in evenings for wait in evening.waits]
        games = sum(len(evening.club.finished) for evening in evenings)
        print(
            f"{players:7} {2 * games / players / len(evenings):11.1f} {median(waits):10.0f} s"
            f" {quantiles(waits, n=10)[-1]:7.0f} s"
            f" {sum(evening.repeats for evening in evenings) / games:8.0%}"
            f" {mean(evening.order_correlation for evening in evenings):23.2f}"
        )


if __name__ == "__main__":
    main()
