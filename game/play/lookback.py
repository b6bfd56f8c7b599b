"""Looking at an earlier turn of a match without taking anything back."""

from game.rules import Game


class Lookback:
    """Any change in the game returns to the present."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.shown = game

    @property
    def is_active(self) -> bool:
        return self.shown is not self._game

    @property
    def count(self) -> int:
        """How many turns are on show."""
        return len(self.shown.turns())

    def follow(self, game: Game) -> None:
        if game != self._game:
            self._game = self.shown = game

    def go_to(self, count: int) -> None:
        turns = self._game.turns()
        count = max(0, count)
        if count >= len(turns):
            self.shown = self._game
        else:
            self.shown = self._game.up_to(turns[count].start)

    def step(self, turns: int) -> None:
        self.go_to(self.count + turns)

    def return_to_present(self) -> None:
        self.shown = self._game
