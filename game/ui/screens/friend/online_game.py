"""The game screen across the network, with its chat and its links to show."""

from pygame import FRect

from game.play.match import Acted, Ended, Rewound
from game.play.remote import MAX_CHAT, RemoteMatch
from game.play.runner import MatchRunner
from game.present.activity import Effect
from game.present.game import KeptGame
from game.present.scene import GameScene
from game.present.seat import SeatGame
from game.present.slow_game import SlowGame
from game.present.tone import Tone
from game.ui.board import pane
from game.ui.kit.audio import Sound
from game.ui.kit.frame import Frame
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import take_bottom
from game.ui.screens.friend.chat import FIELD_KEY, Chat
from game.ui.screens.friend.invite import InviteDialog, InvitePanel, SeatLinkDialog
from game.ui.screens.game.screen import WAYS, GameScreen
from game.ui.screens.keyboard import text_field
from game.ui.screens.result import CardDrawer
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Button
from game.words.i18n import _

_LOG_HEIGHT = 132  # beside the list of turns
_LEAST_MOVES_HEIGHT = 72


def online_game(services: Services, nav: Navigator, match: RemoteMatch) -> "OnlineGameScreen":
    ways = (*WAYS, "invite", "device")
    if match.is_by_days and match.seats:
        return OnlineGameScreen(services, nav, SlowGame(match, services, ways))
    kept = KeptGame(services, MatchRunner(match, services.worker))
    return OnlineGameScreen(services, nav, SeatGame(match, kept, ways))


class OnlineGameScreen(GameScreen[SeatGame[RemoteMatch]]):
    def __init__(self, services: Services, nav: Navigator, game: SeatGame[RemoteMatch]) -> None:
        super().__init__(services, nav, game)
        self._remote = match = game.table
        self.ways |= {
            "invite": lambda: nav.push(InviteDialog(services, nav, match)),
            "device": lambda: nav.push(SeatLinkDialog(services, nav, match)),
            "copy-invite": lambda: InvitePanel(services, match).copy(),
        }
        self._chat = Chat(text_field(services, nav, FIELD_KEY, MAX_CHAT), match)
        self._heard = match.chat
        self._was_over = bool(match.game.result)

    def update(self, now: float) -> None:
        match, was_writing = self._remote, self.focus == FIELD_KEY
        super().update(now)
        if match.chat != self._heard and match.seats and not self._chat.is_muted:
            self.services.audio.play(Sound.NOTICE)
        self._heard, self._was_over = match.chat, bool(match.game.result)
        if match.refused_line:
            self._chat.field.set(match.refused_line)
            match.refused_line = ""
        if was_writing and self._chat.is_open:
            self.focus = FIELD_KEY

    def _carry_out(self, effect: Effect) -> None:
        super()._carry_out(effect)
        if isinstance(effect, Rewound) and self._was_over:
            self.nav.remove_above(self)  # a rematch, so the engine's review must close
        is_theirs = isinstance(effect, Acted) and effect.colour not in self.match.seats
        if (is_theirs and self.match.is_my_turn) or isinstance(effect, Ended):
            self.services.window.wants_attention = True

    def intercept(self, given: Input) -> bool:
        if self._chat.is_open and given.key is Key.BACK:
            self._toggle_chat()
            return True
        is_for_chat = given.kind in (Kind.TEXT, Kind.KEY) and self.focus == FIELD_KEY
        return not is_for_chat and super().intercept(given)

    def shortcut(self, given: Input) -> None:
        if not (self._chat.is_open and self._chat.scroller.handle(given)):
            super().shortcut(given)

    def _toggle_chat(self) -> None:
        self._chat.is_open = not self._chat.is_open
        self.focus = self._chat.first_key if self._chat.is_open else pane.KEY

    @property
    def _has_chat_to_read(self) -> bool:
        return bool(self.match.seats and self._remote.chat) and not self._chat.is_muted

    def _own_rows(self, scene: GameScene) -> list[list[Button]]:
        rows, chat = super()._own_rows(scene), self._chat
        if not self.match.seats:
            return rows
        label = _("chat muted").capitalize() if chat.is_muted else _("Chat")
        toggle = Button("chat", label, self._toggle_chat, Tone.ON if chat.is_open else Tone.PLAIN)
        return [[*(each for row in rows for each in row), toggle]]

    def _draw_between(self, frame: Frame, rect: FRect, scene: GameScene) -> None:
        if self._chat.is_open:
            self._chat.draw_writing(frame, rect, scene.no_typing)
        else:
            super()._draw_between(frame, rect, scene)
        if self._chat.is_open or self._has_chat_to_read:
            shares = not self._chat.is_open and rect.h >= _LOG_HEIGHT + _LEAST_MOVES_HEIGHT
            self._chat.draw_log(frame, take_bottom(rect, _LOG_HEIGHT if shares else rect.h))

    def _result_card(self) -> CardDrawer | None:
        def draw(frame: Frame, rect: FRect) -> None:
            self._chat.draw_writing(frame, rect, self.scene().no_typing)
            self._chat.draw_log(frame, rect)

        return draw if self._has_chat_to_read else None
