"""The teacher meets a new player."""

from functools import partial

from game.learn.teacher import TEACHER
from game.present.tone import Tone
from game.ui.kit.frame import Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import Space, centred, take_bottom, take_left
from game.ui.kit.surroundings import visiting
from game.ui.screens.players import PlayersScreen
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.character import Character
from game.ui.widgets.speech import bubble
from game.words.i18n import _

_SIZE = 400


def greet(services: Services, nav: Navigator) -> None:
    """Called at launch. It asks who is playing only if there are several players."""
    if not services.settings.welcomed:
        services.change_settings(welcomed=True)
        nav.push(WelcomeScreen(services, nav))
    elif len(services.profiles.all) > 1:
        nav.push(PlayersScreen(services, nav))


class WelcomeScreen(Screen):
    surroundings = visiting(TEACHER)

    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self.focus = "learn"
        self._teacher = Character.opponent(TEACHER, is_framed=False)

    def shortcut(self, given: Input) -> None:
        """A newcomer may have come with a friend's message or invite."""
        if given.key is Key.PASTE:
            self.close()
            self.nav.paste_message()
        else:
            super().shortcut(given)

    def draw(self, frame: Frame) -> None:
        rect = centred(frame.bounds, 880, 420).move(0, 40)
        at = take_left(rect, _SIZE, 0).move(0, 60).center
        self._teacher.draw(frame, at, _SIZE)
        skip = Button("skip", _("Not now"), self.close)
        button(frame, centred(take_bottom(rect, 44, Space.MEDIUM), 220, 44), skip)
        learn = Button("learn", _("Teach me"), partial(self.nav.lessons, begin=True), Tone.PRIMARY)
        button(frame, centred(take_bottom(rect, 68, Space.WIDE), 340, 68), learn, Style.SPEECH)
        text = _("Welcome to Mycelium! I am Button. Shall I show you how to play?")
        bubble(frame, rect, text, (at[0], rect.centery), Style.TITLE)
