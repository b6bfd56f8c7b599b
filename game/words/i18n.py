"""Translation of user-facing text, through gettext."""

import gettext
import locale
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from game import ASSETS

LANGUAGES = {"en": "English", "fr": "Français", "es": "Español"}

_catalogue = gettext.NullTranslations()
_for_one_reader: ContextVar[gettext.NullTranslations] = ContextVar("catalogue")


def _(message: str) -> str:
    return _for_one_reader.get(_catalogue).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _for_one_reader.get(_catalogue).ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802
    """Marks text in a table for translation; it goes through `_` when it is shown."""
    return message


def set_language(setting: str, system: Iterable[str] = ()) -> str:
    """Use the setting, else gettext's variables, else the system's language; return the choice."""
    global _catalogue
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    from_variables = next(filter(None, variables), "").split(":")
    wanted = [setting, *from_variables]
    if from_variables == [""]:
        wanted += [*system, _system_language()]
    language = next((code[:2] for code in wanted if code[:2] in LANGUAGES), "en")
    _catalogue = _catalogue_of(language)
    return language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Inside it, this thread's text is in that language, whatever the program's own is."""
    token = _for_one_reader.set(_catalogue_of(language if language in LANGUAGES else "en"))
    try:
        yield
    finally:
        _for_one_reader.reset(token)


@cache
def _catalogue_of(language: str) -> gettext.NullTranslations:
    return gettext.translation("mycelium", ASSETS / "locale", [language], fallback=True)


def _system_language() -> str:
    try:
        name = locale.getlocale()[0] or ""
    except ValueError:
        return ""
    return locale.normalize(name.split("_")[0].lower())  # Windows says "French_France"
