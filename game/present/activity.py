"""An activity takes a stone or the key of a choice, and gives a scene."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from enum import StrEnum, auto
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from game.play.match import Event
from game.present.doors import Doors
from game.present.scene import Choice, Confirmation
from game.present.tone import Tone
from game.rules.cells import Action, Cells

if TYPE_CHECKING:
    from game.ai.process.tickets import Engine
    from game.storage.profiles import Household
    from game.storage.settings import Settings

SceneT = TypeVar("SceneT", covariant=True)
Act = Callable[[], object]
BOARD = "board"  # as a focus


class Home(Protocol):
    """The engine and the stores of whoever an activity runs for."""

    @property
    def worker(self) -> "Engine": ...

    @property
    def profiles(self) -> "Household": ...

    @property
    def settings(self) -> "Settings": ...

    def change_settings(self, **changes: Any) -> None: ...


class Signal(StrEnum):
    """A sound."""

    CORRECT = auto()
    REFUSE = auto()
    NOTICE = auto()
    PASS = auto()
    CHIRP = auto()
    TICK = auto()


class Toast(NamedTuple):
    text: str
    is_in_scene: bool = False  # then it is only for a player who is looking at something else


class Complaint(NamedTuple):
    """Why a stone was not taken."""

    text: str


class Focus(NamedTuple):
    key: str


class Cheer(NamedTuple):
    cells: Cells


class Go(NamedTuple):
    """Something that only the drawer can do, such as opening another screen."""

    way: str
    arguments: tuple[Any, ...] = ()


Effect = Signal | Toast | Complaint | Focus | Cheer | Go | Event


class Activity(ABC, Generic[SceneT]):
    """What happens once, such as a sound, is an effect. All that lasts is in the scene."""

    def __init__(self, ways: Collection[str] = ()) -> None:
        """`ways` are the menu's entries that the drawer has a screen for."""
        self.now = 0.0
        self.doors = Doors()
        self.typed = ""  # for the choice that is being made
        self._ways = ways
        self._effects: list[Effect] = []
        self._offers: dict[str, tuple[Choice, Act]] = {}

    def place(self, action: Action, now: float, *, is_typed: bool = False) -> None:
        """Raises `IllegalActionError`."""
        self.now = now
        self._place(action, is_typed=is_typed)

    def choose(self, key: str, now: float, typed: str = "") -> None:
        """Any question has been answered with yes. A key that is not on offer does nothing."""
        self.typed = typed
        if self.offered(key, now):
            self._offers[key][1]()

    def offered(self, key: str, now: float) -> Choice | None:
        """It may be on offer to a keyboard without being in the scene."""
        self.scene(now)
        return self._offers[key][0] if key in self._offers else None

    def poll(self, now: float) -> None:
        self.now = now
        self._poll()

    def scene(self, now: float) -> SceneT:
        self.now = now
        self._offers = {}
        return self._scene()

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

    def close(self, now: float) -> None:
        """Let go of the engine, and save."""

    # For the activities themselves, and their parts

    def emit(self, *effects: Effect) -> None:
        self._effects += effects

    def go(self, way: str, *arguments: object) -> None:
        self.emit(Go(way, arguments))

    def offer(
        self,
        key: str,
        label: str,
        act: Act | None,
        tone: Tone = Tone.PLAIN,
        asks: Confirmation | None = None,
    ) -> Choice:
        """Call it while making the scene. With no `act`, the choice is disabled."""
        choice = Choice(key, label, tone, act is None, asks)
        if act:
            self._offers[key] = choice, act
        return choice

    def way(self, key: str, label: str, *arguments: object, tone: Tone = Tone.PLAIN) -> Choice:
        return self.offer(key, label, partial(self.go, key, *arguments), tone)

    def known_ways(self, labels: Mapping[str, str]) -> list[Choice]:
        return [self.way(key, label) for key, label in labels.items() if key in self._ways]

    def excuse(self, text: str, *keys: str) -> None:
        """Say why a keyboard's shortcut for any of these does nothing."""
        for key in keys:
            self.offer(key, "", partial(self.emit, Toast(text)))

    @abstractmethod
    def _scene(self) -> SceneT: ...

    def _place(self, action: Action, *, is_typed: bool) -> None:
        pass

    def _poll(self) -> None:
        pass
