import re
import tomllib
from pathlib import PurePosixPath

import pytest

from game import ASSETS
from game.ui.art.theme import THEMES
from game.words.durations import time_text
from tests.helpers import ROOT
from tools.harness.page_tour import tour
from tools.make.translations import page_messages, python_messages

PAGE = ASSETS / "web"
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .map(({id, nodes}) => `${id}: ${nodes.map(({target}) => target)}`)"""
SPILLING = """() => [...document
  .querySelectorAll("html, .game, .news, .sheet, .card, .button, .actions, .scroll, .foot, .row")]
  .filter((each) => each.scrollWidth > each.clientWidth + 3
    || each.matches(".game, .news, .foot") && each.scrollHeight > each.clientHeight + 12)
  .map((each) => each.className || each.tagName)"""


def test_every_screen_fits_a_phone_and_axe_finds_nothing_serious(guests, needs, tmp_path):
    needs(AXE.exists(), "axe-core, which `make test` installs with npm,")
    guest, found = guests("short-phone", locale="fr"), {}
    page = guest.page
    page.add_init_script(path=AXE)
    for stop in tour(guest, tmp_path):
        for scheme, width, height in (("light", 640, 320), ("dark", 360, 560)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": height})
            found[stop, scheme] = page.evaluate(SERIOUS) + page.evaluate(SPILLING)
    assert len(found) > 40
    assert {stop: faults for stop, faults in found.items() if faults} == {}


def test_a_clock_reads_as_it_does_in_the_window(guests, relay):
    page, times = guests().page, [0, 9.9, 59.99, 60, 3599, 3600, 5399, 86399, 86400, 259199]
    page.goto(relay.address.page)
    page.locator(".front").wait_for()
    script = """async (times) => times.map((await import(
      new URL("words.js", document.querySelector("script").src))).timeText)"""
    assert page.evaluate(script, times) == list(map(time_text, times))


def test_few_sentences_are_written_in_both_python_and_javascript():
    assert len(set(page_messages()) & set(python_messages())) <= 30


@pytest.mark.parametrize(("block", "name"), [(0, "daylight"), (1, "forest")])
def test_the_colours_are_the_windows(block, name):
    theme = THEMES[name]
    known = vars(theme) | {"black_ink": theme.black.ink, "white_ink": theme.white.ink}
    text = re.findall(r":root {(.*?)}", (PAGE / "page.css").read_text(), re.DOTALL)[block]
    colours = {
        variable.replace("-", "_"): tuple(bytes.fromhex(code))
        for variable, code in re.findall(r"--([\w-]+): #(\w{6});", text)
        if variable != "red"
    }
    assert len(colours) > 10
    assert colours == {variable: known[variable] for variable in colours}


def test_every_module_that_a_game_needs_is_fetched_at_once():
    preloaded = set(re.findall(r'/static/([\w/]+\.js)"', (PAGE / "index.html").read_text()))
    modules = {path.relative_to(PAGE).as_posix() for path in PAGE.rglob("*.js")}
    later = {"messages.js", "scenes.js"}  # types alone
    playroom = "practice playroom stage tiles ladder summary"
    later |= {f"screens/{name}.js" for name in playroom.split()}
    assert preloaded == modules - later


def test_every_file_of_the_page_goes_into_the_wheel():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    patterns = settings["tool"]["setuptools"]["package-data"]["*"]
    names = [PurePosixPath(path.name) for path in PAGE.rglob("*.*")]
    assert [name for name in names if not any(map(name.match, patterns))] == []
