import re
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from game.learn.lessons import basics
from tests.helpers import ROOT
from tools.harness.playroom_tour import (
    choice,
    choose,
    go_back,
    lesson_stops,
    play_stones,
    review_stops,
)
from tools.harness.site_server import BUILT, SiteServer

KEPT = "navigator.serviceWorker.ready.then(() => true)"
WATCH_WORKERS = """window.workers = [];
window.Worker = class extends Worker { constructor(...given) { workers.push(super(...given)) } }"""


@pytest.fixture
def site(needs, tmp_path):
    needs(BUILT.exists(), "the site, which `make site` builds,")
    shutil.copytree(BUILT, tmp_path / "in" / "a-folder")
    with closing(SiteServer(tmp_path / "in" / "a-folder")) as server:
        server.folder = tmp_path / "in" / "a-folder"
        yield server


def release_of(guest):
    return guest.page.evaluate("document.querySelector('script').src").split("/")[-3]


def test_a_lesson_then_with_no_network_a_game_and_its_review(guests, site):
    guest, asked = guests("phone"), []
    guest.context.on("request", lambda request: asked.append(request.url))
    guest.page.goto(site.link)
    guest.press(guest.button("Learn to play"))
    assert len(list(lesson_stops(guest, basics()))) > len(basics().steps)
    guest.page.evaluate(KEPT)
    assert [
        url for url in asked if not url.removeprefix("blob:").startswith(site.address.page)
    ] == []
    site.close()
    guest.page.close()
    guest.page = guest.context.new_page()
    guest.page.goto(site.link)
    expect(choice(guest, "basics")).to_have_accessible_description(re.compile("done"))
    guest.press(guest.button("Play the computer"))
    guest.press(guest.button("Start"))
    play_stones(guest, 4)
    guest.page.reload()
    play_stones(guest)
    assert "moment-retry" in review_stops(guest)


def test_it_is_at_most_14_mb_and_has_its_licences(site):
    assert sum(path.stat().st_size for path in site.folder.rglob("*.*")) <= 14e6
    titles = re.findall(
        r"(?m)==== (\w+).* ====$", next(site.folder.glob("*/licences.txt")).read_text()
    )
    assert {"Mycelium", "Pyodide", "Python", "numpy", "msgspec"} <= set(titles)


def test_a_download_that_breaks_can_be_tried_again_and_a_dead_worker_loses_nothing(guests, site):
    guest = guests()
    guest.page.add_init_script(WATCH_WORKERS)
    guest.page.route("**/stdlib.zip", lambda route: route.fulfill(body="cut"), times=1)
    guest.page.goto(site.link)
    expect(guest.page.get_by_role("alert")).to_contain_text("The download broke off")
    guest.press(guest.button("Try again"))
    choose(guest, "sizes", "side-3")
    guest.place("c3")
    expect(guest.cell("c3")).to_have_accessible_name("c3, Black's stone")
    guest.page.evaluate("workers[0].dispatchEvent(new Event('error'))")
    expect(guest.page.get_by_role("alert")).to_contain_text("The game has stopped")
    guest.press(guest.button("Try again"))
    guest.press(guest.button("Continue"))
    expect(guest.cell("c3")).to_have_accessible_name("c3, Black's stone")


def test_a_browser_that_cannot_run_it_is_told(guests, site):
    guest = guests()
    guest.page.add_init_script("delete window.WebAssembly")
    guest.page.goto(site.link)
    expect(guest.page.get_by_role("alert")).to_contain_text("This browser cannot run the game")


def test_with_all_storage_refused_it_plays_and_says_that_it_will_forget(guests, site):
    guest = guests()
    guest.page.add_init_script("""for (const name of ["localStorage", "caches"])
      Object.defineProperty(window, name, {get() { throw new Error("denied") }})""")
    guest.page.goto(site.link)
    expect(guest.page.get_by_text("forgets your progress")).to_be_visible()


def test_progress_comes_from_a_file_and_a_record_from_a_paste(guests, site):
    guest = guests()
    guest.page.goto(site.link)
    for name, told in (
        ("v1/game.myc", "Nothing was changed"),
        ("v4/playroom.json", "added to yours"),
    ):
        with guest.page.expect_file_chooser() as chooser:
            guest.press(guest.button("Load my progress"))
        chooser.value.set_files(ROOT / "tests" / "data" / name)
        expect(guest.page.get_by_role("alert")).to_contain_text(told)
    expect(guest.button("Continue")).to_be_visible()
    guest.press(guest.button("Review a record"))
    guest.page.get_by_role("textbox").fill("[Size 3] 1. a1 2. c3 c2 3. a2 a3 4. d4")
    guest.press(guest.button("Review it"))
    expect(guest.page.get_by_role("heading", name="Review")).to_be_visible()


def test_a_new_release_waits_for_the_first_screen_and_then_replaces_the_old_one(guests, site):
    guest = guests()
    guest.page.goto(site.link)
    choose(guest, "sizes", "side-3")
    guest.place("c3")
    guest.page.evaluate(KEPT)
    old = release_of(guest)
    (site.folder / old).rename(site.folder / "newer")
    for name in ("index.html", "service.js", "newer/start.txt"):
        (site.folder / name).write_text((site.folder / name).read_text().replace(old, "newer"))
    guest.page.reload()
    guest.page.evaluate("""async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 100));
    }""")
    guest.place("a1")
    assert release_of(guest) == old
    go_back(guest)
    go_back(guest)
    guest.page.locator("script[src^=newer]").first.wait_for(state="attached")
    guest.press(guest.button("Continue"))
    expect(guest.cell("a1")).to_have_accessible_name("a1, White's stone")
    assert guest.page.evaluate("caches.keys()") == [f"{site.link}{release_of(guest)}/"]
    assert release_of(guest) == "newer"
