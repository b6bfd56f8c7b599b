"""The head start that the players chose, and one to suggest after a lopsided game."""

import math
from dataclasses import replace

from game.levels import EVEN_KOMI
from game.record import Record
from game.record.even import Even, with_even
from game.record.players import Players, clock_of, new_record, players_of, series_of
from game.rules import Colour, Ending, Game
from game.rules.start import MAX_KOMI, Start, parse_komi
from game.storage.settings import EVEN_GAME, Settings

_LOPSIDED_SHARE = 1 / 12  # of the board
_LEAST_LOPSIDED = 4  # cells
_SHARE_MADE_UP = 0.5  # of the margin, since some of it was luck


def chosen_start(settings: Settings) -> Start:
    if settings.head_start == EVEN_GAME:
        return Start(settings.side, EVEN_KOMI[settings.side])
    return Start(settings.side, parse_komi(settings.head_start or "0"))


def chosen_record(settings: Settings, players: Players) -> Record:
    """A new game on the terms last chosen."""
    start = chosen_start(settings)
    record = new_record(Game.from_start(start), players, settings.control)
    is_even = settings.head_start == EVEN_GAME and start.komi
    return with_even(record, Even.GAME if is_even else None)


def fairer_rematch(record: Record) -> Record | None:
    """After two people's lopsided game: the rematch, with the head start moved to the loser."""
    game, players = record.game, players_of(record)
    result = game.result
    if not result or not result.winner or result.ending is not Ending.COUNT:
        return None
    lopsided = max(_LEAST_LOPSIDED, _LOPSIDED_SHARE * game.position.board.bit_count())
    has_computer = any(player.level for player in players.values())
    if result.margin < lopsided or has_computer or game.start.set_up:
        return None
    loser = result.winner.other
    had = game.position.head_start(loser) - game.position.head_start(result.winner)
    cells = math.floor(had + _SHARE_MADE_UP * result.margin) + 0.5  # the half rules out a draw
    cells = min(cells, MAX_KOMI)
    if cells == had:
        return None
    start = replace(game.start, komi=cells if loser is Colour.BLACK else -cells)
    swapped = {colour: players[colour.other] for colour in Colour}
    clock = clock_of(record)
    series = series_of(record).for_rematch(game)
    return new_record(Game.from_start(start), swapped, clock.control if clock else None, series)
