"""What waits for a returning player at the title."""

from datetime import date
from functools import cached_property, partial
from pathlib import Path

from game.club.terms import club_title
from game.play.by_message.saved_games import MessageGame, waiting_for_me
from game.play.owners import other_owner, players_here, seats_of, with_present_names
from game.play.your_move import WaitingGame, calls, unasked
from game.record import Record
from game.record.context import Site, context_of
from game.record.players import players_of, shown_names
from game.rules import Colour
from game.storage.clubs import latest_club
from game.storage.profiles import Profile
from game.storage.results import has_played
from game.ui.art.symbols import Symbol
from game.ui.screens.screen import Navigator
from game.ui.screens.services import Services
from game.ui.widgets.character import Character
from game.ui.widgets.invitation import Invitation
from game.words.i18n import _, ngettext

_MOST = 3


class WaitingList:
    """Made afresh each time that the title comes back, since it reads files."""

    def __init__(self, services: Services, nav: Navigator) -> None:
        self._services = services
        self._nav = nav
        self._last_club = latest_club(services.home)
        self._by_message: list[MessageGame] | None = None

    def invitations(self) -> list[Invitation]:
        """The most pressing first. Somebody who has played nothing yet has none."""
        waiting = self._calls()
        own = [call for call in waiting if not call.owner]
        found = [*self._club(), *self._friends(own), *self._unasked(), *self._continuing(waiting)]
        found += self._others(waiting)
        if has_played(self._services.profiles.current):
            found += self._daily()
        return found[:_MOST]

    @cached_property
    def _unfinished(self) -> tuple[Path, Record] | None:
        return self._services.games.latest_unfinished(self._is_own)

    def _owners(self, record: Record) -> dict[Colour, Profile]:
        return players_here(self._services.profiles, record, seats_of(record), is_saved=True)

    def _is_own(self, record: Record) -> bool:
        """Anybody's but another player's of this machine."""
        return not other_owner(self._services.profiles, self._owners(record).values())

    def _calls(self) -> list[WaitingGame]:
        """None until the first picture is up, since asking would slow the start."""
        services = self._services
        if not services.window.has_painted:
            return []
        if self._by_message is None:
            self._by_message = waiting_for_me(services.games)
        return calls(services.profiles, self._by_message, services.seat_news, services.now)

    def _club(self) -> list[Invitation]:
        if not self._last_club or self._last_club.is_over:
            return []
        text, press = club_title(self._last_club.name), self._nav.resume_club
        return [Invitation("club", Symbol.PLAY, _("Continue"), text, press, is_urgent=True)]

    def _friends(self, waiting: list[WaitingGame]) -> list[Invitation]:
        if not waiting:
            return []
        if len(waiting) == 1:
            path, opponent, text, _owner = waiting[0]
            title, press = opponent or _("A friend"), partial(self._nav.open_file, path)
            return [Invitation("friend", Symbol.LETTER, title, text, press, is_urgent=True)]
        text = _("{count} games wait for you").format(count=len(waiting))
        library = self._nav.library
        return [Invitation("friend", Symbol.LETTER, _("Your move"), text, library, is_urgent=True)]

    def _unasked(self) -> list[Invitation]:
        if not unasked(self._services.profiles, self._services.seat_news):
            return []
        title, text = _("A relay did not answer"), _("It may be your move there.")
        return [Invitation("unasked", Symbol.LETTER, title, text, self._nav.library)]

    def _others(self, waiting: list[WaitingGame]) -> list[Invitation]:
        """One card for the games of this machine's other players. Enter never defaults to it."""
        for path, opponent, _text, owner in waiting:
            if owner and not owner.is_removed:
                title = _("{name}'s game").format(name=owner.shown_name)
                text = _("{friend} waits for {name}").format(
                    friend=opponent or _("A friend"), name=owner.shown_name
                )
                face, press = Character.own(owner), partial(self._nav.open_file, path)
                return [Invitation("other", face, title, text, press)]
        return []

    def _continuing(self, waiting: list[WaitingGame]) -> list[Invitation]:
        """None until the first picture is up, since the first record read loads a slow library."""
        if not (self._services.window.has_painted and self._unfinished):
            return []
        path, record = self._unfinished
        if path in [call.path for call in waiting]:
            return []
        if self._club() and context_of(record).site is Site.ONLINE:
            return []  # an organiser's own game comes back with the club
        players = players_of(with_present_names(record, self._owners(record)))
        names, level = shown_names(players), max(player.level for player in players.values())
        text = _("{black} against {white}, turn {turn}").format(
            black=names[Colour.BLACK], white=names[Colour.WHITE], turn=record.game.position.turn
        )
        press = partial(self._nav.open_file, path)
        sign = Character.opponent(level) if level else Symbol.PLAY
        return [Invitation("continue", sign, _("Continue"), text, press, is_urgent=True)]

    def _daily(self) -> list[Invitation]:
        progress, today = self._services.progress.value, date.today()
        if progress.is_daily_solved(today):
            return []
        text = _("Can you find the winning turn?")
        if streak := progress.streak_on(today):
            keep = ngettext(
                "Keep your {count}-day streak", "Keep your {count}-day streak going", streak
            )
            text = keep.format(count=streak)
        return [Invitation("daily", Symbol.SUN, _("Today's puzzle"), text, self._nav.daily_puzzle)]
