"""The built site in Chromium: how soon it starts, how fast it answers, and how large its tab is.

Chromium's own throttling leaves workers out, so `--slow` stops the tab's whole process for that
share of every 8 ms.
"""

import argparse
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import psutil

from game.guest.file import GuestFile
from game.guest.site import TOP_LEVEL
from game.levels import LEVELS, TOP_LEVEL_VISITS
from game.storage.document import format_document
from game.storage.progress import Progress
from tools.bench.page import SlowLink
from tools.harness.browser import BrowserGuest, chromium
from tools.harness.page_tour import FULL_GAME
from tools.harness.playroom_tour import choice, choose, go_back, play_stones
from tools.harness.site_server import BUILT, SiteServer

_PERIOD_SECONDS = 0.008
_RESCAN_SECONDS = 1.0
_PATIENCE_MS = 600_000
# It presses Learn to play the moment that it can, and times the workers' messages.
_STOPWATCH = """window.times = {taps: [], jobs: []};
new MutationObserver(() => {
  const learn = document.querySelector("[name=basics]");
  if (learn && !times.first) (times.first = performance.now()), learn.click();
  if (document.querySelector(".cells [aria-disabled=false]")) times.lesson ??= performance.now();
}).observe(document, {childList: true, subtree: true});
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({data: [kind, payload]}) => {
      const since = this.since;
      const done = kind === "news" && payload.includes('"done"');
      if (done && since) requestAnimationFrame(() => times.taps.push(performance.now() - since));
      if (kind === "answer" && since && new TextDecoder().decode(payload).includes("done"))
        times.jobs.push(performance.now() - since);
    });
  }
  postMessage(message) {
    if (message[0] === "job" || `${message[1]}`.includes('"tap"')) this.since = performance.now();
    super.postMessage(message);
  }
}"""


def tabs() -> list[psutil.Process]:
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(child.cmdline()):
                found.append(child)
    return found


@contextmanager
def slowed(factor: float) -> Iterator[None]:
    is_over = threading.Event()

    def hold_back() -> None:
        while not is_over.is_set():
            running = tabs()
            for _period in range(round(_RESCAN_SECONDS / _PERIOD_SECONDS)):
                with suppress(psutil.Error):
                    for tab in running:
                        tab.suspend()
                time.sleep(_PERIOD_SECONDS * (1 - 1 / factor))
                for tab in running:
                    with suppress(psutil.Error):
                        tab.resume()
                time.sleep(_PERIOD_SECONDS / factor)

    thread = threading.Thread(target=hold_back)
    if factor > 1:
        thread.start()
    try:
        yield
    finally:
        is_over.set()
        if factor > 1:
            thread.join()


def visit(guest: BrowserGuest, link: str, title: str) -> None:
    guest.page.goto(link)
    guest.page.wait_for_function("times.lesson")
    times = guest.page.evaluate("times")
    first, lesson = times["first"] / 1000, times["lesson"] / 1000
    print(f"{title}: first screen {first:.2f} s, lesson {lesson:.1f} s")
    go_back(guest)


def play(guest: BrowserGuest, level: int) -> float:
    """Returns the longest of the engine's jobs, in seconds."""
    choose(guest, f"level-{level}", "black")
    play_stones(guest, 2)  # the engine is then running
    guest.page.evaluate("times.taps = []; times.jobs = []")
    play_stones(guest, 12)
    times = guest.page.evaluate("times")
    print(
        f"level {level}: longest stone {max(times['jobs']):.0f} ms, tap {max(times['taps']):.0f} ms"
    )
    go_back(guest)
    return float(max(times["jobs"]) / 1000)


def review(guest: BrowserGuest) -> None:
    choose(guest, "paste")
    guest.page.locator("textarea").fill(FULL_GAME)
    guest.page.locator("dialog .primary").click()
    began = time.monotonic()
    choice(guest, "moment").wait_for()
    graded = time.monotonic() - began
    guest.page.evaluate("times.taps = []")
    choose(guest, "moment", "retry")
    go_back(guest)
    guest.page.wait_for_function("!document.querySelector('.sides').innerText.includes('…')")
    taps = guest.page.evaluate("times.taps")
    print(
        f"review of {len(FULL_GAME.split())} actions: {graded:.1f} s, with every reason"
        f" {time.monotonic() - began:.1f} s; longest tap meanwhile {max(taps):.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slow", type=float, default=1, help="such as 4")
    parser.add_argument("--mbit", type=float, default=10)
    parser.add_argument("--delay", type=float, default=30, help="there and back, in ms")
    args = parser.parse_args()
    print(f"{sum(path.stat().st_size for path in BUILT.rglob('*.*')) / 1e6:.1f} MB")
    unlocked = GuestFile(Progress(ladder={str(level): 1 for level in LEVELS}))
    with chromium() as browser, closing(SiteServer()) as server:
        link = (
            SlowLink(server.address, args.mbit * 1e6, args.delay / 1000).address.page + server.path
        )
        guest = BrowserGuest(browser, "phone", reduced_motion="reduce", bypass_csp=True)
        page = guest.page
        guest.context.set_default_timeout(_PATIENCE_MS)
        page.goto(f"{link}service.js")  # so that the tab's process exists
        page.evaluate(
            "file => localStorage['mycelium.1.playroom'] = JSON.stringify(file)",
            format_document(unlocked),
        )
        guest.context.add_init_script(_STOPWATCH)
        with slowed(args.slow):
            visit(guest, link, "first visit")
            page.evaluate("navigator.serviceWorker.ready.then(() => true)")
            guest.page = guest.context.new_page()
            page.close()
            guest.page.goto(f"{link}service.js")
            time.sleep(_RESCAN_SECONDS)
            visit(guest, link, "later visit")
            choose(guest, "ladder")
            play(guest, 5)
            seconds = play(guest, TOP_LEVEL) * TOP_LEVEL_VISITS / (LEVELS[TOP_LEVEL].visits or 1)
            print(f"level {TOP_LEVEL + 1} would need up to {seconds:.0f} s for its visits")
            go_back(guest)
            review(guest)
        print(f"the tab holds {max(tab.memory_info().rss for tab in tabs()) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
