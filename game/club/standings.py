"""The club's table: 2 points for a win and 1 for a draw."""

from collections import Counter
from collections.abc import Iterable, Mapping

from game.club.view import StandingsRow
from game.rules import Colour

WIN_POINTS = 2
DRAW_POINTS = 1


def ranked(
    names: Mapping[int, str], results_of_games: Iterable[tuple[int, int, Colour | None]]
) -> dict[int, StandingsRow]:
    """By player's number, best first. A result is Black's number, White's, and the winner.

    The tie-breaks are Sonneborn-Berger and then games played. Those still level share a place.
    """
    shares = []  # a player, their opponent, and the points that they took
    for black, white, winner in results_of_games:
        blacks = {Colour.BLACK: WIN_POINTS, None: DRAW_POINTS, Colour.WHITE: 0}[winner]
        shares += [(black, white, blacks), (white, black, WIN_POINTS - blacks)]
    results = Counter((player, taken) for player, _opponent, taken in shares)
    games = Counter(player for player, _opponent, _taken in shares)
    points: Counter[int] = Counter()
    for player, _opponent, taken in shares:
        points[player] += taken
    beaten: Counter[int] = Counter()
    for player, opponent, taken in shares:
        beaten[player] += taken * points[opponent]
    merit = {number: (-points[number], -beaten[number], -games[number]) for number in names}
    numbers = sorted(names, key=merit.__getitem__)
    ranks = {merit[number]: rank for rank, number in reversed(list(enumerate(numbers, 1)))}
    return {
        number: StandingsRow(
            ranks[merit[number]],
            names[number],
            points[number],
            *(results[number, taken] for taken in (WIN_POINTS, DRAW_POINTS, 0)),
        )
        for number in numbers
    }
