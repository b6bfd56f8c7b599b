"""The computer as an online player, with no window."""

import threading
import time
from collections.abc import Callable
from random import Random

from game.ai.brain import Brain
from game.ai.player import choose_action
from game.levels import ACCEPTS_DRAW_BELOW, Level, thinking_seconds
from game.play.match import Notice, OfferKind
from game.play.remote import NetworkError, Phase
from net.client.online_match import OnlineMatch


def play_match(
    match: OnlineMatch,
    woken: threading.Event,
    level: Level,
    delay: float,
    on_invite: Callable[[str], None],
    warn: Callable[[str], None],
) -> None:
    """Play to the end. It grants takebacks, and never claims a win from an absent opponent."""
    brain, random, win = Brain(), Random(), 0.5
    invite, phase, game, ready_at, answered = "", match.phase, None, 0.0, None
    while True:
        now = time.monotonic()
        for event in match.poll(now):
            if isinstance(event, Notice):
                warn(event.text)
                now += 1  # the relay refused something, so do not hurry it
        if match.game.result and match.is_settled:
            return
        if match.phase is Phase.FAILED:
            raise NetworkError(match.problem)
        if match.phase is not phase and (phase := match.phase) is Phase.RECONNECTING:
            warn("the link is down; reconnecting")
        if not invite and (invite := match.invite):
            on_invite(invite)
        if (match.game, match.has_started) != game:
            game = match.game, match.has_started
            ready_at = now + (0 if match.game.position.is_mid_turn else delay)
        offer = match.offer
        if offer and offer is not answered and offer.by not in match.seats:
            answered = offer
            match.answer(now, accept=offer.kind is OfferKind.TAKEBACK or win < ACCEPTS_DRAW_BELOW)
        elif match.is_my_turn and match.is_settled and time.monotonic() >= ready_at:
            position = match.game.position
            seconds = thinking_seconds(match.clock, position.mover, now)
            action, win, _lead = choose_action(brain, position, level, random, seconds)
            match.play(action, time.monotonic())
        else:
            wait = ready_at - time.monotonic()
            woken.wait(wait if 0 < wait < 1 else 1)
            woken.clear()
