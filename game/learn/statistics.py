"""A player's results, arranged for reading."""

from statistics import fmean

from game.levels import LEVELS
from game.rules import Colour
from game.storage.results import Results, Tally
from game.words.i18n import _

TREND_GAMES = 5  # the latest so many are compared with as many before them


def by_colour(results: Results) -> list[tuple[str, Tally]]:
    labels = {Colour.BLACK: _("As Black"), Colour.WHITE: _("As White")}
    return [(label, results.by_colour.get(c.value, Tally())) for c, label in labels.items()]


def by_opponent(results: Results) -> list[tuple[str, Tally]]:
    """Every level, and the ways of playing people that the player has tried."""
    played = results.by_opponent
    levels = [(_(level.name), played.get(str(n), Tally())) for n, level in LEVELS.items()]
    venues = {"couch": _("At home"), "online": _("Online"), "message": _("By message")}
    return levels + [(label, played[key]) for key, label in venues.items() if key in played]


def accuracy_text(results: Results) -> str:
    accuracies = results.accuracies
    if not accuracies:
        return ""
    lately = round(fmean(accuracies[-TREND_GAMES:]))
    if len(accuracies) < 2 * TREND_GAMES:
        return _("{percent}% lately").format(percent=lately)
    before = round(fmean(accuracies[-2 * TREND_GAMES : -TREND_GAMES]))
    if lately == before:
        return _("{percent}% lately, and steady").format(percent=lately)
    rising, falling = (
        _("{percent}% lately, up from {old}%"),
        _("{percent}% lately, down from {old}%"),
    )
    return (rising if lately > before else falling).format(percent=lately, old=before)
