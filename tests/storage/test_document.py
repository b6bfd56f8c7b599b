import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, ClassVar, Literal

import pytest
from msgspec import Meta

from game.record import disk
from game.storage.document import (
    Contents,
    DamagedError,
    DocumentFile,
    NewerReleaseError,
    peek,
    read_document,
)


@dataclass(frozen=True)
class Member:
    name: str = ""
    rating: float = 0.0


@dataclass(frozen=True)
class Club(Contents):
    VERSION: ClassVar[int] = 2

    games: Annotated[int, Meta(ge=0)] = 0
    colour: Literal["black", "white"] = "black"
    members: tuple[Member, ...] = ()
    boards: dict[int, Member] = field(default_factory=dict)

    @classmethod
    def migrated(cls, stored, version):
        names = stored.pop("names", [])
        return stored | {"members": [{"name": name} for name in names]}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "club.json"


def one_more_game(club):
    return replace(club, games=club.games + 1)


def test_nested_fields_come_back_as_their_types(path):
    club = Club(3, "white", (Member("Zoé \ud83d", 1.5),), {1: Member("Ada", 2.0)})
    assert DocumentFile(path, Club(), pytest.fail).change(lambda _old: club)
    assert read_document(path, Club()) == club


@pytest.mark.parametrize(
    "fields",
    [
        '"games": -1',
        '"colour": "red"',
        '"members": [{"name": 3}]',
        '"members": [{"rating": NaN}]',
        '"boards": {"first": {}}',
    ],
)
def test_the_declaration_decides_what_is_damage(path, fields):
    path.write_text(f'{{"version": 2, {fields}}}')
    with pytest.raises(DamagedError):
        read_document(path, Club())


def test_an_older_version_is_migrated_and_rewritten_only_by_a_change(path):
    path.write_text(old := '{"version": 1, "names": ["Ada"]}')
    document = DocumentFile(path, Club(), pytest.fail)
    assert document.value.members == (Member("Ada"),)
    assert path.read_text() == old
    document.update(games=1)
    assert json.loads(path.read_text())["version"] == 2
    assert peek(path, Club()) == Club(games=1, members=(Member("Ada"),))


@pytest.mark.parametrize("is_there_at_launch", [True, False])
def test_a_newer_releases_file_is_left_alone(path, is_there_at_launch):
    newer = '{"version": 3, "games": "many"}'
    notices = []
    if is_there_at_launch:
        path.write_text(newer)
    document = DocumentFile(path, Club(), notices.append)
    path.write_text(newer)
    assert not document.update(games=1)
    assert not document.change(one_more_game)
    assert document.value.games == 2
    assert path.read_text() == newer
    assert len(notices) == 1 and "newer version" in notices[0]
    with pytest.raises(NewerReleaseError):
        read_document(path, Club())


def test_unknown_fields_are_kept_at_any_depth(path):
    ada = {"name": "Ada", "rating": 1, "hat": "red"}
    path.write_text(json.dumps({"version": 2, "members": [ada], "boards": {"1": ada, "2": ada}}))
    document = DocumentFile(path, Club(), pytest.fail)
    document.update(members=(Member("Bo"), *document.value.members), boards={1: Member("Ada", 5)})
    stored = json.loads(path.read_text())
    assert stored["members"][1] == ada
    assert stored["boards"] == {"1": ada | {"rating": 5}}


def test_windows_that_save_at_once_lose_no_change(path):
    def play(_window):
        document = DocumentFile(path, Club(), pytest.fail)
        return all(document.change(one_more_game) for _game in range(5))

    with ThreadPoolExecutor(3) as windows:
        assert all(windows.map(play, range(3)))
    assert peek(path, Club()).games == 15


def test_what_could_not_be_read_back_is_not_written(path):
    notices = []
    document = DocumentFile(path, Club(), notices.append)
    document.update(games=1)
    assert not document.update(colour="red")
    assert document.update(games=2)
    assert read_document(path, Club()) == Club(games=2)
    assert len(notices) == 1


def refuse(monkeypatch, method, times):
    """As Windows does while another program has the file open."""
    real = getattr(Path, method)
    refusals = iter(range(times))

    def attempt(*args, **options):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return real(*args, **options)

    monkeypatch.setattr(disk, "_RETRY_PAUSES", (0, 0, 0))
    monkeypatch.setattr(Path, method, attempt)


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_file_held_for_a_moment_is_waited_for(path, monkeypatch, method):
    DocumentFile(path, Club(), pytest.fail).update(games=1)
    refuse(monkeypatch, method, times=3)
    assert DocumentFile(path, Club(), pytest.fail).change(one_more_game)
    assert peek(path, Club()).games == 2


def test_a_file_held_for_long_is_not_taken_for_damage(path, monkeypatch):
    DocumentFile(path, Club(), pytest.fail).update(games=7)
    notices = []
    with monkeypatch.context() as patch:
        refuse(patch, "open", times=99)
        document = DocumentFile(path, Club(), notices.append)
        assert not document.change(one_more_game)
    assert "Access is denied" in notices[0]
    assert document.flush()
    assert peek(path, Club()).games == 8
