"""A browser on plain http, across the internet."""

import pytest
from playwright.sync_api import expect

from game.rules import Colour
from net.protocol.messages import Said, Say

pytestmark = pytest.mark.usefixtures("from_outside")


def test_the_chat_has_phrases_and_faces_in_the_readers_language_and_no_typing(guests, dad):
    guest = guests(locale="fr")
    guest.enter(dad.create(3))
    expect(guest.page.get_by_text("Pas de texte libre")).to_be_visible()
    expect(guest.page.get_by_role("textbox")).to_have_count(0)
    expect(guest.page.locator(".phrases button")).to_have_count(12)
    guest.press(guest.button("Rire"))
    assert dad.expect(Said).text == "😄"
    dad.send(Say("Thanks!"))
    expect(guest.page.get_by_role("log")).to_contain_text("Dad: Merci")


def test_a_seat_goes_to_its_own_new_tab_and_by_a_link_on_show_but_not_by_a_token(guests, dad):
    guest, other = guests(), guests()
    guest.enter(link := dad.create(3, Colour.WHITE))
    second = guest.context.new_page()
    second.goto(link)
    expect(second.get_by_role("status")).to_contain_text("Your turn")
    guest.press(guest.button("Carry on here"))
    expect(guest.status).to_contain_text("Your turn")

    token = guest.page.evaluate("history.state.seat.token")
    other.page.goto(f"{link}#seat={token.replace('+', '-').replace('/', '_').rstrip('=')}")
    expect(other.status).to_contain_text("Your seat is in use elsewhere")
    expect(guest.status).to_contain_text("Your turn")
    guest.press(guest.button("Menu"))
    guest.press(guest.button("Move to another device"))
    other.press(other.button("Carry on here"))
    expect(other.status).to_contain_text("Your turn")


def test_a_browser_that_tries_https_meets_no_certificate(guests, relay):
    with pytest.raises(Exception, match="ERR_SSL_PROTOCOL_ERROR"):
        guests().page.goto(relay.address._replace(tls=True).page)
