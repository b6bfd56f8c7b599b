import json
import shutil
from pathlib import Path

import pytest

from game.storage.document import DocumentFile
from game.storage.profiles import MAX_PLAYERS, ProfileError, Profiles
from game.storage.progress import Progress
from game.storage.results import results_of
from game.storage.settings import Settings

RELEASED = Path(__file__).parents[1] / "data" / "v1"


def test_the_released_progress_is_the_first_players_whole(tmp_path):
    for name in ("progress.json", "settings.json"):
        shutil.copy(RELEASED / name, tmp_path)
    profiles = Profiles(tmp_path, pytest.fail)
    assert [each.name for each in profiles.all] == ["Zoé"]
    assert profiles.progress.value == Progress(
        ["setup"], ["0123456789"], 739975, 3, ladder={"1": 9}
    )
    profiles.add("Sam", 3)
    profiles.progress.update(streak=1)
    assert (tmp_path / "progress.json").read_bytes() == (RELEASED / "progress.json").read_bytes()


def test_each_player_keeps_their_own_documents_between_runs(tmp_path):
    profiles = Profiles(tmp_path, pytest.fail)
    profiles.progress.update(streak=5)
    profiles.add("../Åsa {0} 🍄", 3).progress.update(streak=2)
    again = Profiles(tmp_path, pytest.fail)
    assert (again.current.name, again.current.mushroom) == ("../Åsa {0} 🍄", 3)
    assert [each.progress.value.streak for each in again.all] == [5, 2]
    assert again.progress.path.parent == tmp_path / "players" / "2"


def test_a_name_in_a_record_finds_its_player_even_after_a_change(tmp_path):
    profiles = Profiles(tmp_path, pytest.fail)
    first, sam = profiles.current, profiles.add("Sam", 1)
    profiles.edit(sam, "Samuel", 2)
    profiles.switch(first)
    found = [profiles.named(name) for name in ("sam", "SAMUEL", "Player 1", "Gran")]
    assert found == [sam, sam, first, None]


def test_bad_names_and_too_many_players_are_refused(tmp_path):
    profiles = Profiles(tmp_path, pytest.fail)
    for number in range(2, MAX_PLAYERS):
        profiles.add(f"Child {number}", 0)
    for name, cause in ((" \0", "Type a name"), ("child  2", "already called")):
        with pytest.raises(ProfileError, match=cause):
            profiles.add(name, 0)
    profiles.add("Last", 0)
    with pytest.raises(ProfileError, match="room for 8"):
        profiles.add("One more", 0)


def test_a_removed_player_can_come_back_with_everything(tmp_path):
    profiles = Profiles(tmp_path, pytest.fail)
    with pytest.raises(ProfileError):
        profiles.remove(profiles.current)
    profiles.add("Sam", 1).progress.update(streak=4)
    profiles.remove(profiles.current)
    again = Profiles(tmp_path, pytest.fail)
    assert again.all == [again.current]
    again.restore(again.removed_named("sam"))
    assert again.progress.value.streak == 4


def test_a_name_brings_back_whoever_was_removed_under_it_last(tmp_path):
    profiles = Profiles(tmp_path, pytest.fail)
    bob, ada = profiles.add("Bob", 1), profiles.add("Ada", 2)
    profiles.remove(ada)
    profiles.edit(bob, "Ada", 1)
    profiles.remove(bob)
    assert Profiles(tmp_path, pytest.fail).removed_named("ada").number == bob.number


def test_two_windows_add_no_name_twice_and_no_ninth_player(tmp_path):
    one, two = (Profiles(tmp_path, pytest.fail) for _window in range(2))
    ada = one.add("Ada", 1)
    for change in (lambda: two.add("ada", 2), lambda: two.edit(two.current, "Ada", 0)):
        with pytest.raises(ProfileError, match="already called"):
            change()
    for number in range(3, MAX_PLAYERS + 1):
        (one, two)[number % 2].add(f"Child {number}", 0)
    with pytest.raises(ProfileError, match="room for 8"):
        two.add("Ninth", 0)
    one.remove(ada)
    two.add("Ninth", 0)
    with pytest.raises(ProfileError, match="room for 8"):
        one.restore(ada)


def test_two_windows_cannot_remove_the_last_player_between_them(tmp_path):
    one = Profiles(tmp_path, pytest.fail)
    ada = one.add("Ada", 1)
    two = Profiles(tmp_path, pytest.fail)
    one.remove(ada)
    with pytest.raises(ProfileError, match="only player"):
        two.remove(two.all[0])


def test_a_player_added_with_no_room_for_a_folder_takes_nobodys_place(tmp_path):
    (tmp_path / "players").write_text("in the way")
    one = Profiles(tmp_path, lambda _notice: None)
    one.add("Ada", 1)
    (tmp_path / "players").unlink()
    Profiles(tmp_path, pytest.fail).add("Ben", 2)
    one.flush()
    assert [each.name for each in Profiles(tmp_path, pytest.fail).all] == ["", "Ben", "Ada"]


def test_a_damaged_identity_costs_only_the_name(tmp_path):
    Profiles(tmp_path, pytest.fail).add("Sam", 1).progress.update(streak=4)
    (tmp_path / "players" / "2" / "player.json").write_bytes(b"\0" * 40)
    notices = []
    profiles = Profiles(tmp_path, notices.append)
    assert (profiles.current.shown_name, profiles.progress.value.streak) == ("Player 2", 4)
    assert len(notices) == 1


def test_new_settings_leave_the_released_fields_as_they_were(tmp_path):
    path = Path(shutil.copy(RELEASED / "settings.json", tmp_path))
    released = json.loads(path.read_text())
    DocumentFile(path, Settings(), pytest.fail).update(head_start="-1.5", days=3, banter=False)
    assert released.items() < json.loads(path.read_text()).items()


def test_the_sample_player_opens_whole(tmp_path):
    shutil.copytree(RELEASED.with_name("v2") / "players", tmp_path / "players")
    profiles = Profiles(tmp_path, pytest.fail)
    player = profiles.current
    assert (player.name, player.mushroom, profiles.named("Sam")) == ("Samuel", 3, player)
    assert player.progress.value.stars_at(1) == 2
    results = results_of(player).value
    assert (results.total, results.ratings, results.accuracies) == ((1, 0, 0), [994], [74.9])
    assert results.rating.first_period == ((390, 1),)


def test_days_never_go_where_version_1_0_would_refuse_them():
    assert Settings(days=3).slow_control.days == 3
    assert not Settings(clock="3d").is_valid()
