"""Which match a saved game, or a relay's list, leads to."""

from collections.abc import Callable, Sequence
from pathlib import Path

from game.ai.process.tickets import Engine
from game.play.by_message.match import MessageMatch
from game.play.by_message.saved_games import MessageGame, begin
from game.play.local import LocalMatch
from game.play.match import Match
from game.play.remote import Online
from game.record import Record
from game.record.context import Site, context_of
from game.record.exchange import exchange_of
from game.rules.listing import ListedMatch
from game.storage.games import GameStore


def resumed_match(
    record: Record,
    path: Path,
    store: GameStore,
    worker: Engine,
    network: Callable[[], Online],
    claim: Callable[[Record], Record],
) -> Match:
    """An online game whose seat is held is rejoined, and one by message stays one.

    `claim` ties any other to its players. Raises `NetworkError`.
    """
    if exchange := exchange_of(record):
        saved = MessageGame(path, claim(record), exchange)
        return MessageMatch(saved if path.exists() else begin(store, saved.record, exchange), store)
    if context_of(record).site is Site.ONLINE and (remote := network().resume(path, record)):
        return remote
    return LocalMatch(claim(record), store, path, worker)


def only_match(listings: Sequence[ListedMatch], *, watch: bool) -> ListedMatch | None:
    """The one match that an invite with no code can mean, if there is just one."""
    found = [listing for listing in listings if watch or len(listing.names) == 1]
    return found[0] if len(found) == 1 else None
