import os

import pytest

from tests.net.sockets import Tunnel
from tools.harness.browser import CHROMIUM, BrowserGuest, Friend, chromium
from tools.harness.own_network import own_address


@pytest.fixture(scope="session")
def needs():
    def check(thing, name):
        if not thing and os.environ.get("MYCELIUM_ALL_CHECKS"):
            pytest.fail(f"{name} is missing")
        if not thing:
            pytest.skip(f"the page was not tried, as {name} is missing")

    return check


# Playwright keeps an event loop running in this thread, which other modules' tests cannot have.
@pytest.fixture(scope="module")
def browser(needs):
    needs(CHROMIUM, "Chromium")
    with chromium() as launched:
        yield launched


@pytest.fixture
def guests(browser):
    opened = []

    def open_guest(device="laptop", **options):
        opened.append(BrowserGuest(browser, device, **{"reduced_motion": "reduce"} | options))
        return opened[-1]

    yield open_guest
    for guest in opened:
        guest.context.close()
    assert [fault for guest in opened for fault in guest.faults] == []


@pytest.fixture
def relay(relays):
    return relays(bind=own_address())


@pytest.fixture
def friends():
    opened = []

    def connect(*arguments):
        opened.append(Friend(*arguments))
        return opened[-1]

    yield connect
    for friend in opened:
        friend.close()


@pytest.fixture
def dad(friends, relay):
    return friends(relay.address)


@pytest.fixture
def tunnel(relay):
    yield (opened := Tunnel(relay.address))
    opened.close()
