"""Makes names and chat safe to show, store and log."""

import unicodedata

MAX_NAME = 24
_JOINERS = "\u200c\u200d"  # part of the spelling of some scripts, and of some emoji


def printable(text: str) -> str:
    """On one line, with no controls, direction overrides or halves of characters."""
    return "".join(
        " " if char.isspace() else char
        for char in text
        if char.isspace()
        or char in _JOINERS
        or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )


def clean_text(text: str, limit: int) -> str:
    return " ".join(printable(text).split())[:limit]
