"""The open screens, with the title at the bottom."""

from collections.abc import Callable

from game.ui.kit.surroundings import HAZE, Surroundings
from game.ui.screens.screen import Screen
from game.words.i18n import _


class Stack:
    """`before_change` is told of each screen that is about to appear or go."""

    def __init__(self, before_change: Callable[[Screen], None]) -> None:
        self.screens: list[Screen] = []
        self.has_garbage = False  # a closed screen and its parts refer to each other
        self._before_change = before_change

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def home_label(self) -> str:
        is_in_club = any(screen.is_home for screen in self.screens)
        return _("Back to the club") if is_in_club else _("Main menu")

    def visible(self) -> list[Screen]:
        """The highest whole screen, and the top overlay if there is one above it."""
        base = next(screen for screen in reversed(self.screens) if not screen.is_overlay)
        return [base] if base is self.top else [base, self.top]

    def surroundings(self) -> Surroundings:
        """A screen with none of its own has those of the screen below, in a haze."""
        whole = [screen for screen in self.screens if not screen.is_overlay]
        below = next((s.surroundings for s in reversed(whole) if s.surroundings), Surroundings())
        return whole[-1].surroundings or below._replace(haze=HAZE)

    def push(self, screen: Screen) -> None:
        self._before_change(screen)
        self.screens.append(screen)
        self._mark_top()

    def show(self, screen: Screen) -> None:
        """Put a screen straight above the title."""
        self.return_to_title()
        self.push(screen)

    def remove(self, screen: Screen) -> None:
        """Close a screen, and whatever is above it."""
        if screen in self.screens:
            self._before_change(screen)
            self._unwind(self.screens.index(screen))
            if self.screens:
                self.top.resume()

    def remove_above(self, screen: Screen) -> None:
        if screen in self.screens[:-1]:
            self.remove(self.screens[self.screens.index(screen) + 1])

    def return_to_title(self) -> None:
        if self.screens:
            homes = (screen for screen in self.screens if screen.is_home)
            self.remove_above(next(homes, self.screens[0]))

    def clear(self) -> None:
        self._unwind(0)

    def update(self, now: float) -> None:
        for screen in list(self.screens):
            if screen in self.screens:
                screen.update(now)

    def _unwind(self, keep: int) -> None:
        while len(self.screens) > keep:
            screen = self.screens.pop()
            self.has_garbage |= not screen.is_overlay
            screen.is_on_top = False
            screen.leave()
        self._mark_top()

    def _mark_top(self) -> None:
        for screen in self.screens:
            screen.is_on_top = screen is self.top
