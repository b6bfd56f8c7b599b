"""A game that plays itself when nobody is at the title screen. It is silent, and not saved."""

from game.ai.process.jobs import ChooseAction
from game.ai.process.question import Question
from game.present.marks import Marks
from game.rules import Game
from game.rules.cells import Action
from game.ui.board.marks import draw_board
from game.ui.board.view import BoardView, Look
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input
from game.ui.kit.layout import Space, inset, take_bottom, take_top
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.words.i18n import _
from game.words.phrases import result_text

_LEVEL = 5
_TURN_SECONDS = 2.5
_RESULT_SECONDS = 6
_LOOK = Look(labels=False, tallies=False)


class DemoScreen(Screen):
    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self.game = Game.from_actions()
        self._ahead = self.game  # with the turn that is being chosen
        self._moved_at = services.now
        self._view = BoardView(self.game.position)
        self._view.effects.sprouts = False
        self._search: Question[tuple[Action, float]] = Question(services.worker)

    def intercept(self, given: Input) -> bool:
        self.close()
        return True

    def leave(self) -> None:
        self._search.drop()

    def update(self, now: float) -> None:
        is_over = self.game.result and now - self._moved_at > _RESULT_SECONDS
        if is_over or self._search.has_failed or self.services.window.is_hidden:
            self.close()
            return
        is_mid_turn = self._ahead.position.turn == self.game.position.turn
        if is_mid_turn and (choice := self._search.take()):
            self._ahead = self._ahead.play(choice[0]).with_forced_passes()
        elif self._ahead != self.game and not is_mid_turn and now - self._moved_at > _TURN_SECONDS:
            self._show_turn(now)
        if not self._ahead.result:
            self._search.ask(ChooseAction(self._ahead.position, _LEVEL))

    def _show_turn(self, now: float) -> None:
        """Both stones at once, which halves the frames that a window left alone must draw."""
        self.game = self._ahead
        self._moved_at = now
        self._view.show(self.game.position, now)

    def draw(self, frame: Frame) -> None:
        rect, result = inset(frame.bounds, Space.LARGE, Space.MEDIUM), self.game.result
        heading = result_text(result) if result else _("Grow your fungus. Enclose the most ground.")
        frame.text(heading, take_top(rect, 46, 0), Style.TITLE, align=CENTRE)
        frame.text(
            _("Press anything to play"),
            take_bottom(rect, 34, 0),
            Style.HEADING,
            frame.theme.accent,
            CENTRE,
        )
        draw_board(frame, rect, self._view, Marks(), _LOOK)
        frame.slow_down()
