"""The listed matches of one relay, or of every relay on the local network."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from game.play.remote import Listing
from game.words.cleaning import MAX_NAME, clean_text
from game.words.i18n import _
from net.client.link import Link
from net.client.problems import problem_text
from net.protocol.invite import Address, Invite
from net.protocol.wire import unpack_control

if TYPE_CHECKING:
    from net.reach.discovery import Browser

_REFRESH_SECONDS = 1.5


class RelayLobby:
    def __init__(self, relay: Address, wake: Callable[[], None]) -> None:
        self._link, self._asked_at = Link(relay, wake), float("inf")
        self.listings: list[Listing] = []
        self.problem = ""
        self.has_answered = False
        self._was_told = False  # the relay's own reason is better than "the link closed"

    def poll(self, now: float) -> None:
        relay = self._link.relay
        while arrival := self._link.take():
            message = arrival.message
            if message["t"] == "welcome":
                self._asked_at = float("-inf")
            elif message["t"] == "lobby":
                self.problem, self.has_answered = "", True
                self.listings = [
                    Listing(
                        str(Invite(relay, match["code"])),
                        tuple(clean_text(name, MAX_NAME) for name in match["names"]),
                        match["side"],
                        unpack_control(match["control"]),
                    )
                    for match in message["matches"]
                ]
            elif message["t"] in ("down", "error"):
                if not self._was_told:
                    self.problem = problem_text(message["code"], relay)
                self.listings, self._asked_at = [], float("inf")
                self._was_told = message["t"] == "error"
        if now - self._asked_at > _REFRESH_SECONDS:
            self._asked_at = now
            self._link.send({"t": "list"})

    def close(self) -> None:
        self._link.close()


class LanLobby:
    def __init__(self, wake: Callable[[], None], *, discovery: bool) -> None:
        self._wake = wake
        self._browser: Browser | None = None
        self._lobbies: dict[Address, RelayLobby] = {}
        self.listings: list[Listing] = []
        self.has_answered = False
        self.problem = _("Matches on this network cannot be looked for. Use an invite.")
        if discovery:
            from net.reach import discovery as mdns

            try:
                self._browser, self.problem = mdns.Browser(wake), ""
            except mdns.FAILURES:
                return

    def poll(self, now: float) -> None:
        announced = list(self._browser.relays.values()) if self._browser else []
        relays = {address for addresses in announced for address in addresses}
        for gone in self._lobbies.keys() - relays:
            self._lobbies.pop(gone).close()
        for found in relays - self._lobbies.keys():
            self._lobbies[found] = RelayLobby(found, self._wake)
        for lobby in self._lobbies.values():
            lobby.poll(now)
        self.listings = []
        for addresses in announced:
            lobbies = (self._lobbies[address] for address in addresses)
            self.listings += next((each.listings for each in lobbies if each.listings), [])

    def close(self) -> None:
        for lobby in self._lobbies.values():
            lobby.close()
        if self._browser:
            threading.Thread(target=self._browser.close, daemon=True).start()  # it takes a moment
