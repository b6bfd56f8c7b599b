"""The game that the relay has confirmed, and the same with this player's stones ahead of it."""

from game.rules import Colour, Game, IllegalActionError, parse_action
from game.rules.cells import Action
from net.protocol.errors import ErrorCode, WireError


class Prediction:
    def __init__(self, game: Game) -> None:
        self.confirmed = game
        self.game = game
        self.unconfirmed: list[tuple[int, Action]] = []  # with their plies; no forced passes

    def play(self, action: Action) -> int:
        """Returns its ply. Raises `IllegalActionError`."""
        ply = len(self.game.actions)
        self.game = self.game.play(action).with_forced_passes()
        self.unconfirmed.append((ply, action))
        return ply

    def confirm(self, confirmed: Game, you: Colour | None) -> None:
        """Take the relay's game, and keep this player's stones that go on from it."""
        ahead = self.game.actions
        self.confirmed = confirmed
        self.forget()
        while not self.game.result and self.game.position.mover is you:
            count = len(self.game.actions)
            if len(ahead) <= count or ahead[:count] != self.game.actions:
                break
            self.play(ahead[count])

    def forget(self) -> None:
        self.game = self.confirmed
        self.unconfirmed = []


def with_actions(game: Game, names: list[str]) -> Game:
    """Raises `WireError` if the relay has sent what the rules forbid."""
    for name in names:
        action = parse_action(name, game.side)
        try:
            game = game.play(-1 if action is None else action)
        except IllegalActionError as error:
            raise WireError(ErrorCode.BAD_MESSAGE, f"an illegal action: {error}") from error
    return game


def loses_play(old: Game, new: Game) -> bool:
    """Whether `new` lacks more of `old` than a takeback or a refused stone can account for."""
    if old.start != new.start:
        return bool(old.actions)
    if old.result:
        return old != new
    kept = min(old.last_decision([colour]) or 0 for colour in Colour)
    return old.actions[:kept] != new.actions[:kept]
