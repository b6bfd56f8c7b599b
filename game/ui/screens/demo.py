"""A game that plays itself when nobody is at the title screen. It is silent, and not saved."""

from game.ai.process.jobs import ChooseAction
from game.rules import Game
from game.ui.board.marks import Marks, draw_board
from game.ui.board.view import BoardView
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input
from game.ui.kit.layout import take_bottom, take_top
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.words.i18n import _
from game.words.phrases import result_text

_LEVEL = 5
_STONE_SECONDS = 0.8
_RESULT_SECONDS = 6


class DemoScreen(Screen):
    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self.game, self._moved_at = Game.from_actions(), services.now
        self._view = BoardView(self.game.position)
        self._search = services.worker.submit(ChooseAction(self.game.position, _LEVEL))

    def intercept(self, given: Input) -> bool:
        self.close()
        return True

    def leave(self) -> None:
        self._search.cancel()

    def update(self, now: float) -> None:
        is_over = self.game.result and now - self._moved_at > _RESULT_SECONDS
        if is_over or self._search.has_failed or self.services.window.is_hidden:
            self.close()
        elif not self.game.result and self._search.answer and now - self._moved_at > _STONE_SECONDS:
            self.game, self._moved_at = (
                self.game.play(self._search.answer[0]).with_forced_passes(),
                now,
            )
            self._view.show(self.game.position, now)
            if not self.game.result:
                self._search = self.services.worker.submit(ChooseAction(self.game.position, _LEVEL))

    def draw(self, frame: Frame) -> None:
        rect, result = frame.bounds.inflate(-40, -24), self.game.result
        heading = result_text(result) if result else _("Grow your fungus. Enclose the most ground.")
        frame.text(heading, take_top(rect, 46, 0), Style.TITLE, align=CENTRE)
        frame.text(
            _("Press anything to play"),
            take_bottom(rect, 34, 0),
            Style.HEADING,
            frame.theme.accent,
            CENTRE,
        )
        draw_board(frame, rect, self._view, Marks())
