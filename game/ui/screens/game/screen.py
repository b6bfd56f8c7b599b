"""The game screen: the board, the scores and the turns of any game."""

from collections.abc import Mapping
from copy import copy
from functools import partial
from typing import Any, ClassVar, TypeVar

from msgspec import structs
from pygame import FRect

from game.play.match import Acted, Ended, Rewound
from game.present.activity import Effect
from game.present.game import GameActivity, during_count, while_asking
from game.present.result import GameResult
from game.present.scene import Banner, Confirmation, Face, GameScene
from game.present.scoreline import Measure
from game.present.tone import Tone
from game.rules import Colour
from game.ui.board import pane
from game.ui.board.tension import tension
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, Frame, Memo, Style
from game.ui.kit.inputs import Input, Key, Kind, Point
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
from game.ui.widgets.moves import MoveList
from game.ui.widgets.notice import draw_notice
from game.ui.widgets.troupe import Troupe
from game.words.durations import time_text
from game.words.i18n import _
from game.words.mood import Mood

WAYS = ("rules", "settings", "share")
GameT = TypeVar("GameT", bound=GameActivity[Any])

_LEAST_LIST_HEIGHT = 48
_LINK_HEIGHT = 32
_QUIP_HEIGHT = 96
_FIGURE = 164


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

    _presented: GameScene | None = None  # kept, as making it is a good part of a frame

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
        self._troupe = Troupe()
        self._drawn = kept.match.game
        self._edition = 0  # of the scores and the list of turns
        self._scores_memo = Memo()
        self._moves_memo = Memo()

    def scene(self) -> GameScene:
        """As far as the animations have got, and with any question before a pass."""
        if not self._presented:
            self._presented = self.activity.scene(self.services.now)
        scene = copy(self._presented)
        unseen = {colour: self.pane.in_flight(colour) for colour in Colour}
        if self.finale.is_counting:
            return during_count(scene, self.finale.counted, unseen)
        if scene.score.measure is Measure.SAFE:
            scene.score = scene.score.without(unseen)
        scene.cards = [
            structs.replace(card, mood=Mood.GLOATING) if unseen[card.colour] else card
            for card in scene.cards
        ]
        question = self._question(scene)
        return while_asking(scene, question) if question else scene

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

    def take_effects(self) -> None:
        """It follows each poll, stone and choice, after any of which the scene may differ."""
        self._presented = None
        super().take_effects()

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
        if self.finale.is_running:
            frame.notice_place = sidebar.move(0, sidebar.h / 2)
            frame.animate(0.05)
        for row in reversed(self._rows(scene)):
            button_row(frame, take_bottom(sidebar, HEIGHT), row)
        if scene.is_plain:
            self._draw_plain_sidebar(frame, sidebar, scene)
        else:
            self._draw_sidebar(frame, sidebar, scene, self._draw_figure(frame, board, scene))

    def _draw_plain_sidebar(self, frame: Frame, sidebar: FRect, scene: GameScene) -> None:
        self._scoreboard.draw(frame, take_top(sidebar, scoreboard.BARE_HEIGHT), scene.score, None)
        self.pane.score_places = self._scoreboard.places
        self._draw_banner(frame, sidebar, scene)
        self._troupe.draw_game(frame, sidebar, self.voice(scene), scene.cards)

    def _draw_figure(self, frame: Frame, board: FRect, scene: GameScene) -> dict[Face, Point]:
        """In the corner that the board leaves free. Returns where that face is."""
        at = board.right - 0.36 * _FIGURE, board.bottom - 0.36 * _FIGURE
        for card in scene.cards:
            if card.colour is scene.figure:
                self._troupe.cast.of(card.face, is_framed=False).draw(frame, at, _FIGURE, card.mood)
                return {card.face: at}
        return {}

    def _draw_sidebar(
        self, frame: Frame, sidebar: FRect, scene: GameScene, figures: Mapping[Face, Point]
    ) -> None:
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
        self._draw_banner(frame, sidebar, scene)
        self._draw_between(frame, sidebar, scene)
        if voice := self.voice(scene):
            towards = figures.get(voice.face)
            is_quip = towards and not scene.status.sentence.is_firm
            place = take_bottom(sidebar, min(sidebar.h, _QUIP_HEIGHT) if is_quip else sidebar.h)
            self._troupe.say(frame, place, voice, towards and (towards[0], place.centery))
        if sidebar.h >= _LEAST_LIST_HEIGHT:
            key = self._edition, tuple(sidebar)
            self._moves_memo.draw(frame, key, partial(self._draw_moves, frame, sidebar))

    def _draw_scores(self, frame: Frame, rect: FRect, scene: GameScene) -> None:
        switch = self.button(scene.count_switch) if scene.count_switch else None
        self._scoreboard.draw(frame, take_top(rect, scoreboard.HEIGHT), scene.score, switch)
        self.pane.score_places = self._scoreboard.places
        for card in scene.cards:
            is_shown = card.colour is not scene.figure  # that one stands beside the board
            face = self._troupe.cast.of(card.face, card.colour) if is_shown else None
            cards.draw_card(frame, take_top(rect, cards.HEIGHT), card, face)

    def _draw_banner(self, frame: Frame, rect: FRect, scene: GameScene) -> None:
        if banner := scene.banner:
            draw_notice(frame, rect, _banner_text(frame, banner), self.buttons(banner.choices))

    def _draw_between(self, frame: Frame, rect: FRect, scene: GameScene) -> None:
        """Between the banner and the buttons. The list of turns gets the room that is left."""
        for link in self.buttons(scene.links):
            button(frame, take_bottom(rect, _LINK_HEIGHT, Space.TIGHT), link, Style.SMALL)
        if scene.footer:
            place = take_bottom(rect, 20, Space.TIGHT)
            frame.text(scene.footer, place, Style.SMALL, frame.theme.soft, CENTRE)

    def _draw_moves(self, frame: Frame, rect: FRect) -> None:
        lookback = self.lookback
        self._moves.draw(frame, rect, self.match.game, lookback.count, choose=lookback.go_to)

    def _rows(self, scene: GameScene) -> list[list[Button]]:
        if self.finale.is_running:
            return [[Button("skip", _("Skip"), self.finale.skip)]]
        menu = Button("menu", _("Menu"), self._open_menu)
        if self.lookback.is_active:
            return [self.buttons(row) for row in scene.rows]
        if question := self._question(scene):
            tone = Tone.DANGER if question.is_grave else Tone.PLAIN
            # Neither is where Pass was, so that a second press there does nothing.
            cancel = Button("cancel", question.no, self._keep_playing, Tone.PRIMARY)
            agree = Button("confirm", question.yes, partial(self.choose, "pass"), tone)
            return [[agree, cancel], [Button("pass", _("Pass"), None), menu]]
        rows = self._own_rows(scene)
        if scene.outcome:
            onward = self.buttons([scene.onward] if scene.onward else [])
            review = Button("review", _("Review"), self._review)
            return [
                [*onward, review],
                *rows,
                [Button("result", _("Result"), self._show_result), menu],
            ]
        passing = self.buttons([scene.passing] if scene.passing else [])
        return [*rows, [*passing, menu]]

    def _own_rows(self, scene: GameScene) -> list[list[Button]]:
        return [self.buttons(row) for row in scene.rows]


def _banner_text(frame: Frame, banner: Banner) -> str:
    if not banner.countdown:
        return banner.text
    left = banner.countdown.left(frame.now)
    frame.count_down(left)
    return banner.text.format(time=time_text(left))
