"""The running total over rematches."""

from typing import NamedTuple

from game.rules.history import Ending, Game
from game.rules.position import Colour


class Series(NamedTuple):
    """Totals for whoever has each colour in the current game."""

    games: int = 0
    black_wins: int = 0
    white_wins: int = 0
    black_cells: int = 0
    white_cells: int = 0

    def including(self, game: Game) -> "Series":
        """With this game added, if it has ended. Only a game that was counted gives cells."""
        if not game.result:
            return self
        counted = game.result.ending is Ending.COUNT
        return Series(
            self.games + 1,
            self.black_wins + (game.result.winner is Colour.BLACK),
            self.white_wins + (game.result.winner is Colour.WHITE),
            self.black_cells + counted * game.position.score(Colour.BLACK),
            self.white_cells + counted * game.position.score(Colour.WHITE),
        )

    def for_rematch(self, game: Game) -> "Series":
        games, black_wins, white_wins, black_cells, white_cells = self.including(game)
        return Series(games, white_wins, black_wins, white_cells, black_cells)
