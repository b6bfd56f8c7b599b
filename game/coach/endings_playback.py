"""The two endings of a `Cost`, gone through side by side."""

from game.coach.findings import Cost
from game.coach.playback import Playback

_WATCHING_PACE = 0.3  # of the usual time for a stone: a whole game is long


class EndingsPlayback:
    """It opens on both ends, and keeps the two boards at the same turn."""

    def __init__(self, cost: Cost) -> None:
        self.cost = cost
        self.watch(0)
        self.skip()

    @property
    def is_playing(self) -> bool:
        return self.worse.is_playing or self.better.is_playing

    @property
    def turns_shown(self) -> int:
        return max(self.worse.turns_shown, self.better.turns_shown)

    def watch(self, at: float) -> None:
        """From the start."""
        cost = self.cost
        self.worse, self.better = (Playback(cost.position, _WATCHING_PACE) for _line in range(2))
        self.worse.play_on(cost.worse, at)
        self.better.play_on(cost.better, at)

    def poll(self, now: float) -> None:
        self.worse.poll(now)
        self.better.poll(now)

    def skip(self) -> None:
        self.worse.skip()
        self.better.skip()

    def go_to(self, turns: int) -> None:
        """The first turn of each always stays, as it is what they differ in."""
        self.worse.show_turns(max(1, turns))
        self.better.show_turns(max(1, turns))

    def step(self, direction: int) -> None:
        self.go_to(self.turns_shown + direction)
