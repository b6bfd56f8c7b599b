import re

import pytest
from playwright.sync_api import expect

from game.record import read_record
from game.rules import Colour
from game.rules.cells import action_names, cells_in
from game.rules.offer import OfferKind
from game.words.ground import pass_question
from net.protocol.messages import Answer, ClockTerms, Error, Played, Resign, Said, Say, State
from net.relay.limits import Limits
from tests.helpers import game_of
from tools.harness.browser import play_on

BLACK_WINS_BY_7 = "e4 a2 d5 e3 b2 e5 c3 c4 c5 a3 a1 b4 pass pass"
WHITE_HAS_GROUND_TO_LOSE = "b2 d2 g6 c6 d7 c5 b5 b3 d6 c2 b1 c1 e6 c4 e7 f7"


def legal_names(game):
    return action_names(cells_in(game.position.legal_cells))


def test_a_whole_game_against_the_window(guests, window):
    window.app.services.profiles.introduce("Dad", is_newcomer=False)
    window.app.routes.online()
    window.send()
    window.press("home", "host")
    window.until(lambda: window.screen.match.link)
    guest, asked = guests(), []
    guest.page.on("request", lambda request: asked.append(request.url))
    guest.page.goto(link := window.screen.match.link)
    expect(guest.page.get_by_role("heading", level=1)).to_have_text("Dad invites you to a game")
    expect(guest.page.get_by_role("figure")).to_have_count(3)
    guest.page.get_by_role("textbox", name="Your name").fill("Grandma")
    guest.page.get_by_role("button", name="Play", exact=True).click()
    window.until(lambda: "Grandma" in window.text and hasattr(window.screen, "pane"))
    match = window.screen.match
    expect(guest.cell("a1")).to_be_disabled()
    window.type("f6")
    expect(guest.cell("f6")).to_have_accessible_name("f6, Black's stone")
    expect(guest.status).to_contain_text("Your turn")
    expect(guest.button("Pass")).to_be_disabled()
    guest.place("a1", "a3")
    expect(guest.status).not_to_contain_text(re.compile("your turn", re.IGNORECASE))
    window.until(lambda: match.is_my_turn)
    window.type("k6", "k11")
    guest.place("a6")
    window.until(lambda: match.is_my_turn)
    window.type("pass")
    guest.press(guest.button("Pass"))
    guest.press(guest.button("Pass anyway"))
    window.until(lambda: match.game.result)
    expect(guest.status).to_contain_text("A draw")
    with guest.page.expect_download() as download:
        guest.button("Save the record").click()
    assert read_record(download.value.path()).game == match.game
    assert all(url.startswith(link.rpartition("/")[0]) for url in asked)


def test_the_cells_on_offer_are_the_legal_ones_all_through_a_game(guests, dad):
    guest, actions = guests(), BLACK_WINS_BY_7.split()
    guest.enter(dad.create(3, Colour.WHITE))
    for ply in range(len(actions) - 1):
        play_on(dad, guest, actions[:ply])
        if dad.game.position.mover is Colour.BLACK:
            expect(guest.status).to_contain_text("Your turn")
            assert guest.legal() == legal_names(dad.game)
    black, white = map(dad.game.position.score, Colour)
    expect(guest.page.get_by_text(f"If it ended now: Black {black}, White {white}")).to_be_visible()
    expect(guest.page.get_by_text(re.compile(r"\d safe"))).to_have_count(0)
    play_on(dad, guest, actions)
    expect(guest.status).to_contain_text("You win!")
    expect(guest.status).to_contain_text("By 7 cells")
    assert guest.legal() == []


def test_a_finger_shows_the_stone_and_confirms_and_never_moves_the_page(guests, dad):
    guest = guests("phone")
    guest.enter(dad.create())
    dad.act("f6")
    guest.cell("c3").tap()
    expect(guest.status).to_contain_text("Tap again")
    box = guest.page.locator(".board").bounding_box()
    touches = guest.context.new_cdp_session(guest.page)
    for kind, spread in (("touchStart", 10), ("touchMove", 60), ("touchMove", 120)):
        points = [{"x": 180 + way * spread, "y": box["y"] + 150 - spread} for way in (-1, 1)]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert guest.page.evaluate("[visualViewport.scale, scrollY]") == [1, 0]
    assert dad.catch_up() == ["f6"]
    guest.place("c4")
    guest.cell("c5").tap()
    guest.press(guest.button("Place"))
    dad.act("k6", "k11")
    assert dad.actions[:3] == ["f6", "c4", "c5"]
    expect(guest.status).to_contain_text("Your turn")
    guest.point("d5")
    expect(guest.status).to_contain_text("That would make a triangle with c4 and c5.")
    expect(guest.button("Place")).to_be_disabled()
    assert guest.page.locator(".board").bounding_box() == box
    guest.press(guest.button("Chat"))
    guest.page.set_viewport_size({"width": 360, "height": 290})  # what a keyboard leaves
    expect(guest.page.get_by_role("textbox", name="Message")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("is_lively", [True, False])
def test_sound_waits_for_a_touch_and_sound_and_motion_can_be_off(guests, dad, is_lively):
    guest = guests(reduced_motion="no-preference" if is_lively else "reduce")
    guest.page.add_init_script(
        """window.seen = {contexts: 0, tones: 0, animations: 0};
        addEventListener("animationstart", () => seen.animations++);
        AudioContext = class extends AudioContext {
          constructor() { super(); seen.contexts++ }
          createOscillator() { seen.tones++; return super.createOscillator() }}"""
    )
    guest.page.goto(dad.create(3))
    expect(guest.button("Play")).to_be_visible()
    assert guest.page.evaluate("seen.contexts") == 0
    guest.press(guest.button("Play"))
    guest.press(guest.button("Menu"))
    guest.page.get_by_role("switch", name="Sound").set_checked(is_lively)
    guest.press(guest.button("Close"))
    guest.page.evaluate("seen.tones = seen.animations = 0")
    play_on(dad, guest, ["c3", "a1", "e5"])
    guest.pause()
    assert guest.page.evaluate("[seen.tones > 0, seen.animations > 0]") == [is_lively] * 2


def test_the_keys_alone_play(guests, dad):
    guest = guests()
    keys = guest.page.keyboard
    guest.page.goto(dad.create(3, Colour.WHITE))
    guest.page.locator(".entry").wait_for()
    for key in ("Tab", "A", "Enter"):
        keys.press(key)
    expect(guest.status).to_contain_text("Your turn")
    for key in ("Tab", "ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft", "Enter"):
        keys.press(key)
    dad.act("e5", "c5")
    assert (dad.actions[0], dad.state.black) == ("a1", "A")
    expect(guest.status).to_contain_text("Dad placed e5, c5.")


def test_a_pass_asks_what_the_window_asks_and_one_gesture_does_one_thing(guests, dad):
    guest, actions = guests(), WHITE_HAS_GROUND_TO_LOSE.split()
    page, dialog = guest.page, guest.page.get_by_role("dialog")
    guest.enter(dad.create(4))
    play_on(dad, guest, actions)
    expect(guest.button("Pass")).to_be_enabled()
    expect(page.get_by_text("If it ended now")).to_have_count(0)
    guest.cell(guest.legal()[0]).hover()
    page.mouse.down()
    page.mouse.move(5, 5)
    page.mouse.up()
    guest.button("Pass").dblclick()
    question = pass_question(game_of(actions, 4).position)
    expect(dialog).to_contain_text(question.title + question.text)
    expect(page.locator(".way")).to_have_count(question.exposure.ways_in.bit_count())
    guest.pause()
    guest.press(guest.button("Keep playing"))
    guest.press(guest.button("Menu"))
    page.get_by_role("switch", name="Ask before a pass").uncheck()
    # Outside the menu, the first press closes it, and the second must not reach the board.
    page.evaluate("document.querySelector('.sheet').style.translate = '100vw'")
    guest.cell(guest.legal()[0]).dblclick(force=True)
    expect(dialog).to_have_count(0)
    assert dad.catch_up() == actions
    guest.button("Pass").click()
    assert dad.expect(Played).actions == ["pass"]
    dad.act(legal_names(dad.game)[0])
    dad.act(legal_names(dad.game)[0])
    expect(guest.button("Pass")).to_be_enabled()
    page.mouse.down(click_count=2)  # the slow second half, after a quick opponent
    page.mouse.up(click_count=2)
    guest.pause()
    expect(dialog).to_have_count(0)
    assert dad.catch_up().count("pass") == 1


def test_a_turn_over_days_is_looked_over_and_then_sent(guests, dad):
    guest = guests()
    guest.enter(dad.create(4, days=3))
    play_on(dad, guest, ["b2"])
    expect(guest.page.get_by_role("group", name="White")).to_contain_text("2 d 23 h")
    guest.place("d2", "a1")
    guest.press(guest.button("Undo"))
    guest.place("d3")
    guest.page.reload()
    expect(guest.cell("d3")).to_have_accessible_name("d3, White's stone")
    assert dad.catch_up() == ["b2"]
    guest.press(guest.button("Send"))
    dad.act("g6", "g4")
    guest.place("a4")
    guest.press(guest.button("Send"))
    dad.act("pass")
    guest.place("a3")
    assert dad.actions == ["b2", "d2", "d3", "g6", "g4", "a4", "pass"]
    assert guest.legal() == legal_names(game_of([*dad.actions, "a3"], 4))
    guest.point("b4")
    expect(guest.status).to_contain_text("That would make a triangle with a3 and a4.")


def test_offers_and_chat_that_stays_text_and_keeps_its_speakers(guests, friends, relay):
    dad, guest = friends(relay.address, "<b>{name}</b>"), guests()
    page, log = guest.page, guest.page.get_by_role("log")
    guest.enter(dad.create(3))
    dad.act("c3")
    dad.offer(OfferKind.TAKEBACK)
    expect(page.get_by_text("<b>{name}</b> asks to take a turn back.")).to_be_visible()
    guest.press(guest.button("Accept"))
    expect(guest.cell("c3")).to_have_accessible_name("c3")
    dad.send(Say("<img src=x onerror=alert(1)>"))
    page.get_by_role("textbox", name="Message").fill("Hi")
    page.keyboard.press("Enter")
    assert [dad.expect(Said).text for _ in range(2)][-1] == "Hi"
    dad.act("a1")
    guest.press(guest.button("Menu"))
    guest.press(guest.button("Resign"))
    guest.press(guest.button("Resign"))
    expect(guest.status).to_contain_text("<b>{name}</b> wins")
    guest.press(guest.button("Rematch"))
    while not dad.expect(State).offer:
        pass
    dad.send(Answer(OfferKind.REMATCH, True, dad.state.epoch, len(dad.actions)))
    expect(guest.status).to_contain_text("Your turn")
    page.reload()
    expect(log.locator("p")).to_have_text(
        ["<b>{name}</b>: <img src=x onerror=alert(1)>", "Ada: Hi"]
    )
    guest.press(guest.button("Menu"))
    guest.press(guest.button("Call off"))
    guest.press(guest.button("Call off"))
    expect(guest.status).to_contain_text("called off")
    assert dad.expect(Error).code == "closed"


def test_two_browsers_meet_in_the_lobby_and_a_third_watches(guests, relays):
    lobby = relays(limits=Limits(claim_seconds=0)).address.page
    ada, bob, carol = guests(), guests(), guests()
    ada.page.goto(lobby)
    ada.press(ada.button("Start a match"))
    ada.page.get_by_role("textbox", name="Your name").fill("Ada")
    ada.page.get_by_label("Clock").select_option("5 min + 3 s")
    ada.press(ada.button("Create"))
    expect(ada.status).to_contain_text("Waiting for your opponent")
    bob.page.goto(lobby)
    bob.page.get_by_role("link", name=re.compile("Ada.*Join")).click()
    bob.enter(link := bob.page.url, "Bob")
    carol.page.goto(link)
    carol.button("Watch").click()
    ada.place("f6")
    expect(carol.cell("f6")).to_have_accessible_name("f6, Black's stone")
    assert carol.legal() == []
    bob.page.goto(lobby)
    expect(bob.page.get_by_role("link", name=re.compile("Ada – Bob.*Continue"))).to_be_visible()
    ada.button("Claim the win").click()
    expect(carol.status).to_contain_text("Ada wins")


def test_a_clock_is_never_rounded_up_and_chat_shows_with_the_result(guests, dad):
    guest = guests("phone")
    guest.enter(dad.create(3, control=ClockTerms(5400, 0)))
    dad.act("c3")
    expect(guest.page.get_by_role("group", name="White")).to_contain_text("1 h 29 min")
    dad.send(Say("Well played"))
    dad.send(Resign(0))
    expect(guest.status).to_contain_text("Dad resigned.")
    expect(guest.page.locator(".preview")).to_have_text("Dad: Well played")
    dad.close()
    expect(guest.page.get_by_text("Dad has left.")).to_be_visible()
