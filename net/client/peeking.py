"""Asks relays how the games stand in which this player has a seat, without entering them."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from net.client.dialling import FAILURES, dial
from net.protocol.invite import Invite
from net.protocol.messages import Ability, Glimpse, Peek

_ANSWER_SECONDS = 10.0
_AT_ONCE = 60  # half of what a relay allows in a burst
_SPACING_SECONDS = 0.05  # of the rest

Hashes = Mapping[Path, bytes]  # of the seats' tokens, by record
Report = Callable[[Hashes, Mapping[Path, Glimpse]], None]


def ask_relays(seats: Mapping[Invite, Hashes], report: Report) -> None:
    """Reports once for each relay, as soon as it has answered or failed."""

    async def ask_one(relay: Invite) -> None:
        glimpses: dict[Path, Glimpse] = {}
        with suppress(*FAILURES):
            await _ask(relay, seats[relay], glimpses)
        report(seats[relay], glimpses)

    async def ask_all() -> None:
        await asyncio.gather(*map(ask_one, seats))

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(ask_all())


async def _ask(relay: Invite, hashes: Hashes, glimpses: dict[Path, Glimpse]) -> None:
    call = await dial(relay)
    try:
        if Ability.ABSENCE not in call.welcome.abilities:
            return
        paths = list(hashes)
        for number, path in enumerate(paths):
            call.send(Peek(number, hashes[path]))
            await asyncio.sleep(_SPACING_SECONDS if number >= _AT_ONCE else 0)
        async with asyncio.timeout(_ANSWER_SECONDS):
            while len(glimpses) < len(paths):
                answer = await call.receive()
                if isinstance(answer, Glimpse) and answer.id < len(paths):
                    glimpses[paths[answer.id]] = answer
    finally:
        call.close()
