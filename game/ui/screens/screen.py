"""What every screen and dialog is."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from game.ui.kit.frame import Frame
from game.ui.kit.inputs import Input, Key

if TYPE_CHECKING:
    from game.ui.app import App


class Screen(ABC):
    is_overlay = False  # drawn over the screen below it
    lists_games = False  # a review that is opened from it comes back to it

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus = ""

    @abstractmethod
    def draw(self, frame: Frame) -> None: ...

    def update(self, now: float) -> None:  # noqa: B027
        """Called several times a second while it is on the stack, seen or not."""

    def intercept(self, given: Input) -> bool:
        """Sees each input before the controls do. True takes it."""
        return False

    def shortcut(self, given: Input) -> None:
        """Gets the inputs that no control wanted."""
        if given.key is Key.BACK:
            self.close()

    def close(self) -> None:
        self.app.remove(self)

    def resume(self) -> None:  # noqa: B027
        """The screen above it has gone."""

    def leave(self) -> None:  # noqa: B027
        """It is off the stack: save, and let go of whatever it holds."""
