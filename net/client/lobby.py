"""Matches to choose from: one relay's, the local network's, or the one that an invite names."""

import threading
from collections.abc import Callable

from game.rules.listing import ListedMatch
from game.words.i18n import _
from net.client.arrivals import Cause, Down
from net.client.link import Link
from net.client.problems import problem_text
from net.protocol import messages as wire
from net.protocol.invite import Address, Invite
from net.protocol.readings import listing_of
from net.reach.discovery import FAILURES, Browser

_REFRESH_SECONDS = 1.5


class RelayLobby:
    """The matches that one relay lists."""

    def __init__(self, way: Invite, wake: Callable[[], None]) -> None:
        self.listings: list[ListedMatch] = []
        self.relays: list[str] = []
        self.problem = ""
        self.has_answered = False
        self._way = way
        self._link = Link(way, wake)
        self._ask_at: float | None = None  # None while the link is down
        self._was_told = False  # the relay's own reason is better than "the link closed"

    def poll(self, now: float) -> None:
        while arrival := self._link.take():
            match arrival.message:
                case wire.Welcome(abilities=abilities):
                    self._ask_at = now
                    self.relays = [] if wire.Ability.HOSTED in abilities else [str(self._way)]
                case wire.Matches(matches):
                    self.problem = ""
                    self.has_answered = True
                    self.listings = [_listing(self._way, each) for each in matches]
                case wire.Error(code):
                    self._lose(code)
                    self._was_told = True
                case Down(cause):
                    self._lose(cause)
                    self._was_told = False
        if self._ask_at is not None and now >= self._ask_at:
            self._ask_at = now + _REFRESH_SECONDS
            self._link.send(wire.ListMatches())

    def _lose(self, cause: Cause) -> None:
        if not self._was_told:
            self.problem = problem_text(cause, self._way)
        self.listings, self.relays = [], []
        self._ask_at = None

    def close(self) -> None:
        self._link.close()


class InvitationLobby(RelayLobby):
    """Asks once who invites, and on what terms."""

    def poll(self, now: float) -> None:
        while not self.has_answered and (arrival := self._link.take()):
            if isinstance(arrival.message, wire.Welcome):
                self._link.send(wire.LookUp(self._way.code))
            else:
                self._take_answer(arrival.message)

    def _take_answer(self, answer: wire.Message | Down) -> None:
        way = self._way
        match answer:
            case wire.InvitationDetails() | wire.ClubNews():
                self.listings = [_listing(way, answer)]
            case wire.Error(cause) | Down(cause):
                self.problem = problem_text(cause, way)
        self.has_answered = True
        self.close()  # a wrong code that was sent again would use up guesses


class LanLobby:
    """The matches of every relay that announces itself on the local network."""

    def __init__(self, wake: Callable[[], None], *, discovery: bool) -> None:
        self._wake = wake
        self._browser: Browser | None = None
        self._lobbies: dict[Address, RelayLobby] = {}
        self.listings: list[ListedMatch] = []
        self.relays: list[str] = []
        self.has_answered = False
        self.problem = _("Matches on this network cannot be looked for. Use an invite.")
        if discovery:
            try:
                self._browser = Browser(wake)
            except FAILURES:
                return
            self.problem = ""

    def poll(self, now: float) -> None:
        announced = list(self._browser.relays.values()) if self._browser else []
        relays = {address for addresses in announced for address in addresses}
        for gone in self._lobbies.keys() - relays:
            self._lobbies.pop(gone).close()
        for found in relays - self._lobbies.keys():
            self._lobbies[found] = RelayLobby(Invite(found), self._wake)
        for lobby in self._lobbies.values():
            lobby.poll(now)
        self.listings, self.relays = [], []
        for addresses in announced:
            lobbies = [self._lobbies[address] for address in addresses]
            self.relays += next((each.relays for each in lobbies if each.relays), [])
            self.listings += next((each.listings for each in lobbies if each.listings), [])

    def close(self) -> None:
        for lobby in self._lobbies.values():
            lobby.close()
        if self._browser:
            threading.Thread(target=self._browser.close, daemon=True).start()  # it takes a moment


def _listing(
    way: Invite, news: wire.Listed | wire.InvitationDetails | wire.ClubNews
) -> ListedMatch:
    return listing_of(news)._replace(invite=str(way._replace(code=news.code)))
