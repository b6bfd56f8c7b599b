"""From one slow game straight to the next that waits."""

from collections.abc import Mapping
from typing import Any, Protocol

from game.play.by_message.saved_games import waiting_for_me
from game.play.your_move import SeatNews, calls
from game.present.activity import Activity, Home
from game.present.game import KeptGame
from game.present.scene import Banner
from game.present.tone import Tone
from game.storage.games import GameStore
from game.storage.profiles import Profiles
from game.words.i18n import _


class Machine(Home, Protocol):
    """A home with saved games, and with seats that it watches."""

    @property
    def profiles(self) -> Profiles: ...

    @property
    def games(self) -> GameStore: ...

    @property
    def seat_news(self) -> Mapping[Any, SeatNews]: ...


class NextGame:
    def __init__(self, game: Activity[object], kept: KeptGame, home: Machine) -> None:
        self._home = home
        self._game = game
        self._kept = kept
        self._by_message = waiting_for_me(home.games)

    def banner(self) -> Banner | None:
        """For when nothing in this game needs the player."""
        game, home = self._game, self._home
        for call in calls(home.profiles, self._by_message, home.seat_news, game.now):
            if not call.owner and call.path != self._kept.match.path:
                text = _("Your game with {name} waits for you.")
                choice = game.way("next-game", _("Next game"), call.path, tone=Tone.PRIMARY)
                return Banner(text.format(name=call.opponent or _("Somebody")), [choice])
        return None
