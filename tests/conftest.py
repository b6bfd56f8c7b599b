import os
import subprocess

import pytest
from hypothesis import settings

from game.ai.process.threads import use_one_thread
from game.words.i18n import set_language
from tests.helpers import command

use_one_thread()
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", LANGUAGE="en")
os.environ["MYCELIUM_ROUTER"] = "off"  # no test may ask the real gateway for anything
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

SLOW_FOLDERS = {"ui", "page", "ai", "training", "commands", "reach"}
SLOW_FIXTURES = {"windows", "brain", "launch", "relays"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no window, browser, search or socket")


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and collection_path.name in SLOW_FOLDERS) or None


def pytest_collection_modifyitems(config, items):
    def is_slow(item):
        return SLOW_FIXTURES & set(item.fixturenames) or item.get_closest_marker("processes")

    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
        items[:] = [item for item in items if not is_slow(item)]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("MYCELIUM_HOME", str(tmp_path / "home"))
    set_language("en")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def brain():
    from game.ai.brain import Brain

    return Brain()


@pytest.fixture
def windows(home):
    """Opens windows whose engine runs in this process."""
    from tools.harness.driver import Driver, InstantWorker

    opened = []

    def open_window(folder=home, size=(1280, 800), seconds=0.05):
        opened.append(driver := Driver(folder, size))
        driver.app.services.worker = InstantWorker(seconds)
        return driver

    yield open_window
    for driver in opened:
        if driver.app.routes.screens:
            driver.close()


@pytest.fixture
def window(windows):
    return windows()


@pytest.fixture
def launch():
    """Starts the real program, and ends it after the test."""
    started = []

    def start(*arguments, **environment):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command(*arguments), env=os.environ | environment, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:  # it closes the pipes unread, as under Wine the desktop holds them open
            process.kill()


@pytest.fixture
def relays(tmp_path):
    from tools.harness.local_relay import LocalRelay

    started = []

    def start(**options):
        started.append(LocalRelay(tmp_path / "relay", **options))
        return started[-1]

    yield start
    for relay in started:
        relay.close()


@pytest.fixture
def from_outside(monkeypatch):
    """To a relay in this process, every peer then comes from the internet."""
    for module in ("admission", "connection"):
        monkeypatch.setattr(f"net.relay.{module}.is_local", lambda _address: False)
