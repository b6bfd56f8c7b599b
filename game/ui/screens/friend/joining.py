"""An invitation that has been pasted: who sends it and on what terms, before a seat is taken."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from game.play.remote import NetworkError, RemoteMatch
from game.present.entrance import invitation_sheet, invitation_title, names_text, own_colour_text
from game.present.tone import Tone
from game.rules.listing import ListedMatch
from game.ui.kit.frame import CENTRE, Frame, Style
from game.ui.kit.layout import Space, centred, pad, take_top
from game.ui.screens.dialog import tell
from game.ui.screens.friend.invite import draw_buttons
from game.ui.screens.friend.ways import own_game, with_own_name
from game.ui.screens.screen import Navigator, Screen
from game.ui.screens.services import Services
from game.ui.widgets.buttons import Button, spinner
from game.words.i18n import _
from game.words.terms import terms_text


@contextmanager
def telling_failures(services: Services, nav: Navigator) -> Iterator[None]:
    try:
        yield
    except NetworkError as error:
        tell(services, nav, _("That did not work"), str(error))


def is_invite(services: Services, text: str) -> bool:
    with suppress(NetworkError):
        return services.network.has_code(text)
    return False


class JoinDialog(Screen):
    """`name` is one given in place of the current player's."""

    is_overlay = True

    def __init__(self, services: Services, nav: Navigator, invite: str, name: str = "") -> None:
        super().__init__(services, nav)
        self.focus = "confirm"
        self._invite, self._name = invite, name
        self._is_private = services.network.is_private(invite)
        self._own = None if self._is_private else own_game(services, invite, name)
        self._lobby = services.network.look_up(invite)

    def leave(self) -> None:
        self._lobby.close()

    def update(self, now: float) -> None:
        self._lobby.poll(now)

    def _enter(self, open_match: Callable[[], RemoteMatch]) -> None:
        self.close()
        with telling_failures(self.services, self.nav):
            self.nav.enter_remote(open_match())

    def _join(self, name: str, *, watch: bool = False) -> None:
        self._enter(partial(self.services.network.join, self._invite, name, watch=watch))

    def _ways_in(self, listing: ListedMatch | None) -> tuple[str, list[Button]]:
        """The title, and the choices with the likeliest last."""
        services, watch = self.services, partial(self._join, "", watch=True)
        if self._own:
            rejoin = partial(self._enter, partial(services.network.rejoin, self._invite, self._own))
            return _("This is your game"), [Button("confirm", _("Continue"), rejoin)]
        if self._is_private:
            carry_on = partial(self._join, self._name)
            return _("Carry on your game here?"), [Button("confirm", _("Continue"), carry_on)]
        if listing and not listing.is_open:
            ask = partial(
                self._enter, partial(services.network.ask_for_seat, self._invite, self._name)
            )
            ways = {"watch": ("confirm", watch), "reclaim": ("reclaim", ask)}
            choices = reversed(invitation_sheet(listing).choices)
            buttons = [Button(ways[c.key][0], c.label, ways[c.key][1]) for c in choices]
            return _("This match has its two players"), buttons
        title = invitation_title(listing) if listing else _("Join this match?")
        join = partial(with_own_name, services, self.nav, self._name, self._join)
        return title, [Button("watch", _("Watch"), watch), Button("confirm", _("Join"), join)]

    def _who_text(self, listing: ListedMatch) -> str:
        if self._own or not listing.is_open:
            return names_text(listing)
        return invitation_sheet(listing).sentence or own_colour_text(listing)

    def draw(self, frame: Frame) -> None:
        theme, lobby = frame.theme, self._lobby
        listing = next(iter(lobby.listings), None)
        title, (*others, likeliest) = self._ways_in(listing)
        rect = centred(frame.bounds, 720, 320)
        frame.panel(rect)
        pad(rect, Space.HUGE, Space.WIDE)
        frame.text(title, take_top(rect, 56), Style.TITLE, align=CENTRE, may_cut=True)
        cancel = Button("cancel", _("Cancel"), self.close)
        draw_buttons(frame, rect, [cancel, *others, likeliest._replace(tone=Tone.PRIMARY)])
        if listing:
            who = self._who_text(listing)
            frame.text(who, take_top(rect, 60), Style.HEADING, theme.gold, CENTRE, may_cut=True)
            terms = terms_text(listing.start, listing.control)
            frame.text(terms, take_top(rect, 52), Style.BODY, align=CENTRE)
        elif lobby.problem:
            frame.text(lobby.problem, rect, Style.BODY, theme.warning, CENTRE, may_cut=True)
        else:
            spinner(frame, rect.center)
