"""The search's constants. Values run from -1 for a sure loss to 1 for a sure win, plus cells."""

EXPLORATION = 1.6  # how far priors outweigh values, where the game is even
CALM = 0.4  # the share of that which is left where the game is decided
UNTRIED_PENALTY = 0.3  # an untried action is taken to be so much worse than its parent
SOFTNESS = 1.1  # above 1, the priors are flatter than the network's own
CELL_WORTH = 0.03  # so that decided games are still played for cells
DOUBT = 0.25  # taken off a value with one visit when choosing; less with more visits
