"""The end of the ladder: the whole cast gathers in the heart of the forest."""

from pygame import FRect

from game.learn import ladder
from game.levels import LEVELS
from game.present.tone import Tone
from game.ui.art import places
from game.ui.art.portraits import crown
from game.ui.board.particles import Spores
from game.ui.kit.audio import Sound
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Kind
from game.ui.kit.layout import Space, centred, take_bottom, take_top
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.character import Character
from game.words.i18n import _
from game.words.mood import Mood

_ARRIVAL_SECONDS = 0.3  # between one of the cast and the next
_SCENE_WIDTH = 740
# Where each level stands, as shares of the scene, and how large. The player is in the middle.
_CAST = {
    7: (0.3, 0.66, 130),
    8: (0.71, 0.64, 150),
    5: (0.09, 0.68, 112),
    6: (0.91, 0.68, 116),
    3: (0.18, 0.84, 112),
    4: (0.82, 0.84, 116),
    1: (0.34, 0.88, 96),
    2: (0.66, 0.88, 100),
}


class EndingScreen(Screen):
    def __init__(self, services: Services, nav: Navigator) -> None:
        super().__init__(services, nav)
        self._began_at: float | None = services.now
        self._arrived = 0
        self._cast = {level: Character.opponent(level, is_framed=False) for level in LEVELS}
        self._player = Character.own(services.profiles.current, is_framed=False)
        self._spores = Spores()
        services.audio.play(Sound.FANFARE)

    def intercept(self, given: Input) -> bool:
        if given.kind is not Kind.POINT:
            self._began_at = None
            self._spores.clear()
        return False

    def draw(self, frame: Frame) -> None:
        theme, profile = frame.theme, self.services.profiles.current
        rect = centred(frame.bounds, 960, 690)
        title = _("The forest is yours, {name}!") if profile.name else _("The forest is yours!")
        title = title.format(name=profile.name)
        frame.text(
            title, take_top(rect, 62, Space.SMALL), Style.NUMBER, theme.gold, CENTRE, may_cut=True
        )
        depth = _SCENE_WIDTH * places.SCENE_DEPTH / 100
        self._draw_gathering(frame, centred(take_top(rect, depth), _SCENE_WIDTH, depth))
        place = centred(take_bottom(rect, 54), 320, 54)
        button(frame, place, Button("back", _("Back to the map"), self.close, Tone.PRIMARY))
        frame.text(self._tally(), take_bottom(rect, 28, 0), Style.BUTTON, theme.gold, CENTRE)
        story = _(
            "You came as a spore. Now your threads run from the meadow to the oldest tree, "
            "and all eight have come to cheer."
        )
        frame.text(story, centred(rect, _SCENE_WIDTH, rect.h), align=CENTRE)
        self._spores.draw(frame)

    def _tally(self) -> str:
        stars = ladder.total_stars(self.services.progress.value)
        if stars == ladder.ALL_STARS:
            return _("Every star is yours.")
        count = _("You have {stars} of the {all} stars. The rest are waiting for you.")
        return count.format(stars=stars, all=ladder.ALL_STARS)

    def _draw_gathering(self, frame: Frame, rect: FRect) -> None:
        frame.image(places.scene(ladder.TOP, frame.pixels(rect.w), frame.pixels(16)), rect.center)
        due = len(LEVELS) + 1
        if self._began_at is not None and not frame.is_calm:
            due = min(due, int((frame.now - self._began_at) / _ARRIVAL_SECONDS))
            if due <= len(LEVELS):
                frame.animate()
        for level, (across, down, size) in _CAST.items():
            at = (rect.x + across * rect.w, rect.y + down * rect.h)
            self._cast[level].draw(frame, at, size, Mood.GLOATING if level <= due else Mood.CALM)
            if self._began_at is not None and self._arrived < level == due:
                self._spores.burst(
                    at, frame.theme.gold, frame.now, count=22, reach=120, life=1.3, fall=30
                )
        self._arrived = due
        is_crowned = due > len(LEVELS)
        at = (rect.centerx, rect.y + 0.76 * rect.h)
        self._player.draw(frame, at, 190, Mood.GLOATING if is_crowned else Mood.STARTLED)
        if is_crowned:
            frame.image(crown(frame.pixels(76)), (at[0] - 6, at[1] - 84))
