"""How the end of a game is put to its players."""

from collections.abc import Collection, Mapping

from game.present.scene import Outcome
from game.rules import Colour, Ending, Game, Result
from game.words.i18n import N_, _
from game.words.mood import Mood
from game.words.phrases import cells_text

_CLOSE_CELLS = 2
_ENDINGS = {
    Ending.RESIGN: N_("{name} resigned."),
    Ending.TIME: N_("{name} ran out of time."),
    Ending.FORFEIT: N_("{name} forfeited the game."),
    Ending.AGREEMENT: N_("Both players agreed to it."),
}
_CHEERS = (
    N_("Every game makes your threads stronger."),
    N_("Even the oldest tree began as a seed."),
    N_("One turn can change a game. Find it, and try again!"),
)


def own_colour(seats: Collection[Colour]) -> Colour | None:
    """The colour that may be called "you"."""
    return next(iter(seats)) if len(seats) == 1 else None


def outcome_of(
    game: Game, result: Result, names: Mapping[Colour, str], seats: Collection[Colour]
) -> Outcome:
    own, winner = own_colour(seats), result.winner
    is_loss = bool(winner and own is winner.other)
    headline, mood = _("A draw"), Mood.CALM
    if winner:
        others_win = _("{name} wins") if own else _("{name} wins!")
        headline = _("You win!") if winner is own else others_win.format(name=names[winner])
        mood = Mood.WILTING if is_loss else Mood.GLOATING
    verdict = _verdict(game, result, names, is_loss=is_loss)
    return Outcome(headline, verdict, own or winner or Colour.BLACK, mood, winner, is_loss)


def how_it_ended(result: Result, names: Mapping[Colour, str]) -> str:
    """Empty for a game that was counted."""
    if result.winner and result.ending in _ENDINGS:
        return _(_ENDINGS[result.ending]).format(name=names[result.winner.other])
    return _(_ENDINGS[result.ending]) if result.ending is Ending.AGREEMENT else ""


def _verdict(game: Game, result: Result, names: Mapping[Colour, str], *, is_loss: bool) -> str:
    """How it was won, or after a loss something to go on with."""
    if result.ending is Ending.RESIGN and is_loss:
        return f"{_('You resigned.')} {_(_CHEERS[0])}"
    if result.ending is not Ending.COUNT:
        return how_it_ended(result, names)
    if not result.winner:
        return _("Not a cell between you.")
    margin = cells_text(result.margin)
    by = _("By {cells}").format(cells=margin)
    if not is_loss:
        return by
    if result.margin <= _CLOSE_CELLS:
        return _("So close! Only {cells} in it.").format(cells=margin)
    return f"{by}. {_(_CHEERS[len(game.actions) % len(_CHEERS)])}"
