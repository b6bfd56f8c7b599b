"""The title screen, with the fungus growing behind its menu."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.learn import ladder
from game.present.tone import Tone
from game.ui.art.emblems import Emblem, emblem
from game.ui.art.symbols import Symbol, symbol
from game.ui.kit.frame import CENTRE, Control, Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import (
    Space,
    centred,
    columns,
    inset,
    pad,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from game.ui.kit.surroundings import Surroundings
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.screens.waiting_list import WaitingList
from game.ui.widgets.buttons import Button, button, focus_ring
from game.ui.widgets.character import Character
from game.ui.widgets.invitation import Invitation, draw_invitation
from game.ui.widgets.logo import STAGES, logo
from game.ui.widgets.rating import rating_line
from game.words.i18n import _

if TYPE_CHECKING:
    from game.ui.board.fungus import Fungus

DEMO_AFTER_SECONDS = 40
_STAGE_SECONDS = 0.07
_SCHOLAR = 6  # the level with the monocle
_WIDEST = 1120
_CORNER_BUTTON = 48
_CHIP = (280, 60)
_CARD = (380, 88)


class TitleScreen(Screen):
    """The menu, who is playing, and what waits for them."""

    surroundings = Surroundings()

    def __init__(
        self, services: Services, nav: Navigator, import_fungus: Callable[[], "type[Fungus]"]
    ) -> None:
        super().__init__(services, nav)
        self._born_at = self._shown_at = services.now
        self._import_fungus = import_fungus
        self._imported: Future[type[Fungus]] | None = None
        self._fungus: Fungus | None = None
        self._primary = ""  # the key of what Enter does on arriving
        self._waiting: WaitingList | None = None

    def resume(self) -> None:
        self.services.profiles.reload()
        self._waiting = None
        self._shown_at = self.services.now
        self.services.seats.refresh()

    def shortcut(self, given: Input) -> None:
        if given.key is Key.PASTE:
            self.nav.paste_message()

    def update(self, now: float) -> None:
        is_idle = now - max(self.services.window.last_input_at, self._shown_at) > DEMO_AFTER_SECONDS
        if (
            is_idle
            and self.is_on_top
            and not (self.services.window.is_hidden or self.services.settings.reduced_motion)
        ):
            self.nav.demo()

    def draw(self, frame: Frame) -> None:
        self._waiting = self._waiting or WaitingList(self.services, self.nav)
        invitations = self._waiting.invitations()
        primary = next((each.key for each in invitations if each.is_urgent), "ladder")
        if primary != self._primary:
            self.focus = self._primary = primary
        rect = centred(frame.bounds, min(frame.bounds.w - 48, _WIDEST), 684)
        strip = take_bottom(rect, _CARD[1], Space.MEDIUM) if invitations else None
        menu = take_left(rect, 420, 0)
        corner = take_top(rect, _CHIP[1], Space.HAIR)
        self._draw_fungus(frame, rect)
        menu = centred(menu, menu.w, 540)
        self._draw_logo(frame, menu)
        self._draw_menu(frame, inset(menu, Space.LARGE, 0))
        if strip:
            _draw_invitations(frame, strip, invitations)
        self._draw_corner(frame, corner)

    def _draw_logo(self, frame: Frame, menu: FRect) -> None:
        """Takes its room from `menu`."""
        place = take_top(menu, 110, 0)
        age = frame.now - self._born_at
        stage = STAGES if frame.is_calm else min(STAGES, int(age / _STAGE_SECONDS))
        if stage < STAGES:
            frame.animate(_STAGE_SECONDS)
        frame.image(logo(frame.pixels(Style.LOGO.size), frame.theme, stage), place.center)
        frame.text(
            _("A game by Rey Alicea"),
            take_top(menu, 30, Space.HUGE),
            Style.HEADING,
            frame.theme.gold,
            CENTRE,
        )

    def _draw_fungus(self, frame: Frame, rect: FRect) -> None:
        """Its art needs NumPy, so it loads behind a menu that already works."""
        if not self._imported and self.services.window.has_painted:
            self._imported = ThreadPoolExecutor(1).submit(self._import_fungus)
        if self._imported and self._imported.done():
            self._fungus = self._fungus or self._imported.result()(frame.now)
            self._fungus.draw(frame, rect, is_growing=self.is_on_top)
        else:
            frame.animate()

    def _draw_menu(self, frame: Frame, rect: FRect) -> None:
        nav, own = self.nav, Character.own(self.services.profiles.current, is_framed=False)
        tone = Tone.PRIMARY if self._primary == "ladder" else Tone.PLAIN
        rival = ladder.furthest(self.services.progress.value)
        friends = [Character.player(mushroom, is_framed=False) for mushroom in (3, 1, 2, 5)]
        for choice, faces in (
            (Button("ladder", _("Play the computer"), nav.ladder, tone), [_figure(rival)]),
            (
                Button("two", _("Two players"), partial(nav.new_game, for_two=True)),
                [own, friends[0]],
            ),
            (Button("group", _("A whole group"), nav.set_up_club), friends[1:]),
            (Button("online", _("Play online"), nav.online), []),
            (Button("learning", _("Learn and practise"), nav.learning), [_figure(_SCHOLAR)]),
        ):
            _draw_door(frame, take_top(rect, 62, Space.MEDIUM), choice, faces)

    def _draw_corner(self, frame: Frame, rect: FRect) -> None:
        theme = frame.theme
        leave = take_right(rect, _CORNER_BUTTON, Space.SMALL)
        settings = take_right(rect, _CORNER_BUTTON, Space.SMALL)
        self._draw_chip(frame, take_right(rect, _CHIP[0]))
        for place, sign, choice in (
            (settings, Symbol.GEAR, Button("settings", _("Settings"), self.nav.settings)),
            (leave, Symbol.POWER, Button("quit", _("Quit"), self.nav.quit)),
        ):
            disc = centred(place, _CORNER_BUTTON, _CORNER_BUTTON)
            _pill(frame, disc, choice)
            frame.image(symbol(sign, frame.pixels(26), theme.ink), disc.center)
            if frame.is_hovered(disc) or frame.shows_focus(choice.key):
                label = FRect(0, 0, 90, 24).move_to(midtop=(disc.centerx, disc.bottom + 6))
                frame.text(str(choice.label), label, Style.SMALL, align=CENTRE)

    def _draw_chip(self, frame: Frame, rect: FRect) -> None:
        profile = self.services.profiles.current
        _pill(frame, rect.copy(), Button("player", _("Your page"), self.nav.player_page))
        Character.own(profile).draw(frame, take_left(rect, rect.h, Space.TIGHT).center, rect.h - 8)
        pad(rect, 0, Space.TIGHT)
        rect.w -= 16
        frame.text(profile.shown_name, take_top(rect, 26, Space.HAIR), Style.BUTTON, may_cut=True)
        frame.text(rating_line(profile), rect, Style.SMALL, frame.theme.soft)


def _figure(level: int) -> Character:
    return Character.opponent(level, is_framed=False)


def _draw_door(frame: Frame, rect: FRect, choice: Button, faces: list[Character]) -> None:
    """A button with whoever is behind it."""
    theme = frame.theme
    button(frame, rect.copy(), choice._replace(label=""))
    frame.controls[-1].label = str(choice.label)
    x, y = take_left(rect, 116, 0).center
    ink = theme.on_accent if choice.tone is Tone.PRIMARY else theme.ink
    frame.text(str(choice.label), inset(rect, Space.TIGHT), Style.HEADING, ink)
    for index, face in enumerate(faces):
        face.draw(frame, (x + 30 * (index - (len(faces) - 1) / 2), y - 2), 66 - 6 * len(faces))
    if not faces:
        frame.image(emblem(Emblem.GLOBE, frame.pixels(44), theme.gold), (x, y))


def _pill(frame: Frame, rect: FRect, choice: Button) -> None:
    """A button whose face the caller draws."""
    theme, is_lit = frame.theme, frame.is_hovered(rect)
    fill, line = (theme.raised, theme.accent) if is_lit else (theme.panel, theme.line)
    frame.box(rect, fill, line, rect.h / 2)
    focus_ring(frame, choice.key, rect, rect.h / 2)
    frame.controls.append(Control(choice.key, rect, choice.press, label=str(choice.label)))


def _draw_invitations(frame: Frame, strip: FRect, invitations: list[Invitation]) -> None:
    count = len(invitations)
    row = centred(strip, min(strip.w, count * _CARD[0]), strip.h)
    for place, invitation in zip(columns(row, count, Space.MEDIUM), invitations, strict=True):
        is_primary = invitation.is_urgent and invitation is invitations[0]
        draw_invitation(frame, place, invitation, is_primary=is_primary)
