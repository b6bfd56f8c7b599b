import shutil
from datetime import date

import pytest

from game.learn.mistakes import mistakes_of
from game.learn.practice import Practice, practice_of
from game.learn.rush import Score, scores_of
from game.storage.profiles import Profiles
from tests.helpers import DATA
from tools.harness.tours.learning import MISTAKE


def test_stored_ratings_scores_and_mistakes_open_whole(home):
    shutil.copytree(DATA / "v2" / "learning", home)
    profile = Profiles(home, pytest.fail).current
    assert practice_of(profile).value == Practice(1234, 17, ("0123456789",))
    assert scores_of(profile).value.best == (Score(12, 5, date(2026, 12, 25)),)
    assert mistakes_of(profile).value.waiting == (MISTAKE,)
    assert mistakes_of(profile).value.mastered == ("abcdef0123",)
