"""Makes names and chat safe to show, store and log."""

import re
import unicodedata
from functools import lru_cache

MAX_NAME = 24
_JOINERS = "\u200c\u200d"  # part of the spelling of some scripts, and of some emoji
_INVISIBLE = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_FILLERS = dict.fromkeys(
    map(ord, "\u115f\u1160\u2800\u3164\uffa0\U0001d159"), " "
)  # they have no ink
# Cyrillic and Greek letters, and digits, that pass for Latin letters.
_LOOKALIKES = str.maketrans(
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425\u0406\u0408\u0405"
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456\u0458\u0455"
    "\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7\u03bf0",
    "ABEKMHOPCTXIJSaeopcyxijsABEZHIKMNOPTYXoO",
)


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
    """Text that would show nothing becomes empty."""
    text = unicodedata.normalize("NFC", printable(text)).translate(_FILLERS)
    is_visible = any(unicodedata.category(char)[0] not in "MZC" for char in text)
    return " ".join(text.split())[:limit] if is_visible else ""


def searchable(text: str) -> str:
    """Without capitals or accents."""
    apart = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in apart if not unicodedata.combining(char))


def looks_alike(one: str, other: str) -> bool:
    """Whether a reader could take one name for the other."""
    return not _shapes(one).isdisjoint(_shapes(other))


@lru_cache(maxsize=1024)
def _shapes(name: str) -> frozenset[str]:
    inked = _inked(unicodedata.normalize("NFKD", name))
    latin = inked.translate(_LOOKALIKES)
    return frozenset(each.casefold() for each in (inked, latin, re.sub("[I1]", "l", latin)))


def _inked(text: str) -> str:
    """Without the marks and joiners that a name can hide."""
    return _INVISIBLE.sub("", text)
