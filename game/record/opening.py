"""Whether a record is one to study, or one to play on."""

from game.record.context import Site, context_of
from game.record.exchange import exchange_of
from game.record.model import Record


def opens_in_review(record: Record) -> bool:
    """A finished game by message opens as a game, since its last message may be unsent."""
    if context_of(record).site is Site.ANALYSIS:
        return True
    return bool(record.game.result) and not exchange_of(record)
