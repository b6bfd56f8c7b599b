"""The ways to play a friend, and the cards that offer them."""

from collections.abc import Callable, Sequence
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from game.record.players import Player
from game.ui.art.emblems import Emblem, emblem
from game.ui.art.shapes import Icon
from game.ui.kit.frame import CENTRE, TOP, Frame, Style
from game.ui.kit.layout import Space, pad, take_left, take_right, take_top
from game.ui.screens.players import with_name
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets.buttons import card
from game.words.i18n import _

_TALLEST_CARD = 120


class Way(Enum):
    HOME = "home"
    INTERNET = "internet"
    MESSAGE = "message"
    RELAY = "create"
    QUICK = "quick"  # on a relay, with whoever asks for the same terms


class WayCard(NamedTuple):
    key: str
    title: str
    text: str
    press: Callable[[], object]
    emblem: Emblem | None = None  # with none, the option is numbered


def message_advice() -> str:
    return _("Send each turn by any chat or mail. You both need this program.")


def relay_advice() -> str:
    return _("On a server that you both reach. A game can last for days.")


def own_name(services: Services) -> str:
    """What friends see: the current player's name, or else one that stored settings have."""
    settings = services.settings
    return services.profiles.current.name or settings.online_name or settings.black_name


def with_own_name(
    services: Services, nav: Navigator, given: str, then: Callable[[str], object]
) -> None:
    """With the name that was given, or else the current player's, who is asked if need be."""
    if given:
        then(given)
    else:
        with_name(services, nav, lambda: then(own_name(services)))


def own_game(services: Services, invite: str, given: str) -> Path | None:
    """The saved game, if the current player, or whoever gave a name, has a seat in that match."""
    person = Player(given)
    if not given:
        person = Player(own_name(services), id=services.profiles.current.ensure_id())
    return services.network.own_game(invite, person)


def draw_options(frame: Frame, rect: FRect, options: Sequence[WayCard]) -> None:
    theme, gap = frame.theme, 10
    height = min(_TALLEST_CARD, (rect.h + gap) / len(options) - gap)
    for number, option in enumerate(options, 1):
        place = take_top(rect, height, gap)
        card(frame, place.copy(), option.key, option.press)
        pad(place, Space.LARGE, Space.MEDIUM)
        sign = take_left(place, 54, Space.LARGE)
        if option.emblem:
            frame.image(emblem(option.emblem, frame.pixels(sign.w), theme.gold), sign.center)
        else:
            frame.text(str(number), sign, Style.NUMBER, theme.gold, CENTRE)
        frame.icon(Icon.RIGHT, take_right(place, 20, Space.SMALL).center, theme.accent)
        frame.text(option.title, take_top(place, 32, Space.HAIR), Style.HEADING)
        frame.text(option.text, place, Style.BODY, theme.soft, TOP)
