"""The game screen: the board, the scores and the turns of any game."""

from functools import partial
from typing import Any, ClassVar, TypeVar

from pygame import FRect

from game.play.match import Acted, Ended, Rewound
from game.present.activity import Effect
from game.present.board import Board
from game.present.game import GameActivity, during_count
from game.present.result import GameResult
from game.present.scene import Banner, Confirmation, Face, GameScene, Remark
from game.present.scoreline import Measure
from game.present.tone import Tone
from game.rules import Colour
from game.ui.board import pane
from game.ui.board.tension import tension
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, Frame, Memo, Style
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import Space, stage, take_bottom, take_top
from game.ui.screens import sharing
from game.ui.screens.activity import BoardScreen
from game.ui.screens.dialog import Dialog, confirm, nothing
from game.ui.screens.game.finale import Finale
from game.ui.screens.result import CardDrawer, ResultScreen
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets import cards, scoreboard
from game.ui.widgets.buttons import HEIGHT, Button, button, button_row
from game.ui.widgets.character import Character
from game.ui.widgets.moves import MoveList
from game.ui.widgets.notice import draw_notice
from game.ui.widgets.speech import draw_speech
from game.ui.widgets.tutor import draw_aside
from game.words.durations import time_text
from game.words.i18n import _

WAYS = ("rules", "settings", "share")
GameT = TypeVar("GameT", bound=GameActivity[Any])

_LEAST_LIST_HEIGHT = 48
_LINK_HEIGHT = 32
_BUBBLE_HEIGHT = 56
_TIP_HEIGHT = 170


class GameScreen(BoardScreen[GameT]):
    SHORTCUTS: ClassVar = {
        Key.BACK: ("change",),
        Key.UNDO: ("change", "undo"),
        Key.PAGE_UP: ("change", "undo"),
        Key.REDO: ("redo",),
        Key.PAGE_DOWN: ("redo",),
        Key.HINT: ("hint",),
        Key.FORECAST: ("forecast",),
        Key.HOME: ("look",),
        Key.COPY: ("copy-invite", "copy-message"),
        Key.PASTE: ("paste",),
    }

    def __init__(self, services: Services, nav: Navigator, game: GameT) -> None:
        assert game.kept  # only a relay keeps none
        super().__init__(services, nav, game)
        self.kept = kept = game.kept
        self.match = kept.match
        self.lookback = kept.runner.lookback
        self.finale = Finale(services, kept.match, self.pane, game.opens_result)
        self.ways |= {
            "rules": nav.rules,
            "settings": nav.settings,
            "lessons": nav.lessons,
            "share": self._open_sharing,
            "leave": nav.return_to_title,
            "next-game": nav.open_file,
        }
        self._is_asking = False  # before a pass, beside the board
        self._moves = MoveList()
        self._scoreboard = scoreboard.Scoreboard()
        self._faces: dict[Colour, tuple[Face, Character]] = {}  # kept, so that they can hop
        self._drawn = kept.match.game
        self._edition = 0  # of the scores and the list of turns
        self._scores_memo = Memo()
        self._moves_memo = Memo()

    def scene(self) -> GameScene:
        """As far as the animations have got, and with any question before a pass."""
        scene = self.activity.scene(self.services.now)
        unseen = {colour: self.pane.in_flight(colour) for colour in Colour}
        if self.finale.is_counting:
            return during_count(scene, self.finale.counted, unseen)
        if scene.score.measure is Measure.SAFE:
            scene.score = scene.score.without(unseen)
        if question := self._question(scene):
            scene.board, scene.score = question.board or scene.board, question.score or scene.score
            scene.status.sentence = Remark(question.text, question.is_grave, is_firm=True)
            scene.links = [question.also] if question.also else []
            scene.speech = scene.count_switch = None
        return scene

    def _board(self) -> Board:
        return self.scene().board

    def _question(self, scene: GameScene) -> Confirmation | None:
        return scene.passing.asks if self._is_asking and scene.passing else None

    def leave_warning(self) -> str:
        return self.scene().leave_warning

    # Input

    def ask(self, key: str, question: Confirmation) -> None:
        if key != "pass":
            super().ask(key, question)
            return
        self._is_asking, self.focus = True, "cancel"
        self.services.audio.play(Sound.NOTICE)

    def choose(self, key: str, typed: str = "") -> None:
        self._is_asking = False
        super().choose(key, typed)

    def _keep_playing(self) -> None:
        self._is_asking, self.focus = False, pane.KEY

    def intercept(self, given: Input) -> bool:
        if given.kind in (Kind.CLICK, Kind.KEY):
            self._scoreboard.skip()
        if self.finale.is_running and given.kind not in (Kind.POINT, Kind.DRAG):
            self.finale.skip()
            if given.kind is Kind.CLICK or given.key in (Key.ACCEPT, Key.BACK) or given.text == " ":
                return True  # the buttons have just changed, so it must not press one
        if self.lookback.is_active and self._steers_lookback(given):
            return True
        return super().intercept(given)

    def _steers_lookback(self, given: Input) -> bool:
        if given.kind is Kind.MOVE and given.step[0]:
            self.lookback.step(given.step[0])
        elif given.key in (Key.PAGE_UP, Key.PAGE_DOWN):
            self.lookback.step(-1 if given.key is Key.PAGE_UP else 1)
        elif given.key in (Key.BACK, Key.END):
            self.lookback.return_to_present()
        else:
            return False
        return True

    def shortcut(self, given: Input) -> None:
        if self._is_asking and given.key is Key.BACK:
            self._keep_playing()
        elif self.press_shortcut(given):
            return
        elif given.key in (Key.BACK, Key.MENU):
            self._open_menu()
        elif given.key is Key.COPY:
            sharing.copy_record(self.services, self.match.record)

    # Other screens

    def _open_dialog(self, title: str, buttons: list[Button]) -> None:
        resume = Button("resume", _("Back to the game"), nothing, Tone.PRIMARY)
        self.nav.push(Dialog(self.services, self.nav, title, "", [resume, *buttons]))

    def _open_menu(self) -> None:
        scene, leave = self.scene(), Button("leave", self.nav.home_label, self._ask_to_leave)
        self._open_dialog(scene.menu_title, [*self.buttons(scene.menu), leave])

    def _open_sharing(self) -> None:
        match = self.match
        self._open_dialog(
            _("Share"), sharing.choices(self.services, match.record, match.game.position)
        )

    def _ask_to_leave(self) -> None:
        nav = self.nav
        if warning := self.leave_warning():
            confirm(
                self.services, nav, _("Leave the game?"), warning, _("Leave"), nav.return_to_title
            )
        else:
            nav.return_to_title()

    def _review(self, turn: int | None = None) -> None:
        self.nav.review(self.match.record, self.match.path, self.match.take_notes, turn=turn)

    def _show_result(self) -> None:
        if self.finale.is_running:
            self.finale.stop()
            self.focus = "next"
        if result := self.match.game.result:
            ending = GameResult(self.activity, self.kept, result, self.nav.home_label)
            screen = ResultScreen(self.services, self.nav, ending, self._review, self._result_card)
            self.nav.push(screen)

    def _result_card(self) -> CardDrawer | None:
        return None

    # Time

    def update(self, now: float) -> None:
        super().update(now)
        self.finale.update(now)
        if self.finale.is_result_due and self.is_on_top:
            self._show_result()
        outlook = self.kept.runner.outlook
        margin = outlook.lead(Colour.BLACK) if outlook else None
        self.services.audio.tension = tension(self.match.game.position, margin)

    def _carry_out(self, effect: Effect) -> None:
        if isinstance(effect, Acted | Rewound | Ended):
            self._is_asking = False
        if isinstance(effect, Rewound):
            self.finale.stop()
            self.pane.view.skip()
        elif isinstance(effect, Ended):
            self.finale.begin(effect.result.ending)
        super()._carry_out(effect)

    # Drawing

    def draw(self, frame: Frame) -> None:
        board, status, sidebar = stage(frame.bounds)
        scene = self.scene()
        self.draw_board(frame, board, status, scene)
        self._draw_sidebar(frame, sidebar, scene)

    def _draw_sidebar(self, frame: Frame, sidebar: FRect, scene: GameScene) -> None:
        """The frame in which a stone lands is the busiest, so the scores wait for the next."""
        game = self.match.game
        if game is not self._drawn and not (game.result or frame.is_calm):
            frame.animate()
        else:
            self._edition += 1
        self._drawn = game
        scores = take_top(sidebar, scoreboard.HEIGHT + 2 * (cards.HEIGHT + Space.SMALL))
        draw_scores = partial(self._draw_scores, frame, scores, scene)
        self._scores_memo.draw(frame, self._edition, draw_scores)
        rows = self._rows(scene)
        buttons = take_bottom(sidebar, len(rows) * (HEIGHT + Space.SMALL) - Space.SMALL)
        if self.finale.is_running:
            frame.notice_place = sidebar.copy()
            frame.animate(0.05)
        self._draw_banner(frame, sidebar, scene)
        self._draw_between(frame, sidebar, scene)
        if sidebar.h >= _LEAST_LIST_HEIGHT:
            key = self._edition, tuple(sidebar)
            self._moves_memo.draw(frame, key, partial(self._draw_moves, frame, sidebar))
        for row in rows:
            button_row(frame, take_top(buttons, HEIGHT), row)

    def _draw_scores(self, frame: Frame, rect: FRect, scene: GameScene) -> None:
        switch = self.button(scene.count_switch) if scene.count_switch else None
        self._scoreboard.draw(frame, take_top(rect, scoreboard.HEIGHT), scene.score, switch)
        self.pane.score_places = self._scoreboard.places
        for card in scene.cards:
            face = self._character(card.colour, card.face) if card.face else None
            cards.draw_card(frame, take_top(rect, cards.HEIGHT), card, face)

    def _character(self, colour: Colour, face: Face) -> Character:
        if colour not in self._faces or self._faces[colour][0] != face:
            self._faces[colour] = face, cards.character(face)
        return self._faces[colour][1]

    def _draw_banner(self, frame: Frame, rect: FRect, scene: GameScene) -> None:
        if question := self._question(scene):
            tone = Tone.DANGER if question.is_grave else Tone.PLAIN
            answers = [
                Button("cancel", question.no, self._keep_playing, Tone.PRIMARY),
                Button("confirm", question.yes, partial(self.choose, "pass"), tone),
            ]
            draw_notice(frame, rect, question.title, answers)
        elif banner := scene.banner:
            draw_notice(frame, rect, _banner_text(frame, banner), self.buttons(banner.choices))

    def _draw_between(self, frame: Frame, rect: FRect, scene: GameScene) -> None:
        """Between the banner and the buttons. The list of turns gets the room that is left."""
        if scene.speech:
            speaker = rect.x + cards.HEIGHT / 2, rect.y - cards.HEIGHT / 2
            take_top(rect, 0, Space.SMALL)  # for the bubble's tail
            draw_speech(frame, take_top(rect, _BUBBLE_HEIGHT), scene.speech, speaker)
        for link in self.buttons(scene.links):
            button(frame, take_bottom(rect, _LINK_HEIGHT, Space.TIGHT), link, Style.SMALL)
        if scene.tutor:
            tip = take_top(rect, min(_TIP_HEIGHT, rect.h), Space.SMALL)
            draw_aside(frame, tip, scene.tutor.face)
            frame.text(scene.tutor.task, tip, Style.BUTTON)
        if scene.footer:
            place = take_bottom(rect, 20, Space.TIGHT)
            frame.text(scene.footer, place, Style.SMALL, frame.theme.soft, CENTRE)

    def _draw_moves(self, frame: Frame, rect: FRect) -> None:
        lookback = self.lookback
        self._moves.draw(frame, rect, self.match.game, lookback.count, choose=lookback.go_to)

    def _rows(self, scene: GameScene) -> list[list[Button]]:
        if self.finale.is_running:
            return [[Button("skip", _("Skip"), self.finale.skip)]]
        if self.lookback.is_active:
            return [self.buttons(row) for row in scene.rows]
        rows, menu = self._own_rows(scene), Button("menu", _("Menu"), self._open_menu)
        if scene.outcome:
            onward = self.buttons([scene.onward] if scene.onward else [])
            review = Button("review", _("Review"), self._review)
            return [
                [*onward, review],
                *rows,
                [Button("result", _("Result"), self._show_result), menu],
            ]
        passing = self.buttons([scene.passing] if scene.passing else [])
        return [*rows, [*(b._replace(press=None) if self._is_asking else b for b in passing), menu]]

    def _own_rows(self, scene: GameScene) -> list[list[Button]]:
        return [self.buttons(row) for row in scene.rows]


def _banner_text(frame: Frame, banner: Banner) -> str:
    if not banner.countdown:
        return banner.text
    left = banner.countdown.left(frame.now)
    frame.animate(left % 1 + 0.01)
    return banner.text.format(time=time_text(left))
