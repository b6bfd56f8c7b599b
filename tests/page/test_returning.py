"""Phones drop the socket whenever they lock or change app."""

import json
import re

import pytest
from playwright.sync_api import expect

from game.record import read_record
from game.rules import Colour
from net.protocol.invite import parse_invite, seat_link, seat_token
from net.protocol.messages import State
from tests.helpers import DATA
from tools.harness.browser import play_on
from tools.harness.own_network import own_address

FORBID_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError") }})"""


@pytest.mark.parametrize("requests", [True, False], ids=["stones-lost", "answers-lost"])
def test_a_socket_that_only_looks_open_is_replaced_on_waking(guests, dad, tunnel, requests):
    guest = guests()
    dad.create(3)
    guest.page.add_init_script("setInterval = () => 0")  # no heartbeat: only the waking notices
    guest.enter(f"{tunnel.page}/{dad.state.code}")
    dad.act("c3")
    expect(guest.status).to_contain_text("Your turn")
    tunnel.lose(requests=requests)
    guest.place("a1", "e5")
    guest.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    dad.act("a3", "e3")
    expect(guest.status).to_contain_text("Your turn")
    assert dad.catch_up() == ["c3", "a1", "e5", "a3", "e3"]


def test_a_restart_of_the_relay_finds_the_seat_and_plays_the_stones_once(
    guests, friends, relays, relay, dad
):
    guest = guests()
    guest.enter(dad.create(3))
    dad.act("c3")
    expect(guest.status).to_contain_text("Your turn")
    relay.close()
    expect(guest.page.get_by_text("Reconnecting…")).to_be_visible()
    guest.place("a1", "e5")
    again = friends(relays(port=relay.address.port, bind=own_address()).address, "Dad", dad.token)
    again.join(dad.state.code)
    again.expect(State)
    again.act("a3")
    expect(guest.cell("a3")).to_have_accessible_name("a3, Black's stone")
    assert again.catch_up() == ["c3", "a1", "e5", "a3"]


def test_two_tabs_do_not_fight_and_a_private_link_carries_the_seat(guests, friends, relay, dad):
    guest, in_chat = guests(), guests()
    guest.enter(link := dad.create(3, Colour.WHITE))
    second = guest.context.new_page()
    second.goto(link)
    expect(guest.status).to_contain_text("Your seat was taken up")
    guest.page.evaluate("dispatchEvent(new Event('online'))")
    guest.pause()
    expect(second.get_by_role("status")).to_contain_text("Your turn")
    guest.press(guest.button("Carry on here"))
    expect(second.get_by_role("status")).to_contain_text("Your seat was taken up")
    guest.press(guest.button("Menu"))
    guest.press(guest.button("Move to another device"))
    private = guest.page.get_by_role("textbox", name="Link").input_value()
    assert private == seat_link(relay.address, dad.state.code, seat_token(private))

    in_chat.page.add_init_script(FORBID_STORAGE)
    in_chat.page.goto(private[:-5])
    expect(in_chat.status).to_contain_text("cut short")
    in_chat.page.goto(private)
    expect(in_chat.status).to_contain_text("Your turn")
    assert in_chat.page.url == link
    in_chat.page.reload()
    in_chat.place("c3")
    dad.wait_for(1)
    program = friends(relay.address, "", seat_token(private))
    program.join(dad.state.code)
    assert program.expect(State).you is Colour.BLACK


def test_looking_takes_no_seat_and_whoever_is_second_may_watch(guests, friends, relay, dad):
    guest = guests()
    link = dad.create(3)
    guest.page.goto(f"{link.lower()}#127.0.0.1:1+127.0.0.1:2+ACDEFHJKMN/{dad.state.code}")
    expect(guest.button("Play")).to_be_visible()
    quicker = friends(relay.address, "Bob")
    quicker.join(parse_invite(link).code)
    assert quicker.expect(State).white == "Bob"
    guest.press(guest.button("Play"))
    guest.button("Watch").click()
    expect(guest.status).to_contain_text("You are watching.")


def test_a_page_from_another_version_reloads_once(guests, dad):
    guest, loads = guests(), []
    guest.page.on("load", loads.append)
    guest.page.add_init_script(
        """WebSocket = class extends WebSocket {
          constructor(url) { super(url.replace(/page=.*/, "page=older")) }}"""
    )
    guest.page.goto(dad.create(3))
    expect(guest.status).to_contain_text("another version")
    assert len(loads) <= 2 and guest.page.evaluate("performance.navigation.type") == 1


def test_what_version_1_2_kept_in_a_browser_opens(guests, friends, relay, dad):
    kept = (DATA / "browser-storage-1.json").read_text(encoding="utf-8")
    link = dad.create(3, days=1)
    friends(relay.address, "Zoé", bytes(range(32))).join(dad.state.code)
    dad.act("c3")
    guest = guests()
    guest.page.goto(relay.address.page)
    items = json.loads(kept.replace("ACDEFHJ", dad.state.code))
    guest.page.evaluate(
        "all => Object.entries(all).forEach(([k, v]) => localStorage[k] = JSON.stringify(v))", items
    )
    guest.page.goto(link)
    expect(guest.cell("a1")).to_have_accessible_name(re.compile("pierre de Blanc"))
    expect(guest.page.get_by_role("log")).to_have_text("Dad: À toi")


def test_it_needs_nothing_that_plain_http_lacks(guests, dad, needs):
    needs(own_address() != "127.0.0.1", "an address of its own, which `make test` makes,")
    guest = guests("phone")
    guest.enter(dad.create(3))
    assert guest.page.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
    play_on(dad, guest, ["c3", "a1", "e5"])
    guest.press(guest.button("Menu"))
    guest.press(guest.button("Move to another device"))
    guest.press(guest.button("Copy"))
    expect(guest.page.get_by_text("Copied.")).to_be_visible()
    guest.press(guest.button("Close"))
    guest.press(guest.button("Menu"))
    with guest.page.expect_download() as download:
        guest.button("Save the record").tap()
    assert download.value.suggested_filename.endswith(".myc.txt")
    assert read_record(download.value.path()).game == dad.game
