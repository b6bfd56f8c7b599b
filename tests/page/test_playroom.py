from playwright.sync_api import expect

from game.record import parse_record
from net.protocol.messages import Presence, Resign
from tools.harness.browser import play_on
from tools.harness.playroom_tour import choose, play_stones

NO_STORAGE = (
    """Object.defineProperty(window, "localStorage", {get() { throw new Error("denied") }})"""
)


def stones(guest):
    return sorted(
        guest.page.locator(".cells [aria-label*=stone]").evaluate_all(
            "all => all.map(it => it.ariaLabel)"
        )
    )


def begin_a_game(guest, relay):
    guest.page.goto(relay.address.page)
    guest.press(guest.button("Play the computer"))
    guest.press(guest.button("Start"))
    play_stones(guest, 3)
    expect(guest.status).to_contain_text("Your turn")
    return stones(guest)


def test_a_friend_learns_with_no_name_or_seat_and_play_is_one_press_away(guests, friends, relay):
    host, guest = friends(relay.address), guests("phone")
    guest.page.goto(host.create())
    guest.page.get_by_label("Your name").fill("Bo")
    guest.press(guest.button("Learn to play"))
    guest.press(guest.cell("d4"))
    guest.press(guest.button("Next"))
    while host.expect(Presence).learning != ("Bo", 2):
        assert host.state.white is None
    guest.press(guest.button("Back"))
    guest.press(guest.button("Learn to play"))
    guest.press(guest.button("Play"))
    expect(guest.status).to_contain_text("Waiting for Dad")


def test_a_game_outlasts_a_reload_and_a_restart_of_the_relay_and_is_saved(guests, relays, relay):
    guest = guests()
    before = begin_a_game(guest, relay)
    guest.page.reload()
    expect(guest.status).to_contain_text("Your turn")
    assert stones(guest) == before
    relay.close()
    expect(guest.page.get_by_role("alert")).to_contain_text("This page keeps trying")
    relays(bind=relay.address.host, port=relay.address.port)
    expect(guest.page.get_by_role("alert")).to_be_empty()
    play_stones(guest, 1)
    assert set(stones(guest)) > set(before)
    guest.press(guest.button("Menu"))
    with guest.page.expect_download() as saving:
        guest.press(guest.button("Save the record"))
    assert len(parse_record(saving.value.path().read_bytes()).game.actions) >= len(before)


def test_with_no_storage_it_lasts_as_long_as_the_tab(guests, relay):
    guest = guests()
    guest.page.add_init_script(NO_STORAGE)
    before = begin_a_game(guest, relay)
    guest.page.reload()
    expect(guest.status).to_contain_text("Your turn")
    assert stones(guest) == before


def test_a_second_tab_loses_nothing_of_the_first(guests, relay):
    guest = guests()
    first = guest.page
    first.goto(relay.address.page)
    guest.press(guest.button("Learn to play"))
    guest.page = guest.context.new_page()
    before = begin_a_game(guest, relay)
    guest.page.close()
    guest.page = first
    guest.press(guest.cell("d4"))
    guest.press(guest.button("Back"))
    guest.press(guest.button("Play the computer"))
    expect(guest.status).to_contain_text("Your turn")
    assert stones(guest) == before


def test_a_waiting_player_is_called_from_a_puzzle_and_reviews_the_game(guests, friends, relay):
    guest, friend = guests(), friends(relay.address)
    guest.page.goto(relay.address.page)
    choose(guest, "create")
    guest.page.get_by_label("Board").select_option(index=3)
    guest.press(guest.button("Create"))
    guest.press(guest.button("Puzzles"))
    expect(guest.status).to_contain_text("to play and win")
    friend.join(guest.page.url.rpartition("/")[2])
    expect(guest.status).to_contain_text("Your turn")
    friend.catch_up()
    play_on(friend, guest, ["a1", "c3", "c2", "a2", "a3", "d4", "b1", "c1"])
    friend.send(Resign(0))
    expect(guest.button("Review")).to_be_enabled()
    guest.press(guest.button("Review"))
    expect(guest.page.get_by_role("heading", name="Review")).to_be_visible()
    expect(guest.page.locator("main")).to_contain_text("cells lost")


def test_the_browsers_own_back_goes_up_one_level(guests, relay):
    guest = guests()
    begin_a_game(guest, relay)
    guest.page.go_back()
    expect(guest.button("Start")).to_be_visible()
    guest.page.go_back()
    expect(guest.page.get_by_role("heading", name="Lobby")).to_be_visible()
