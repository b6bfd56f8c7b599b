"""Asks relays how the games stand in which this player has a seat, without entering them."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from net.client.dialling import FAILURES, Dialled, dial
from net.protocol.invite import Invite
from net.protocol.messages import Glimpse, Peek

_ANSWER_SECONDS = 10.0
_AT_ONCE = 60  # half of what a relay allows in a burst
_SPACING_SECONDS = 0.05  # of the rest

Hashes = Mapping[Path, bytes]  # of the seats' tokens, by record


class RelayAnswers(NamedTuple):
    asked: Hashes
    glimpses: dict[Path, Glimpse]
    new_key: str = ""  # of the relay that gave them, if the seats had none


def ask_relays(seats: Mapping[Invite, Hashes], report: Callable[[RelayAnswers], None]) -> None:
    """Reports once for each relay, as soon as it has answered or failed."""

    async def ask_one(relay: Invite) -> None:
        answers = RelayAnswers(seats[relay], {})
        # Several addresses are one hosted match's, so any of its seats tells its relay.
        seat = next(iter(answers.asked.values())) if relay.others else None
        with suppress(*FAILURES):
            call = await dial(relay, seat)
            answers = answers._replace(new_key="" if relay.key else call.key)
            await _ask(call, answers)
        report(answers)

    async def ask_all() -> None:
        await asyncio.gather(*map(ask_one, seats))

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(ask_all())


async def _ask(call: Dialled, answers: RelayAnswers) -> None:
    try:
        paths = list(answers.asked)
        for number, path in enumerate(paths):
            call.send(Peek(number, answers.asked[path]))
            await asyncio.sleep(_SPACING_SECONDS if number >= _AT_ONCE else 0)
        async with asyncio.timeout(_ANSWER_SECONDS):
            while len(answers.glimpses) < len(paths):
                answer = await call.receive()
                if isinstance(answer, Glimpse) and answer.id < len(paths):
                    answers.glimpses[paths[answer.id]] = answer
    finally:
        call.close()
