"""What the projector shows, as orders to the club's relay, which passes it to every phone."""

from collections.abc import Callable, Mapping

from game.club.orders import Poll, Show
from game.present.activity import Activity
from game.present.board import scene_as_data
from game.present.room import RoomQuestion, Stage
from game.words.i18n import LANGUAGES, speaking


class Broadcast:
    """It sends only what differs from the last."""

    def __init__(self, send: Callable[[Show], None]) -> None:
        self._send = send
        self._sent = Show()

    def scenes(self, voices: Mapping[str, Activity[object]], now: float) -> None:
        scenes = {}
        for language, voice in voices.items():
            with speaking(language):
                scenes[language] = scene_as_data(voice.scene(now))
        self._show(Show(scenes))

    def question(self, question: RoomQuestion, now: float) -> None:
        if question.stage is Stage.CHOOSING or not (riddle := question.riddle):
            self.end()
        elif question.stage is Stage.ASKING:
            self._show(Show(poll=Poll(riddle.position, riddle.last, riddle.is_proved)))
        else:
            self.scenes(dict.fromkeys(LANGUAGES, question), now)

    def end(self) -> None:
        self._show(Show())

    def _show(self, show: Show) -> None:
        if show != self._sent:
            self._sent = show
            self._send(show)
