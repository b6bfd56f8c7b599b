"""A seat in a club: each game opens by itself, above whichever screen holds the seat."""

from collections.abc import Callable, Mapping

from game.club.state import COUNT_SECONDS, REST_SECONDS
from game.club.view import ClubPhase
from game.play.remote import ClubSeat, LinkPhase, RemoteMatch
from game.play.runner import MatchRunner
from game.present.club import ClubGame
from game.present.game import KeptGame
from game.ui.kit.audio import Sound
from game.ui.screens.friend.online_game import OnlineGameScreen
from game.ui.screens.game.screen import WAYS
from game.ui.screens.screen import Screen

_PODIUM_AFTER_SECONDS = COUNT_SECONDS + REST_SECONDS / 2


class GameOpener:
    """Its holder calls `update` at each step."""

    def __init__(
        self, holder: Screen, seat: ClubSeat, ways: Mapping[str, Callable[[], None]] | None = None
    ) -> None:
        """`ways` replace the game menu's private link, which a projector must never show."""
        self._holder = holder
        self._seat = seat
        self._ways = ways or {}
        self._match: RemoteMatch | None = None  # the last that was opened
        self._screen: Screen | None = None
        self._over_at: float | None = None

    def update(self, now: float) -> None:
        seat, services = self._seat, self._holder.services
        is_over = seat.view.phase is ClubPhase.OVER
        self._over_at = (self._over_at or now) if is_over else None
        is_podium_due = self._over_at and now > self._over_at + _PODIUM_AFTER_SECONDS
        is_new = seat.match is not self._match
        if self._screen and (is_new or is_podium_due or seat.phase is LinkPhase.FAILED):
            self._holder.nav.remove(self._screen)
            self._screen = None
        self._match = seat.match
        if is_new and seat.match and not is_over:
            self.show_game()
            services.audio.play(Sound.CORRECT)
            services.window.wants_attention = True

    def show_game(self) -> None:
        services, nav = self._holder.services, self._holder.nav
        if not (match := self._seat.match):
            return
        nav.remove_above(self._holder)
        kept = KeptGame(services, MatchRunner(match, services.worker))
        game = ClubGame(match, self._seat, kept, (*WAYS, *(self._ways or ["device"])))
        self._screen = screen = OnlineGameScreen(services, nav, game)
        screen.ways |= {"standings": screen.close, **self._ways}
        nav.push(screen)
