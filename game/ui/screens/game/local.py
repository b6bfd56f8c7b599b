"""The game screen on the couch and against the computer: pausing, and a pad each."""

from game.play.local import LocalMatch
from game.present.local import LocalGame
from game.ui.board import pane
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.screens.game.screen import WAYS, GameScreen
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.words.i18n import _


class LocalGameScreen(GameScreen[LocalGame]):
    def __init__(self, services: Services, nav: Navigator, match: LocalMatch) -> None:
        super().__init__(services, nav, LocalGame(match, services, WAYS))

    def update(self, now: float) -> None:
        services = self.services
        self.activity.has_pad_each = services.window.has_pad_pair and services.settings.pad_each
        super().update(now)
        self.activity.pause(now, on=not self.is_on_top)

    def intercept(self, given: Input) -> bool:
        is_accept = given.key is Key.ACCEPT
        is_on_board = self.focus == pane.KEY and (given.kind is Kind.MOVE or is_accept)
        is_play = is_on_board or (self.focus == "pass" and is_accept)
        holder = self.activity.pad_of(self.match.game.position.mover)
        if is_play and holder is not None and given.pad not in (None, holder):
            self.pane.complain(_("It is pad {number}'s turn.").format(number=holder + 1))
            return True
        return super().intercept(given)
