"""Plays a whole game on the page and on the site, in Firefox and in WebKit, and saves pictures.

It needs `make site`, and Debian's firefox-esr, webkit2gtk-driver and xvfb. Run it with no way out:
`unshare --net sh -c 'ip link set lo up; python -m tools.labs.browsers FOLDER'`.
"""

import argparse
import base64
import itertools
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from net.protocol.messages import ClockTerms, Said
from tools.harness.browser import Friend
from tools.harness.local_relay import LocalRelay
from tools.harness.page_tour import FULL_GAME
from tools.harness.site_server import SiteServer
from tools.labs.homes import wait_for

_DRIVER_PORT = 4444
_CENTRE = """(() => {{ const box = document.querySelector('{}')?.getBoundingClientRect();
  return box?.width && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) }})()"""


class DrivenBrowser(Protocol):
    """What the game needs of a browser, whichever protocol drives it."""

    def open(self, link: str) -> None: ...
    def evaluate(self, expression: str) -> Any: ...
    def perform(self, source: dict[str, Any]) -> None: ...
    def picture(self) -> str: ...


@contextmanager
def running(*command: str, **environment: str) -> Iterator[None]:
    quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | environment, **quiet) as process:
        try:
            yield
        finally:
            process.terminate()


class Firefox:
    """Over WebDriver BiDi, at a phone's size."""

    def __init__(self, stack: ExitStack, folder: Path) -> None:
        port = ["--remote-debugging-port", str(_DRIVER_PORT)]
        stack.enter_context(running("firefox-esr", "--headless", "--profile", str(folder), *port))
        self._numbers = itertools.count()

        def connected() -> Any:
            with suppress(OSError):
                return connect(f"ws://127.0.0.1:{_DRIVER_PORT}/session", max_size=None, proxy=None)

        self._socket = stack.enter_context(wait_for("Firefox", connected))
        self.version = self._call("session.new", capabilities={})["capabilities"]["browserVersion"]
        self._tab = self._call("browsingContext.getTree")["contexts"][0]["context"]
        size = {"width": 360, "height": 640}
        self._call("browsingContext.setViewport", context=self._tab, viewport=size)

    def _call(self, method: str, **params: Any) -> Any:
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        reply = json.loads(self._socket.recv())
        if "error" in reply:
            raise RuntimeError(reply)
        return reply["result"]

    def open(self, link: str) -> None:
        self._call("browsingContext.navigate", context=self._tab, url=link, wait="complete")

    def evaluate(self, expression: str) -> Any:
        text, target = f"JSON.stringify({expression} ?? null)", {"context": self._tab}
        reply = self._call("script.evaluate", expression=text, target=target, awaitPromise=False)
        return json.loads(reply["result"]["value"])

    def perform(self, source: dict[str, Any]) -> None:
        self._call("input.performActions", context=self._tab, actions=[source])

    def picture(self) -> str:
        return str(self._call("browsingContext.captureScreenshot", context=self._tab)["data"])


class WebKit:
    """WebKitGTK's MiniBrowser, over WebDriver."""

    def __init__(self, stack: ExitStack, folder: Path) -> None:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        assert screen.stdout
        settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
        stack.enter_context(running("WebKitWebDriver", f"--port={_DRIVER_PORT}", **settings))
        self._root = f"http://127.0.0.1:{_DRIVER_PORT}/session"

        def started() -> Any:
            with suppress(OSError):
                return self._call("", {"capabilities": {}})

        session = wait_for("WebKit", started)
        self.version = session["capabilities"]["browserVersion"]
        self._root += f"/{session['sessionId']}"
        stack.callback(self._call, "", method="DELETE")

    def _call(self, path: str, body: object = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = Request(self._root + path, data, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def open(self, link: str) -> None:
        self._call("/url", {"url": link})

    def evaluate(self, expression: str) -> Any:
        return self._call("/execute/sync", {"script": f"return {expression}", "args": []})

    def perform(self, source: dict[str, Any]) -> None:
        self._call("/actions", {"actions": [source]})

    def picture(self) -> str:
        return str(self._call("/screenshot"))


def click(browser: DrivenBrowser, selector: str, rest_ms: int = 0) -> None:
    x, y = wait_for(selector, lambda: browser.evaluate(_CENTRE.format(selector)))
    actions: list[dict[str, Any]] = [{"type": "pointerMove", "x": x, "y": y}]
    actions += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    actions += [{"type": "pause", "duration": rest_ms}]
    browser.perform({"type": "pointer", "id": "mouse", "actions": actions})


def play(browser: DrivenBrowser, relay: LocalRelay, stem: Path) -> str:
    """With a reload and a line of chat on the way. Returns what the status says at the end."""

    def photograph(name: str) -> None:
        stem.with_name(f"{stem.name}-{name}.png").write_bytes(base64.b64decode(browser.picture()))

    with closing(Friend(relay.address)) as friend:
        browser.open(link := friend.create(control=ClockTerms(1200, 5)))
        click(browser, "h1:not(.brand)", 1500)  # for the fonts to come
        click(browser, ".entry input", 600)
        keys = [{"type": kind, "value": key} for key in "ada" for kind in ("keyDown", "keyUp")]
        browser.perform({"type": "key", "id": "keys", "actions": keys})
        photograph("invitation")
        click(browser, ".entry button", 600)
        for ply, action in enumerate(actions := FULL_GAME.split()):
            if ply == len(actions) // 2:
                browser.open(link)
            if len(friend.actions) > ply:
                continue  # a forced pass
            if friend.game.position.mover is friend.state.you:
                friend.act(action)
            elif action == "pass":
                click(browser, ".actions .button:not(.icon):enabled", 600)
                if browser.evaluate(_CENTRE.format("dialog")):
                    click(browser, "dialog .buttons button", 600)
            else:
                click(browser, f'.cells [value="{action}"][aria-disabled=false]')
            friend.wait_for(ply + 1)
            if friend.actions[ply] != action:
                photograph("wrong")
                raise RuntimeError(f"a click on {action} played {friend.actions[ply]}")
            if ply == 2 * len(actions) // 3:
                photograph("game")
        click(browser, ".result", 1500)
        photograph("result")
        status = str(browser.evaluate("document.querySelector('[role=status]').innerText"))
        if browser.evaluate(_CENTRE.format(".chat-button")):  # a wide window shows the chat
            click(browser, ".chat-button", 600)
        click(browser, ".phrases button", 600)
        heard = friend.expect(Said).text
        photograph("chat")
        if (friend.actions, friend.state.white, heard) != (actions, "ada", "Hello!"):
            raise RuntimeError(f"the relay has {friend.state}, and the chat {heard}")
    return " ".join(status.split())


def play_site(browser: DrivenBrowser, site: SiteServer, stem: Path) -> str:
    """A lesson's step, and with the server gone a game. Returns the status at its end."""

    def shows(selector: str) -> bool:
        return bool(browser.evaluate(_CENTRE.format(selector)))

    browser.open(site.link)
    for selector in ("[name=basics]", ".cells [value=d4]", "[name=next]:enabled", ".bar .button"):
        click(browser, selector, 800)
    wait_for("the service worker", lambda: browser.evaluate("!!navigator.serviceWorker.controller"))
    site.close()
    browser.open(site.link)
    for selector in ("[name=ladder]", "[name=black]"):
        click(browser, selector, 800)
    legal = ".cells [aria-disabled=false]"
    while wait_for("a turn", lambda: shows(f".ended, {legal}")) and not shows(".ended"):
        click(browser, legal, 400)
    stem.with_name(f"{stem.name}-site.png").write_bytes(base64.b64decode(browser.picture()))
    status = str(browser.evaluate("document.querySelector('[role=status] .title').innerText"))
    click(browser, "[name=review]:not(.settling)", 800)
    wait_for("the review", lambda: shows(".graph"))
    return status


def main() -> None:
    browsers = {"firefox": Firefox, "webkit": WebKit}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--browser", nargs="+", choices=browsers, default=browsers)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for name in args.browser:
        with ExitStack() as stack:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            relay = stack.enter_context(closing(LocalRelay(scratch / "relay")))
            browser = Firefox(stack, scratch) if name == "firefox" else WebKit(stack, scratch)
            print(f"{name} {browser.version}: {play(browser, relay, args.folder / name)}")
            site = stack.enter_context(closing(SiteServer()))
            print(f"  on the site: {play_site(browser, site, args.folder / name)}")


if __name__ == "__main__":
    main()
