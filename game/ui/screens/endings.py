"""What a turn cost: two endings side by side, for the review, the coach, hints and drills."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.ai.process.jobs import Job
from game.ai.process.question import Question
from game.coach.endings_playback import EndingsPlayback
from game.coach.explanations import ending_text, harm_text, turn_name
from game.coach.findings import Cost
from game.coach.playback import Playback
from game.present.marks import Marks
from game.present.tone import Tone
from game.rules.cells import mask_of
from game.ui.art.shapes import Icon
from game.ui.board.marks import draw_board
from game.ui.board.view import LONG_AGO, BoardView, Look
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.inputs import Input, Key, Kind
from game.ui.kit.layout import Space, centred, columns, inset, take_bottom, take_left, take_top
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button, button_row, spinner
from game.words.i18n import _

_LOOK = Look(held=False, tallies=False)
_STEPS = {Key.PAGE_UP: -1, Key.PAGE_DOWN: 1}
_WATCHING_SECONDS = 0.06
_LARGEST = (1500, 900)


class Challenge(NamedTuple):
    """What the two buttons do while the better turn is hidden: trying comes before the answer."""

    retry: Callable[[], object]
    reveal: Callable[[], object]


class EndingsScreen(Screen):
    """Shows a cost, or asks the engine for one. A `challenge` hides the better ending at first."""

    def __init__(
        self,
        services: Services,
        nav: Navigator,
        source: Cost | Job[Cost],
        *,
        was_played: bool = True,
        challenge: Challenge | None = None,
    ) -> None:
        super().__init__(services, nav)
        self.comparison: EndingsPlayback | None = None
        self._was_played = was_played  # the worse turn
        self._challenge = challenge
        self._views: list[BoardView] = []
        self._question: Question[Cost] = Question(services.worker)
        self.focus = "retry" if challenge else "back"
        if isinstance(source, Cost):
            self._take(source)
        else:
            self._question.ask(source)

    def leave(self) -> None:
        self._question.drop()

    def update(self, now: float) -> None:
        if cost := self._question.take():
            self._take(cost)
        if self.comparison:
            self.comparison.poll(now)

    def intercept(self, given: Input) -> bool:
        """The first press only stops a playback."""
        comparison = self.comparison
        if comparison and comparison.is_playing and given.kind in (Kind.CLICK, Kind.KEY):
            comparison.go_to(comparison.turns_shown)
            return given.key is not Key.BACK
        return False

    def shortcut(self, given: Input) -> None:
        comparison = self.comparison
        if comparison and given.kind is Kind.WHEEL:
            comparison.step(given.step[1])
        elif comparison and given.key in _STEPS:
            comparison.step(_STEPS[given.key])
        elif comparison and given.key is Key.HOME:
            comparison.go_to(1)
        elif comparison and given.key is Key.END:
            comparison.skip()
        else:
            super().shortcut(given)

    def _take(self, cost: Cost) -> None:
        self.comparison = EndingsPlayback(cost)
        self._views = [BoardView(cost.position) for _board in range(2)]

    def _retry(self, challenge: Challenge) -> None:
        self.close()
        challenge.retry()

    def _reveal(self, challenge: Challenge) -> None:
        self._challenge, self.focus = None, "back"
        challenge.reveal()

    def draw(self, frame: Frame) -> None:
        bounds = inset(frame.bounds, Space.LARGE)
        rect = centred(bounds, min(bounds.w, _LARGEST[0]), min(bounds.h, _LARGEST[1]))
        footer = take_bottom(rect, HEIGHT)
        button(frame, take_left(footer, 130, Space.LARGE), Button("back", _("Back"), self.close))
        if self.comparison:
            self._draw_comparison(frame, rect, self.comparison)
            self._draw_steps(frame, footer, self.comparison)
        elif self._question.has_failed:
            frame.text(_("The endings could not be played out."), rect, Style.HEADING, align=CENTRE)
        else:
            frame.text(_("Playing the game out, twice…"), rect, Style.HEADING, align=CENTRE)
            spinner(frame, (rect.centerx, rect.centery + HEIGHT))

    def _draw_comparison(self, frame: Frame, rect: FRect, comparison: EndingsPlayback) -> None:
        theme, cost = frame.theme, comparison.cost
        text = harm_text(cost)
        if cost.is_real and not self._was_played:
            text = _("What if you play elsewhere? {harm}").format(harm=text)
        frame.panel(words := take_top(rect, 84))
        frame.text(text, inset(words, Space.WIDE, Space.TIGHT), Style.HEADING, align=CENTRE)
        left, right = columns(rect, 2)
        ground = cost.ground if cost.is_real else 0
        heading = _("After {turn}") if self._was_played else _("Elsewhere, say {turn}")
        worse = Marks(
            last=cost.worse_turn,
            danger=ground,
            imagined=cost.position.empty & ~mask_of(cost.worse_turn if self._was_played else ()),
        )
        frame.box(left, theme.panel, theme.warning)
        title = heading.format(turn=turn_name(cost.worse_turn))
        _draw_ending(frame, left, title, self._views[0], comparison.worse, worse)
        if self._challenge:
            self._draw_cover(frame, right, self._challenge)
        else:
            better = Marks(last=cost.better_turn, reason=ground, imagined=cost.position.empty)
            frame.box(right, theme.panel, theme.guide)
            title = _("With {turn} instead").format(turn=turn_name(cost.better_turn))
            _draw_ending(frame, right, title, self._views[1], comparison.better, better)
        if comparison.is_playing:
            frame.animate(_WATCHING_SECONDS)

    def _draw_cover(self, frame: Frame, rect: FRect, challenge: Challenge) -> None:
        frame.panel(rect)
        rect = centred(rect, 340, 220)
        text = _("Can you find a turn that saves the shaded ground?")
        frame.text(text, take_top(rect, 110), Style.HEADING, align=CENTRE)
        for choice in (
            Button("retry", _("Try it again"), partial(self._retry, challenge), Tone.PRIMARY),
            Button("better", _("Show the better turn"), partial(self._reveal, challenge)),
        ):
            button(frame, take_top(rect, HEIGHT), choice)

    def _draw_steps(self, frame: Frame, rect: FRect, comparison: EndingsPlayback) -> None:
        is_at_end = comparison.worse.is_at_end and comparison.better.is_at_end
        earlier = partial(comparison.step, -1) if comparison.turns_shown > 1 else None
        steps = [
            Button("first", Icon.FIRST, earlier and partial(comparison.go_to, 1)),
            Button("earlier", Icon.LEFT, earlier),
            Button("later", Icon.RIGHT, None if is_at_end else partial(comparison.step, 1)),
            Button("last", Icon.LAST, None if is_at_end else comparison.skip),
        ]
        watch = Button("watch", _("Play it out"), lambda: comparison.watch(self.services.now))
        button(frame, take_left(rect, 130), watch)
        button_row(frame, take_left(rect, 250, Space.LARGE), steps)
        note = _("How it might go with good play. The small stones are imagined.")
        frame.panel(rect)
        frame.text(note, inset(rect, Space.MEDIUM, Space.HAIR), Style.SMALL, align=CENTRE)


def _draw_ending(
    frame: Frame, rect: FRect, title: str, view: BoardView, playback: Playback, marks: Marks
) -> None:
    rect, position = inset(rect, Space.SMALL), playback.position
    frame.text(title, take_top(rect, 32, 0), Style.HEADING, align=CENTRE)
    frame.text(ending_text(position), take_bottom(rect, 32, 0), Style.BUTTON, align=CENTRE)
    view.show(position, LONG_AGO)
    draw_board(frame, rect, view, marks, _LOOK)
