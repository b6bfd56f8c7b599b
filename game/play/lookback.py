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
    def turn(self) -> int:
        """The number of the last turn on show; one less than the first if there is none."""
        turns = self.shown.turns()
        return turns[-1].before.turn if turns else self.shown.position.turn - 1

    def follow(self, game: Game) -> None:
        if game != self._game:
            self._game = self.shown = game

    def go_to(self, turn: int) -> None:
        kept = [each for each in self._game.turns() if each.before.turn <= turn]
        count = kept[-1].end if kept else 0
        is_present = count == len(self._game.actions)
        self.shown = self._game if is_present else self._game.up_to(count)

    def step(self, turns: int) -> None:
        self.go_to(self.turn + turns)

    def return_to_present(self) -> None:
        self.shown = self._game
