"""A screen that draws an activity's scenes, and passes the player's presses to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from pygame import FRect

from game.present.activity import Activity, Cheer, Complaint, Effect, Focus, Go, Signal, Toast
from game.present.scene import Choice, Confirmation, Remark, Scene, Voice
from game.present.tone import Tone
from game.record import Record
from game.rules.cells import Action
from game.ui.art.shapes import Icon
from game.ui.board import pane
from game.ui.board.view import Look
from game.ui.kit.audio import Sound
from game.ui.kit.frame import Frame
from game.ui.kit.inputs import Input, Key
from game.ui.kit.surroundings import visiting
from game.ui.screens.dialog import Dialog, ask_text, nothing
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Button
from game.ui.widgets.status import draw_status
from game.words.cleaning import MAX_NAME
from game.words.mood import Mood

ActivityT = TypeVar("ActivityT", bound=Activity[Any])
BoardActivityT = TypeVar("BoardActivityT", bound=Activity[Scene])

_ICONS = {"earlier": Icon.LEFT, "later": Icon.RIGHT}
_REPEATING = ("undo", "redo")
_MOVING_SECONDS = 0.06


class ActivityScreen(Screen, Generic[ActivityT]):
    SHORTCUTS: ClassVar[Mapping[Key, Sequence[str]]] = {}  # the first that is on offer is chosen

    def __init__(self, services: Services, nav: Navigator, activity: ActivityT) -> None:
        super().__init__(services, nav)
        self.activity = activity
        self.ways: dict[str, Callable[..., object]] = {
            "back": self.close,
            "play": nav.start_local,
            "idea": nav.lesson_on,
            "analyse": self._analyse,
            "why": nav.why,
        }

    def update(self, now: float) -> None:
        self.activity.poll(now)
        self.take_effects()

    def leave(self) -> None:
        self.activity.close(self.services.now)

    def shortcut(self, given: Input) -> None:
        if not self.press_shortcut(given):
            super().shortcut(given)

    def press_shortcut(self, given: Input) -> bool:
        return given.key is not None and any(map(self.press, self.SHORTCUTS.get(given.key, ())))

    def press(self, key: str) -> bool:
        """Asks first, if the choice has a question. False if it is not on offer."""
        choice = self.activity.offered(key, self.services.now)
        if choice and choice.asks:
            self.ask(key, choice.asks)
        elif choice and choice.typed is not None:
            choose = partial(self.choose, key)
            ask_text(self.services, self.nav, choice.label, "", choice.typed, MAX_NAME, choose)
        elif choice:
            self.choose(key)
        return choice is not None

    def ask(self, key: str, question: Confirmation) -> None:
        tone = Tone.DANGER if question.is_grave else Tone.PLAIN
        answers = [
            Button("cancel", question.no, nothing, Tone.PRIMARY),
            Button("confirm", question.yes, partial(self.choose, key), tone),
        ]
        self.nav.push(Dialog(self.services, self.nav, question.title, question.text, answers))

    def choose(self, key: str, typed: str = "") -> None:
        self.activity.choose(key, self.services.now, typed)
        self.take_effects()

    def button(self, choice: Choice) -> Button:
        key = choice.key
        press = None if choice.is_disabled else partial(self.press, key)
        return Button(key, _ICONS.get(key, choice.label), press, choice.tone, key in _REPEATING)

    def buttons(self, choices: Iterable[Choice]) -> list[Button]:
        return [self.button(choice) for choice in choices]

    def take_effects(self) -> None:
        for effect in self.activity.take_effects():
            self._carry_out(effect)

    def _carry_out(self, effect: Effect) -> None:
        match effect:
            case Signal():
                self.services.audio.play(Sound(effect.value))
            case Toast(text, is_in_scene) if not (is_in_scene and self.is_on_top):
                self.services.notify(text)
            case Focus(key):
                self.focus = key
            case Go(way, arguments):
                self.ways[way](*arguments)

    def _analyse(self, record: Record, after_turns: int | None = None) -> None:
        self.nav.analyse(record, after_turns=after_turns)


class BoardScreen(ActivityScreen[BoardActivityT]):
    """For an activity whose scenes have a board to play on."""

    def __init__(self, services: Services, nav: Navigator, activity: BoardActivityT) -> None:
        super().__init__(services, nav, activity)
        self.focus = pane.KEY
        position = activity.scene(services.now).board.position
        self.pane = pane.BoardPane(position, self._place, services.clock, services.audio.play)
        self.ways["jump"] = lambda: self.pane.jump_to(self.scene().board.position)
        self.take_effects()

    def update(self, now: float) -> None:
        super().update(now)
        scene = self.scene()
        self.pane.show(scene.board.position, scene.board.areas)
        self.surroundings = visiting(scene.place) if scene.place else None

    def intercept(self, given: Input) -> bool:
        return self.pane.intercept(given)

    def scene(self) -> Scene:
        return self.activity.scene(self.services.now)

    def voice(self, scene: Scene) -> Voice | None:
        """With no status line, the same speaker says why a press was refused."""
        remark = self.pane.remark
        if scene.voice and scene.is_plain and remark:
            return Voice(scene.voice.face, remark.text, Mood.THINKING)
        return None if remark else scene.voice

    def _place(self, action: Action) -> None:
        self.activity.place(action, self.services.now, is_typed=self.pane.is_playing_typed)
        self.take_effects()

    def _carry_out(self, effect: Effect) -> None:
        match effect:
            case Complaint(text):
                self.pane.complain(text)
            case Cheer(cells):
                self.pane.cheer(cells)
            case _:
                super()._carry_out(effect)

    def draw_board(self, frame: Frame, rect: FRect, below: FRect, scene: Scene) -> None:
        """And the status below it, where what the player points at replaces the sentence."""
        board = scene.board
        look = Look(
            not scene.is_plain, 1, board.shows_held, board.shows_tallies, board.shows_badges
        )
        rect = rect.union(below).inflate(0, -16) if scene.is_plain else rect
        is_firm = scene.status.sentence.is_firm
        self.pane.draw(
            frame, rect, board.marks, is_active=board.is_open, is_quiet=is_firm, look=look
        )
        self.draw_status(frame, below, scene, self.pane.remark)

    def draw_status(
        self, frame: Frame, rect: FRect, scene: Scene, remark: Remark | None = None
    ) -> None:
        status = scene.status
        sentence = remark or status.sentence
        if not scene.is_plain:
            draw_status(
                frame, rect, status.colour, status.headline, sentence, is_busy=status.is_busy
            )
        if scene.is_moving:
            frame.animate(_MOVING_SECONDS)
