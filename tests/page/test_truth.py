"""On a poor link and under a finger, the page says what is so and does what was meant."""

import base64
import re

import pytest
from playwright.sync_api import expect

from game.rules import Colour
from game.rules.offer import OfferKind
from net.protocol.invite import seat_link
from net.protocol.messages import ClockTerms, Grant, Resign, Said, Say
from net.protocol.tokens import token_hash
from net.relay.options import HostingPlayer
from tools.harness.browser import play_on
from tools.harness.own_network import own_address


def through(tunnel, dad, guest, side=3, colour=Colour.BLACK, **terms):
    dad.create(side, colour, **terms)
    guest.enter(f"{tunnel.page}/{dad.state.code}")


def would_ask_before_closing(guest):
    return guest.page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def test_a_turn_over_days_is_not_sent_yet_until_it_is(guests, dad, tunnel):
    guest = guests("phone")
    through(tunnel, dad, guest, colour=Colour.WHITE, days=3)
    guest.press(guest.cell("c3"))
    tunnel.is_cut = True
    guest.press(guest.button("Send"))
    expect(guest.status).to_contain_text("Not sent yet")
    expect(guest.page.get_by_text(re.compile("Reconnecting… Not sent yet"))).to_be_visible()
    expect(guest.page.get_by_text(re.compile("You can leave|is saved"))).to_have_count(0)
    assert would_ask_before_closing(guest)
    tunnel.is_cut = False
    expect(guest.status).to_contain_text("You can leave")
    assert dad.catch_up() == ["c3"] and not would_ask_before_closing(guest)


def test_chat_and_a_resignation_wait_in_sight_while_the_clock_runs(guests, dad, tunnel):
    guest = guests()
    through(tunnel, dad, guest, control=ClockTerms(120, 0))
    dad.act("c3")
    expect(guest.status).to_contain_text("Your turn")
    tunnel.lose(requests=False)
    guest.press(guest.button("Oops!"))
    tunnel.is_cut = True
    expect(guest.page.get_by_text("The clock keeps running")).to_be_visible()
    guest.page.evaluate("Date.now = () => 0")
    clock = guest.page.get_by_role("group", name="White").locator(".figure")
    expect(clock).not_to_have_text(clock.inner_text())
    for name in ("Thanks!", "Menu", "Resign", "Resign"):
        guest.press(guest.button(name))
    expect(guest.page.get_by_text("Thanks! Not sent yet")).to_be_visible()
    expect(guest.page.get_by_text(re.compile("Resign: .*Not sent yet"))).to_be_visible()
    tunnel.is_cut = False
    expect(guest.status).to_contain_text("Dad wins")
    assert [dad.expect(Said).text for _line in range(2)] == ["Oops!", "Thanks!"]


def test_an_offer_shows_over_the_chat_and_the_half_typed_line_outlasts_it(guests, dad):
    guest = guests("phone")
    guest.enter(link := dad.create(3))
    guest.page.goto("about:blank")
    dad.act("c3")
    dad.send(Say("Are you there?"))
    dad.send(Resign(0))
    dad.catch_up()
    guest.page.goto(link)
    expect(guest.page.locator(".preview")).to_have_text("Dad: Are you there?")
    expect(guest.button("Chat")).to_have_class(re.compile("unread"))
    guest.press(guest.button("Chat"))
    guest.page.get_by_role("textbox", name="Message").fill("I was jus")
    dad.offer(OfferKind.REMATCH)
    guest.press(guest.page.get_by_role("dialog").get_by_role("button", name="Accept"))
    expect(guest.status).to_contain_text("Your turn")
    guest.press(guest.button("Chat"))
    expect(guest.page.get_by_role("textbox", name="Message")).to_have_value("I was jus")


@pytest.mark.parametrize("device", ["short-phone", "phone", "phone-sideways"])
def test_the_board_stays_put_whatever_is_said(guests, dad, device):
    guest = guests(device, locale="fr")
    guest.enter(dad.create(control=ClockTerms(600, 0)))
    board = guest.page.locator(".board")
    box = board.bounding_box()
    dad.act("f6")
    dad.send(Say("A long line, " * 12))
    dad.offer(OfferKind.DRAW)
    guest.page.locator(".notice button").first.wait_for()
    assert board.bounding_box() == box
    guest.cell("g7").tap()
    dad.close()
    expect(guest.page.locator(".player.black")).to_contain_text("hors ligne")
    assert board.bounding_box() == box


def test_every_refused_cell_gives_its_reason_and_a_named_cell_is_marked(guests, dad):
    guest = guests("phone")
    guest.enter(dad.create(4))
    play_on(
        dad, guest, ["c2", "c3", "c4", "d4", "a2", "f5", "b2", "d5", "f6", "d3", "e6", "a3", "f7"]
    )
    refused = {"c2": "occupied", "a4": "must touch", "g7": "triangle"}
    for cell, reason in refused.items():
        guest.point(cell)
        expect(guest.status).to_contain_text(reason)
    named = re.findall(r"\b[a-g]\d\b", guest.status.locator(".text").inner_text())
    expect(guest.page.locator(".name-tag")).to_have_text(named)


def test_a_press_that_was_meant_for_place_does_not_ask_for_a_rematch(guests, dad):
    guest = guests("phone")
    guest.enter(dad.create(4))
    dad.act("d4")
    guest.point("a1")
    guest.page.evaluate(
        """new MutationObserver(([{target}]) => target.click())
          .observe(document.querySelector(".actions .primary"), {childList: true})"""
    )
    dad.send(Resign(0))
    expect(guest.button("Rematch")).to_be_enabled()
    dad.catch_up()
    assert dad.state.offer is None


def test_a_resting_thumb_blocks_nothing(guests, dad):
    guest = guests("phone")
    guest.enter(dad.create(colour=Colour.WHITE))
    touches, thumb = guest.context.new_cdp_session(guest.page), {"x": 3, "y": 300, "id": 0}

    def tap(control):
        box = control.bounding_box()
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "id": 1}
        for kind, points in (("touchStart", [thumb, finger]), ("touchEnd", [finger])):
            touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touches.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [thumb]})
    for control in (guest.cell("e5"), guest.cell("e5"), guest.button("Menu")):
        tap(control)
    dad.wait_for(1)
    assert dad.actions == ["e5"]
    expect(guest.page.get_by_role("dialog")).to_be_visible()


def test_a_phone_that_comes_back_leaves_the_seat_where_it_has_gone(guests, dad, tunnel, relay):
    phone, laptop = guests("phone"), guests()
    through(tunnel, dad, phone, colour=Colour.WHITE)
    token = phone.page.evaluate("history.state.seat.token")
    tunnel.is_cut = True
    laptop.page.goto(seat_link(relay.address, dad.state.code, base64.b64decode(token)))
    expect(laptop.status).to_contain_text("Your turn")
    tunnel.is_cut = False
    expect(phone.button("Carry on here")).to_be_visible()
    phone.page.reload()
    expect(phone.button("Carry on here")).to_be_visible()
    expect(laptop.status).to_contain_text("Your turn")
    phone.press(phone.button("Carry on here"))
    expect(phone.status).to_contain_text("Your turn")


def test_another_seats_link_asks_and_a_wrong_one_says_so(guests, dad, relay):
    guest = guests()
    guest.enter(dad.create(3, Colour.WHITE))
    guest.page.goto(seat_link(relay.address, dad.state.code, bytes(32)))
    expect(guest.status).to_contain_text("link is wrong")
    guest.page.get_by_role("link", name="Go on without it").click()
    expect(guest.status).to_contain_text("Your turn")
    guest.page.goto(seat_link(relay.address, dad.state.code, dad.token))
    guest.press(guest.button("Keep my seat"))
    expect(guest.status).to_contain_text("Your turn")


def test_a_lost_seat_is_asked_of_the_host(guests, friends, relays):
    relay = relays(host=HostingPlayer(token_hash(b"1" * 32)), bind=own_address())
    dad, old, new = friends(relay.address, "Dad", b"1" * 32), guests(), guests()
    old.enter(link := dad.create(3, Colour.WHITE))
    new.page.goto(link)
    for name in ("I was playing before", "Cancel", "I was playing before"):
        new.press(new.button(name))
    expect(new.status).to_contain_text("request 2.")
    dad.send(Grant(2, True))
    expect(new.status).to_contain_text("Your turn")
    old.press(old.button("Carry on here"))
    expect(old.status).to_contain_text("given to another device")


def test_a_link_opens_with_what_a_chat_added_and_can_be_pasted_as_a_code(guests, dad, relay):
    guest, link = guests(), dad.create(3)
    for tail in (")", ",", "!", "%20", ")."):
        guest.page.goto(link + tail)
        expect(guest.button("Play")).to_be_visible()
    guest.page.goto(relay.address.page)
    guest.page.get_by_label("Have you a code?").fill(f"Join me at {link}!")
    guest.press(guest.button("Open"))
    expect(guest.button("Play")).to_be_visible()


def test_the_lobby_and_the_menu_keep_up(guests, friends, dad, relay):
    guest, watcher = guests(), guests()
    guest.enter(dad.create(3))
    guest.press(guest.button("Menu"))
    expect(guest.button("Call off")).to_be_visible()
    dad.act("c3")
    expect(guest.button("Call off")).to_have_count(0)
    watcher.page.goto(relay.address.page)
    row = watcher.page.get_by_role("link", name=re.compile("Watch"))
    row.focus()
    friends(relay.address, "Eve").create()
    expect(watcher.page.get_by_role("link", name=re.compile("Eve"))).to_be_visible()
    expect(row).to_be_focused()
    row.click()
    expect(watcher.status).to_contain_text("You are watching")
    watcher.page.reload()
    expect(watcher.status).to_contain_text("You are watching")
    guest.page.goto(relay.address.page)
    dad.send(Resign(0))
    expect(guest.page.get_by_role("link", name=re.compile("Ada wins.*Result"))).to_be_visible()


def test_a_blocked_socket_and_an_old_browser_are_named(guests, dad):
    blocked, old, link = guests(), guests(locale="fr"), dad.create(3)
    blocked.page.add_init_script(
        """WebSocket = class extends WebSocket {
          constructor(url) { super(url.replace("socket", "blocked")) }}"""
    )
    blocked.page.goto(link)
    expect(blocked.status).to_contain_text("its live link is blocked")
    old.page.add_init_script("delete window.structuredClone")
    old.page.goto(link)
    expect(old.page.get_by_text("Ce navigateur est trop ancien")).to_be_visible()
