"""The people who share this machine. Each has a folder for their own documents.

The first player's folder is the home folder itself, where the first release keeps its progress.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from game.storage.document import Contents, Document, peek
from game.storage.progress import Progress
from game.storage.settings import SETTINGS_FILE, Settings
from game.words.cleaning import MAX_NAME, clean_text
from game.words.i18n import _

MAX_PLAYERS = 8
MUSHROOMS = 8  # how many there are to choose from
_FIRST = 1
_FORMER_NAMES_KEPT = 8

Kind = TypeVar("Kind", bound=Contents)


class ProfileError(ValueError):
    """Its text is a sentence for the player."""


@dataclass(frozen=True)
class Identity(Contents):
    name: str = ""
    mushroom: int = 0
    former_names: list[str] = field(default_factory=list)  # saved games still carry them
    is_removed: bool = False

    def is_valid(self) -> bool:
        return 0 <= self.mushroom < MUSHROOMS


@dataclass(frozen=True)
class _Seat(Contents):
    current: int = _FIRST


class Profile:
    def __init__(
        self, number: int, folder: Path, default: Identity, notify: Callable[[str], None]
    ) -> None:
        self.number = number
        self.folder = folder
        self._notify = notify
        self._documents: dict[str, Document[Any]] = {}
        self.identity = self.document("player.json", default)

    @property
    def name(self) -> str:
        """As records carry it. It is empty until the first player gives one."""
        return clean_text(self.identity.value.name, MAX_NAME)

    @property
    def shown_name(self) -> str:
        return self.name or _("Player {number}").format(number=self.number)

    @property
    def mushroom(self) -> int:
        return self.identity.value.mushroom

    @property
    def progress(self) -> Document[Progress]:
        return self.document("progress.json", Progress())

    def document(self, file_name: str, default: Kind) -> Document[Kind]:
        """This player's own document of that name, which is read the first time only."""
        if file_name not in self._documents:
            self._documents[file_name] = Document(self.folder / file_name, default, self._notify)
        return self._documents[file_name]


class Profiles:
    def __init__(self, home: Path, notify: Callable[[str], None]) -> None:
        self._folder = home / "players"
        self._notify = notify
        self._seat = Document(self._folder / "current.json", _Seat(), notify)
        settings = peek(home / SETTINGS_FILE, Settings())
        name = settings.black_name or settings.white_name or settings.online_name
        self._everyone = [Profile(_FIRST, home, Identity(name), notify)]
        self._everyone += map(self._open, self._stored_numbers())

    @property
    def all(self) -> list[Profile]:
        """In the order in which they came. There is always at least one."""
        present = [each for each in self._everyone if not each.identity.value.is_removed]
        return present or self._everyone[:1]

    @property
    def current(self) -> Profile:
        return self.numbered(self._seat.value.current) or self.all[0]

    @property
    def progress(self) -> Document[Progress]:
        """The current player's. Ask each time: the player may have changed."""
        return self.current.progress

    def numbered(self, number: int) -> Profile | None:
        return next((each for each in self.all if each.number == number), None)

    def named(self, name: str) -> Profile | None:
        """Who a record means by this name. A guest is None; no name is whoever has none yet."""
        wanted = _folded(name)
        if not wanted:
            return next((each for each in self.all if not each.name), self.current)
        for each in self.all:
            if wanted == _folded(each.shown_name):
                return each
        for each in self.all:
            if wanted in map(_folded, each.identity.value.former_names):
                return each
        return None

    def switch(self, profile: Profile) -> None:
        if profile is not self.current:
            self._seat.update(current=profile.number)

    def add(self, name: str, mushroom: int) -> Profile:
        """The new player becomes the current one. Raises `ProfileError`."""
        if len(self.all) >= MAX_PLAYERS:
            raise ProfileError(_("There is room for {count} players.").format(count=MAX_PLAYERS))
        name = self._checked(name, None)
        taken = [*self._stored_numbers(), *(each.number for each in self._everyone)]
        profile = self._open(max(taken) + 1)
        profile.identity.update(name=name, mushroom=mushroom)
        self._everyone.append(profile)
        self.switch(profile)
        return profile

    def edit(self, profile: Profile, name: str, mushroom: int) -> None:
        """Raises `ProfileError`."""
        if profile.name or name.strip():  # one who has no name yet may stay without
            name = self._checked(name, profile)
        former = profile.identity.value.former_names
        if name and name != profile.shown_name:
            former = [*former, profile.shown_name][-_FORMER_NAMES_KEPT:]
        profile.identity.update(name=name, mushroom=mushroom, former_names=former)

    def remove(self, profile: Profile) -> None:
        """The player's files stay, and `restore` brings the player back."""
        if self.all == [profile]:
            raise ProfileError(_("The only player cannot be removed."))
        profile.identity.update(is_removed=True)

    def removed_named(self, name: str) -> Profile | None:
        gone = [each for each in self._everyone if each not in self.all]
        return next((each for each in gone if _folded(each.shown_name) == _folded(name)), None)

    def restore(self, profile: Profile) -> None:
        """Raises `ProfileError`."""
        if len(self.all) >= MAX_PLAYERS:
            raise ProfileError(_("There is room for {count} players.").format(count=MAX_PLAYERS))
        self._checked(profile.shown_name, profile)
        profile.identity.update(is_removed=False)
        self.switch(profile)

    def _checked(self, name: str, owner: Profile | None) -> str:
        name = clean_text(name, MAX_NAME)
        if not name:
            raise ProfileError(_("Type a name first."))
        others = (each for each in self.all if each is not owner)
        if any(_folded(each.shown_name) == _folded(name) for each in others):
            raise ProfileError(_("Somebody here is already called {name}.").format(name=name))
        return name

    def _open(self, number: int) -> Profile:
        default = Identity(mushroom=(number - 1) % MUSHROOMS)
        return Profile(number, self._folder / str(number), default, self._notify)

    def _stored_numbers(self) -> list[int]:
        with suppress(OSError):
            names = [path.name for path in self._folder.iterdir() if path.is_dir()]
            numbers = {int(name) for name in names if name.isdecimal()}
            return sorted(number for number in numbers if number > _FIRST)
        return []


def _folded(name: str) -> str:
    return clean_text(name, MAX_NAME).casefold()
