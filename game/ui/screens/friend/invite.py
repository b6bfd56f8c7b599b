"""A match's links on show: the one for a friend, and the private one that carries a seat."""

from functools import partial

from pygame import FRect

from game.play.inviting import invitation_text, link_advice
from game.play.reach import Reach
from game.play.remote import RemoteMatch
from game.present.tone import Tone
from game.ui.kit.frame import CENTRE, TOP, Frame, Style
from game.ui.kit.inputs import Input, Key
from game.ui.kit.layout import Space, centred, inset, pad, take_bottom, take_left, take_top
from game.ui.screens import sharing
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import HEIGHT, Button, button_row
from game.ui.widgets.qr_code import draw_qr_code
from game.words.i18n import _

CARD_WIDTH = 980
_PANEL_HEIGHT = 380
_BUTTON_SIZE = (260, 52)
_SHORT_LINK = 36  # characters that fit in large type


class InvitePanel:
    """The QR code, the link, and what its sender should know."""

    def __init__(self, services: Services, match: RemoteMatch) -> None:
        self._services = services
        self._match = match
        self._is_for_home = False

    @property
    def _link(self) -> str:
        return (self._is_for_home and self._match.home_link) or self._match.link

    def copy(self) -> None:
        sharing.copy(self._services, invitation_text(self._link))

    def draw(self, frame: Frame, rect: FRect) -> None:
        match, theme = self._match, frame.theme
        draw_qr_code(frame, take_left(rect, rect.h, Space.WIDE), self._link)
        is_outside = self._link == match.link
        problem = match.reach_problem if is_outside else ""
        if match.home_link:
            self._draw_places(frame, take_top(rect, HEIGHT, Space.MEDIUM))
        elif not problem:
            take_top(rect, HEIGHT)
        if problem:
            frame.text(problem, take_top(rect, 116), Style.BODY, theme.warning)
        else:
            frame.text(self._advice(), take_top(rect, 60), Style.HEADING)
        _draw_link(frame, take_top(rect, 108, Space.MEDIUM), self._link)
        used = frame.text(link_advice(self._link), rect.move_to(h=56), align=TOP)
        take_top(rect, used.h, Space.MEDIUM)
        note = ""
        if is_outside and match.reach is Reach.OPEN:
            note = _("The door is open. If this computer's firewall asks, allow Mycelium.")
        elif match.is_by_days and not match.has_started:
            note = _("You need not stay: the invite stays open, and the game is in Your games.")
        frame.text(note, rect, Style.BODY, theme.soft, TOP)

    def _advice(self) -> str:
        if self._match.has_new_invite:
            return _("Your address has changed. Send your friend this new invite.")
        return _("Your friend scans the code, or opens the link. There is nothing to install.")

    def _draw_places(self, frame: Frame, rect: FRect) -> None:
        places = ((False, "away", _("Somewhere else")), (True, "home", _("In this home")))
        choices = [
            Button(
                f"link-{key}",
                label,
                partial(setattr, self, "_is_for_home", is_home),
                Tone.ON if is_home == self._is_for_home else Tone.PLAIN,
            )
            for is_home, key, label in places
        ]
        frame.text(_("Your friend is"), take_left(rect, 130), Style.BODY, frame.theme.soft)
        button_row(frame, rect, choices)


class InviteDialog(Screen):
    """The invite again, once the game has begun: for a spectator, or a friend who has lost it."""

    is_overlay = True

    def __init__(self, services: Services, nav: Navigator, match: RemoteMatch) -> None:
        super().__init__(services, nav)
        self.focus = "copy"
        self._panel = InvitePanel(services, match)

    def shortcut(self, given: Input) -> None:
        if given.key is Key.COPY:
            self._panel.copy()
        super().shortcut(given)

    def draw(self, frame: Frame) -> None:
        copy = Button("copy", _("Copy"), self._panel.copy, Tone.PRIMARY)
        choices = [copy, Button("close", _("Back to the game"), self.close)]
        self._panel.draw(frame, _draw_card(frame, _("The invite"), choices))


class SeatLinkDialog(Screen):
    """The private link, by which this player carries on in a browser or in another program."""

    is_overlay = True

    def __init__(self, services: Services, nav: Navigator, match: RemoteMatch) -> None:
        super().__init__(services, nav)
        self.focus = "close"
        self._match = match

    def update(self, now: float) -> None:
        if self._match.is_replaced:
            self.close()
        else:
            self._match.offer_seat(now)

    def draw(self, frame: Frame) -> None:
        link, theme = self._match.seat_link, frame.theme
        copy = partial(sharing.copy, self.services, link)
        choices = [
            Button("copy-seat", _("Copy my private link"), copy),
            Button("close", _("Back to the game"), self.close),
        ]
        rect = _draw_card(frame, _("Move to another device"), choices)
        draw_qr_code(frame, take_left(rect, rect.h, Space.WIDE), link)
        how = _("Scan the code with your phone, or open the link in a browser or in Mycelium.")
        frame.text(how, take_top(rect, 96, Space.LARGE), Style.HEADING)
        warning = _("Keep it to yourself: whoever opens it plays in your place.")
        frame.text(warning, take_top(rect, 72, Space.LARGE), Style.HEADING, theme.warning)
        stay = _("Leave this window open: the match runs here.") if self._match.is_host else ""
        frame.text(f"{link_advice(link)} {stay}".strip(), rect, Style.BODY, theme.soft, TOP)


def draw_buttons(frame: Frame, rect: FRect, choices: list[Button]) -> None:
    """Takes its room from the bottom of `rect`."""
    width, height = _BUTTON_SIZE
    row = centred(take_bottom(rect, height, Space.WIDE), min(rect.w, width * len(choices)), height)
    button_row(frame, row, choices, Style.HEADING)


def _draw_card(frame: Frame, title: str, choices: list[Button]) -> FRect:
    rect = centred(frame.bounds, CARD_WIDTH, _PANEL_HEIGHT + 188)
    frame.panel(rect)
    pad(rect, Space.HUGE, Space.WIDE)
    frame.text(title, take_top(rect, 48, Space.LARGE), Style.TITLE, align=CENTRE)
    draw_buttons(frame, rect, choices)
    return rect


def _draw_link(frame: Frame, box: FRect, link: str) -> None:
    """A browser needs only what comes before the fragment, so that part is large."""
    theme = frame.theme
    frame.box(box, theme.corner, theme.gold, thickness=2)
    box = inset(box, Space.MEDIUM, Space.SMALL)
    address, _hash, fragment = link.partition("#")
    if fragment:
        rest = f"#{fragment}".replace("+", "+ ")
        frame.text(rest, take_bottom(box, 40, 0), Style.SMALL, theme.soft, CENTRE, may_cut=True)
    style = Style.TITLE if len(address) <= _SHORT_LINK else Style.HEADING
    frame.text(address, box, style, theme.gold, CENTRE, may_cut=True)
