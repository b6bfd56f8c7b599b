"""The page's stops in a playroom, which are the same at a relay and on the site."""

from collections.abc import Iterator
from random import Random

from playwright.sync_api import Locator, expect

from game.learn.lessons import Lesson, basics
from game.rules import PASS, action_name
from tools.harness.answers import solutions
from tools.harness.browser import BrowserGuest


def choice(guest: BrowserGuest, key: str) -> Locator:
    return guest.page.locator(f"button[name={key}]:not(.settling)")


def choose(guest: BrowserGuest, *keys: str) -> None:
    for key in keys:
        guest.press(choice(guest, key))


def go_back(guest: BrowserGuest) -> None:
    guest.press(guest.page.locator(".bar .button").first)
    guest.pause()  # or the next press of the same button is a double one


def lesson_stops(guest: BrowserGuest, lesson: Lesson) -> Iterator[str]:
    """Does each step, from the first."""
    for number, turn in enumerate(solutions(lesson), 1):
        expect(choice(guest, "next")).to_be_disabled()
        yield f"{lesson.id}-{number}"
        for action in turn:
            if action == PASS:
                choose(guest, "pass")
            else:
                cell = guest.cell(action_name(action))
                cell.tap() if guest.has_touch else cell.click()
        expect(choice(guest, "next")).to_be_enabled()
        if number == len(lesson.steps):
            yield f"{lesson.id}-done"
        choose(guest, "next")


def play_stones(guest: BrowserGuest, most: int = 200) -> None:
    """At random against the computer, until the game has ended."""
    page, random = guest.page, Random(1)
    for _stone in range(most):
        page.locator(".cells [aria-disabled=false], .ended").first.wait_for()
        if not (legal := guest.legal()):
            return
        name = random.choice(legal)
        guest.place(name)
        expect(guest.cell(name)).to_be_disabled()


def review_stops(guest: BrowserGuest) -> Iterator[str]:
    """From a result."""
    choose(guest, "review")
    guest.page.locator(".scroll").wait_for()
    yield "reviewing"
    choice(guest, "moment").wait_for(timeout=90_000)
    yield "review"
    choose(guest, "moment")
    guest.page.locator("[name=play-out]:enabled, .links .button").first.wait_for(timeout=90_000)
    yield "moment"
    choose(guest, "retry")
    yield "moment-retry"
    go_back(guest)
    go_back(guest)


def playroom_stops(guest: BrowserGuest, first: str) -> Iterator[str]:
    """`first` is the key of Learn to play."""
    page = guest.page
    choose(guest, first)
    yield from lesson_stops(guest, basics())
    choice(guest, "lessons").wait_for()
    yield "learnt"
    choose(guest, "lessons")
    yield "lessons"
    choose(guest, "idea-seal")
    choose(guest, "help")
    yield "course"
    go_back(guest)
    go_back(guest)
    choose(guest, "puzzle")
    yield "puzzle"
    for _stone in range(2):
        for name in guest.legal()[-1:]:
            guest.place(name)
        guest.pause()
    choice(guest, "later").wait_for()
    yield "puzzle-tried"
    go_back(guest)
    choose(guest, "ladder")
    yield "ladder"
    choose(guest, "black")
    play_stones(guest, 3)
    choose(guest, "hint")
    guest.pause()  # the answer is where the button was
    guest.press(page.locator("dialog .buttons button").first)
    page.locator(".advice").first.wait_for()
    yield "hint"
    guest.press(page.locator(".menu-button"))
    yield "game-menu"
    page.keyboard.press("Escape")
    play_stones(guest)
    yield "ending"
    yield from review_stops(guest)
    go_back(guest)
    go_back(guest)
    choose(guest, "games")
    yield "games"
    go_back(guest)
