"""The people who share this machine. Each has a folder for their own documents.

The first player's folder is the home folder itself, where version 1.0 keeps its progress.
"""

import os
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from game.storage.document import Contents, Document, DocumentFile, peek
from game.storage.files import folder_lock
from game.storage.progress import Progress
from game.storage.settings import SETTINGS_FILE, Settings
from game.words.cleaning import MAX_NAME, clean_text
from game.words.i18n import _

MAX_PLAYERS = 8
MUSHROOMS = 8  # how many there are to choose from
HAT_COUNT = 6
_FIRST = 1
_FORMER_NAMES_KEPT = 8
_SPARE_NUMBERS = 1_000_000

Kind = TypeVar("Kind", bound=Contents)
DocumentOpener = Callable[[str, Any], Document[Any]]  # takes a file's name, and its default


class ProfileError(ValueError):
    """Its text is a sentence for the player."""


@dataclass(frozen=True)
class Identity(Contents):
    """A player's `player.json`."""

    name: str = ""
    mushroom: int = 0
    former_names: list[str] = field(default_factory=list)  # records with no id still carry them
    is_removed: bool = False
    removal: int = 0  # the highest is that of the player removed last
    id: str = ""  # what records call this player, whatever the name: random, and never changed
    hat: int = 0

    def is_valid(self) -> bool:
        return 0 <= self.mushroom < MUSHROOMS and 0 <= self.hat <= HAT_COUNT


@dataclass(frozen=True)
class _Current(Contents):
    current: int = _FIRST


class Profile:
    """One player of this machine, with their own documents."""

    def __init__(self, number: int, default: Identity, open_document: DocumentOpener) -> None:
        self.number = number
        self._open_document = open_document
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
    def hat(self) -> int:
        return self.identity.value.hat

    @property
    def is_removed(self) -> bool:
        return self.identity.value.is_removed

    def ensure_id(self) -> str:
        """Made when first needed, so that merely starting the program writes nothing."""
        if not self.identity.value.id:
            made = os.urandom(6).hex()
            self.identity.change(lambda known: replace(known, id=known.id or made))
        return self.identity.value.id

    def was_called(self, name: str) -> bool:
        return _folded(name) in map(_folded, self.identity.value.former_names)

    @property
    def progress(self) -> Document[Progress]:
        return self.document("progress.json", Progress())

    def document(self, file_name: str, default: Kind) -> Document[Kind]:
        """This player's own document of that name, which is read the first time only."""
        if file_name not in self._documents:
            self._documents[file_name] = self._open_document(file_name, default)
        return self._documents[file_name]

    @property
    def documents(self) -> list[Document[Any]]:
        """This player's documents that have been read so far."""
        return list(self._documents.values())


class Household:
    """Some players, and which of them a name or an id means."""

    def __init__(self, everyone: list[Profile], current: Document[_Current] | None = None) -> None:
        self.everyone = everyone  # the removed too
        self._current = current or Document(_Current())

    def reload(self) -> None:
        """Take in what has been saved elsewhere."""

    @property
    def all(self) -> list[Profile]:
        """In the order in which they came. There is always at least one."""
        return [each for each in self.everyone if not each.is_removed] or self.everyone[:1]

    @property
    def current(self) -> Profile:
        return self.numbered(self._current.value.current) or self.all[0]

    @property
    def progress(self) -> Document[Progress]:
        """The current player's. Ask each time: the player may have changed."""
        return self.current.progress

    def numbered(self, number: int) -> Profile | None:
        return next((each for each in self.all if each.number == number), None)

    def with_id(self, player_id: str) -> Profile | None:
        """Also finds a removed player, since their games stay theirs."""
        ids = {each.identity.value.id: each for each in reversed(self.everyone)}
        return ids.get(player_id) if player_id else None

    def called(self, name: str) -> Profile | None:
        """Who has this name now. Version 1.1 could give it to two, so the current player first."""
        candidates = (self.current, *self.all)
        return next((p for p in candidates if _folded(p.shown_name) == _folded(name)), None)

    def named(self, name: str) -> Profile | None:
        """Who a record with no id means by this name, which may be a former one."""
        return self.called(name) or next((p for p in self.all if p.was_called(name)), None)


class Profiles(Household):
    """The players of one data folder, which several windows may change."""

    def __init__(self, home: Path, notify: Callable[[str], None]) -> None:
        self._folder = home / "players"
        self._notify = notify
        current = DocumentFile(self._folder / "current.json", _Current(), notify)
        settings = peek(home / SETTINGS_FILE, Settings())
        name = settings.black_name or settings.white_name or settings.online_name
        super().__init__([Profile(_FIRST, Identity(name), self._opener(home))], current)
        self._find_newcomers()

    def reload(self) -> None:
        """Take in what other windows have saved. Each window keeps its own current player."""
        for document in self._documents():
            document.reload()
        self._find_newcomers()

    def flush(self) -> bool:
        """Try again whatever could not be saved, and say whether the players' own files are."""
        self._current.flush()
        unsaved = [document for document in self._documents() if not document.flush()]
        return not unsaved

    @property
    def spare_mushroom(self) -> int:
        return min(range(MUSHROOMS), key=[each.mushroom for each in self.all].count)

    def switch(self, profile: Profile) -> None:
        if profile is not self.current:
            self._current.update(current=profile.number)

    def add(self, name: str, mushroom: int) -> Profile:
        """The new player becomes the current one. Raises `ProfileError`."""
        with self._changing():
            self._check_room()
            name = self._checked(name, None)
            self.everyone[0].ensure_id()  # saving it stops its name from following the settings
            profile = self._open(self._reserve_number())
            profile.identity.update(name=name, mushroom=mushroom)
            profile.ensure_id()
            self.everyone.append(profile)
        self.switch(profile)
        return profile

    def edit(self, profile: Profile, name: str, mushroom: int) -> None:
        """Raises `ProfileError`."""
        with self._changing():
            if name != profile.name and (profile.name or name.strip()):
                name = self._checked(name, profile)
                former = [*profile.identity.value.former_names, profile.shown_name]
                profile.identity.update(name=name, former_names=former[-_FORMER_NAMES_KEPT:])
            profile.identity.update(mushroom=mushroom)

    def introduce(self, name: str, *, is_newcomer: bool) -> None:
        """Turn to whoever has this name, or else give it to the current player or to a new one.

        Raises `ProfileError`.
        """
        self.reload()
        known = self.called(name)
        if known and known.name:
            self.switch(known)
        elif is_newcomer:
            self.add(name, self.spare_mushroom)
        else:
            self.edit(self.current, self._checked(name, self.current), self.current.mushroom)

    def remove(self, profile: Profile) -> None:
        """The player's files stay, and `restore` brings the player back. Raises `ProfileError`."""
        with self._changing():
            if self.all == [profile]:
                raise ProfileError(_("The only player cannot be removed."))
            removal = 1 + max(each.identity.value.removal for each in self.everyone)
            profile.identity.update(is_removed=True, removal=removal)

    def removed_named(self, name: str) -> Profile | None:
        """The removed player with this name. If there are several, the one removed last."""
        gone = [p for p in self.everyone[::-1] if p not in self.all]
        namesakes = [each for each in gone if _folded(each.shown_name) == _folded(name)]
        return max(namesakes, key=lambda each: each.identity.value.removal, default=None)

    def restore(self, profile: Profile) -> None:
        """Raises `ProfileError`."""
        with self._changing():
            if profile.is_removed:
                self._check_room()
                self._checked(profile.shown_name, profile)
                profile.identity.update(is_removed=False)
        self.switch(profile)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Keeps other windows out between checking the players and changing them."""
        with ExitStack() as held:
            with suppress(OSError):  # on a full disk the change holds, and is saved later
                held.enter_context(folder_lock(self._folder))
            self.reload()
            yield

    def _check_room(self) -> None:
        if len(self.all) >= MAX_PLAYERS:
            raise ProfileError(_("There is room for {count} players.").format(count=MAX_PLAYERS))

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
        return Profile(number, default, self._opener(self._folder / str(number)))

    def _opener(self, folder: Path) -> DocumentOpener:
        notify = self._notify
        return lambda file_name, default: DocumentFile(folder / file_name, default, notify)

    def _reserve_number(self) -> int:
        """Makes a folder to reserve a number. If that fails, picks one too high to clash."""
        number = 1 + max([*self._stored_numbers(), *(each.number for each in self.everyone)])
        try:
            (self._folder / str(number)).mkdir()
        except OSError:
            return number + 1 + random.randrange(_SPARE_NUMBERS)
        return number

    def _find_newcomers(self) -> None:
        """A folder with no document is only a number that somebody has reserved."""
        known = {each.number for each in self.everyone}
        for number in self._stored_numbers():
            if number not in known and any((self._folder / str(number)).glob("*.json*")):
                self.everyone.append(self._open(number))

    def _stored_numbers(self) -> list[int]:
        with suppress(OSError):
            names = [path.name for path in self._folder.iterdir() if path.is_dir()]
            numbers = {int(name) for name in names if name.isdecimal()}
            return sorted(number for number in numbers if number > _FIRST)
        return []

    def _documents(self) -> list[Document[Any]]:
        return [document for each in self.everyone for document in each.documents]


def _folded(name: str) -> str:
    return clean_text(name, MAX_NAME).casefold()


def passing_profile(identity: Identity) -> Profile:
    """Somebody with no folder, whose documents are only in memory."""
    return Profile(_FIRST, identity, lambda _name, default: Document(default))
