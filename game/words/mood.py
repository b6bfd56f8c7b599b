"""The face that a mushroom makes."""

from enum import StrEnum, auto


class Mood(StrEnum):
    CALM = auto()
    THINKING = auto()
    GLOATING = auto()
    WILTING = auto()
    STARTLED = auto()
