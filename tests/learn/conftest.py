import pytest

from game.storage.profiles import Profiles


@pytest.fixture
def profiles(home):
    return Profiles(home, pytest.fail)


@pytest.fixture
def profile(profiles):
    return profiles.current


@pytest.fixture(scope="session")
def worker():
    from tools.harness.driver import InstantWorker

    return InstantWorker(60)
