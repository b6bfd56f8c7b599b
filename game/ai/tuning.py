"""The search's constants. `tools/bench/tune.py` looks for better ones by matches."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """Values run from -1 for a sure loss to 1 for a sure win, plus the cells' worth."""

    exploration: float = 1.6  # how far priors outweigh values, where the game is even
    calm: float = 0.4  # the share of that which is left where the game is decided
    untried_penalty: float = 0.3  # an untried action is taken to be so much worse than its parent
    softness: float = 1.1  # above 1, the priors are flatter than the network's own
    cell_worth: float = 0.03  # so that decided games are still played for cells
    doubt: float = 0.25  # taken off a value with one visit when choosing; less with more visits


TUNING = Tuning()
