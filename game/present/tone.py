"""How much a choice stands out. It is apart from the scenes so that a menu need not load them."""

from enum import StrEnum


class Tone(StrEnum):
    PLAIN = "plain"
    PRIMARY = "primary"
    DANGER = "danger"
    ON = "on"  # of a button that stays down
