"""One activity in every language at once, since some of its words are chosen as it goes."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic

from game.present.activity import Activity, Effect, SceneT
from game.present.scene import Choice
from game.rules import IllegalActionError
from game.rules.cells import Action
from game.words.i18n import LANGUAGES, speaking


class Chorus(Activity[SceneT], Generic[SceneT]):
    """It is its lead, who speaks this program's language. Each of the voices does the same."""

    def __init__(self, make: Callable[[], Activity[SceneT]]) -> None:
        super().__init__()
        self._lead = make()
        self.voices: dict[str, Activity[object]] = {}
        for language in LANGUAGES:
            with speaking(language):
                self.voices[language] = make()

    def place(self, action: Action, now: float, *, is_typed: bool = False) -> None:
        self._echo(lambda voice: voice.place(action, now))
        self._lead.place(action, now, is_typed=is_typed)

    def choose(self, key: str, now: float, typed: str = "") -> None:
        self._echo(lambda voice: voice.choose(key, now, typed))
        self._lead.choose(key, now, typed)

    def poll(self, now: float) -> None:
        self._echo(lambda voice: voice.poll(now))
        self._lead.poll(now)
        self.now = now

    def close(self, now: float) -> None:
        self._echo(lambda voice: voice.close(now))
        self._lead.close(now)

    def offered(self, key: str, now: float) -> Choice | None:
        return self._lead.offered(key, now)

    def take_effects(self) -> list[Effect]:
        return self._lead.take_effects()

    def _scene(self) -> SceneT:
        return self._lead.scene(self.now)

    def _echo(self, act: Callable[[Activity[object]], None]) -> None:
        for language, voice in self.voices.items():
            with speaking(language), suppress(IllegalActionError):
                act(voice)
            voice.take_effects()
