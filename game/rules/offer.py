"""What one player can put to the other."""

from dataclasses import dataclass
from enum import Enum

from game.rules.position import Colour


class OfferKind(Enum):
    TAKEBACK = "takeback"
    DRAW = "draw"
    REMATCH = "rematch"


@dataclass(frozen=True)
class Offer:
    kind: OfferKind
    by: Colour
