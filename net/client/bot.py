"""The computer as an online player, with no window."""

import threading
import time
from collections.abc import Callable
from random import Random

from game.ai.brain import Brain
from game.ai.player import choose_action
from game.club.view import ClubPhase
from game.club.wording import next_text
from game.levels import ACCEPTS_DRAW_BELOW, Level, thinking_seconds
from game.play.match import Notice
from game.play.remote import LinkPhase, NetworkError, RemoteMatch
from game.rules import Game
from game.rules.offer import Offer, OfferKind

_LONGEST_NAP = 1.0
_AFTER_REFUSAL_SECONDS = 1.0


class Bot:
    """It grants takebacks, and never claims a win from an absent opponent.

    In a club it plays until the club ends.
    """

    def __init__(
        self, match: RemoteMatch, level: Level, delay: float, warn: Callable[[str], None]
    ) -> None:
        self._entrance = match
        self._level = level
        self._delay = delay
        self._warn = warn
        self._brain = Brain()
        self._random = Random()
        self._win_chance = 0.5
        self._answered: Offer | None = None
        self._last_game: Game | None = None
        self._ready_at = 0.0
        self._rested_after = 0  # a club's game

    @property
    def match(self) -> RemoteMatch:
        """In a club, the latest game's."""
        club = self._entrance.club
        return (club and club.match) or self._entrance

    def play_to_the_end(self, woken: threading.Event, on_invite: Callable[[str], None]) -> None:
        """Raises `NetworkError`."""
        has_invited = False
        while True:
            self._follow()
            match, club = self.match, self._entrance.club
            link = club or match
            if (
                club.view.phase is ClubPhase.OVER
                if club
                else match.game.result and match.is_settled
            ):
                return
            if club and not (club.view.you or club.view.asking):
                raise NetworkError(next_text(club.view))
            if link.phase is LinkPhase.FAILED:
                raise NetworkError(link.problem)
            if match.invite and not has_invited:
                has_invited = True
                on_invite(match.invite)
            if not self._respond():
                wait = self._ready_at - time.monotonic()
                woken.wait(wait if 0 < wait < _LONGEST_NAP else _LONGEST_NAP)
                woken.clear()

    def _follow(self) -> None:
        entrance, now = self._entrance, time.monotonic()
        phase = (entrance.club or entrance).phase
        events = entrance.poll(now)
        match = self.match
        events += match.poll(now) if entrance.club else []
        notices = [event.text for event in events if isinstance(event, Notice)]
        if phase is not (entrance.club or entrance).phase is LinkPhase.RECONNECTING:
            self._warn("the link is down; reconnecting")
        if match.has_started and match.game != self._last_game:
            self._last_game = match.game
            self._ready_at = now if match.game.position.is_mid_turn else now + self._delay
        for notice in notices:
            self._warn(notice)
            self._ready_at = max(self._ready_at, now + _AFTER_REFUSAL_SECONDS)

    def _respond(self) -> bool:
        """Answer an offer or place a stone, and say whether there was anything to do."""
        match, club = self.match, self._entrance.club
        offer = match.offer
        now = time.monotonic()
        if offer and offer is not self._answered and offer.by not in match.seats:
            self._answered = offer
            is_losing = self._win_chance < ACCEPTS_DRAW_BELOW
            match.answer(now, accept=offer.kind is OfferKind.TAKEBACK or is_losing)
            return True
        you = club.view.you if club and club.phase is LinkPhase.PLAYING else None
        if club and you and you.game and not you.playing and you.game != self._rested_after:
            self._rested_after = you.game
            club.take_break(on=False)  # it needs no rest, and no break
            return True
        if not (match.is_my_turn and match.is_settled and now >= self._ready_at):
            return False
        position = match.game.position
        seconds = thinking_seconds(match.clock, position.mover, now)
        decision = choose_action(self._brain, position, self._level, self._random, seconds)
        self._win_chance = decision.win
        match.play(decision.action, time.monotonic())
        return True
