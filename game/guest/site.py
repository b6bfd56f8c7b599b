"""The playroom of the site, which runs in a Web Worker. Another worker has the engine.

It takes and gives the relay's own messages, as JSON.
"""

import json
import pickle
import time
from collections.abc import Callable
from typing import Any

from game.ai.process.jobs import Job
from game.ai.process.worker import News, Worker
from game.guest.feed import scene_data
from game.guest.file import GuestFile, parse_file
from game.guest.home import GuestHome
from game.guest.menus import HomeMenu
from game.guest.playroom import Playroom
from game.guest.setting import Setting
from game.present.doors import Door, Doors
from game.record import RecordError, parse_record
from game.storage.document import DamagedError, NewerReleaseError
from game.words.i18n import _, set_language

# The last level that has all its visits within 3 s here, as tools/bench/site.py measures.
TOP_LEVEL = 7
_SETTING = Setting(Doors(tuple(Door)), top_level=TOP_LEVEL, is_site=True)
_PATIENCE_SECONDS = 30  # a slow phone is silent for long while it imports NumPy

Post = Callable[[str, object], None]  # to the page: a kind of message, and its payload


class _EngineWorker:
    """The `Child` of the site. The page starts and ends the worker, and carries its messages."""

    def __init__(self, post: Post, deliver: Callable[[News], None]) -> None:
        self.deliver = deliver
        self._post = post
        post("start-engine", "")

    def send(self, number: int, job: Job[Any] | None) -> None:
        self._post("job", pickle.dumps((number, job)))

    def close(self) -> None:
        self._post("stop-engine", "")


class Site:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._worker = Worker(self._wake, self._remark, lambda hear: _EngineWorker(post, hear))
        self._worker.patience = _PATIENCE_SECONDS
        self._playroom = Playroom(self._worker, _SETTING)
        self._worker.start()

    def receive(self, text: str) -> None:
        message, playroom, now = json.loads(text), self._playroom, time.monotonic()
        match message:
            case {"t": "reader", "language": language, "guards_ground": guards_ground}:
                set_language(language)
                playroom.meet(message["name"], language, now, guards_ground=guards_ground)
            case {"t": "hand-back", "at": at, "text": piece}:
                playroom.take_piece(at, piece)
                return
            case {"t": "open", "door": door, "resumes": resumes}:
                playroom.enter(door, now, resumes=resumes)
            case {"t": "tap", "id": number}:
                playroom.tap(message.get("key", ""), message.get("cell", ""), now, number)
        self._wake()

    def hear_engine(self, kind: str, data: bytes = b"") -> None:
        """With no data, it is the page's own word that the worker is "alive" or has "failed"."""
        if isinstance(child := self._worker.child, _EngineWorker):
            child.deliver(pickle.loads(data) if data else (0, kind, "its worker stopped"))

    def review(self, data: bytes) -> None:
        try:
            record = parse_record(data)
        except RecordError as error:
            self._remark(f"{_('That game cannot be opened')}: {error}")
            return
        if not record.game.turns():
            self._remark(_("That record has no turns to review."))
            return
        self._playroom.review(record)
        self._remark(" ".join(record.warnings))

    def load(self, data: bytes) -> None:
        try:
            self._playroom.load(parse_file(data), time.monotonic())
        except DamagedError:
            self._remark(_("That is not a file of Mycelium's progress. Nothing was changed."))
        except NewerReleaseError:
            self._remark(_("That file is from a newer Mycelium. Nothing was changed."))
        else:
            self._remark(_("That progress has been added to yours."))

    def tick(self) -> None:
        """Call it often, and after each of the above."""
        now = time.monotonic()
        self._worker.poll(now)
        if now >= self._playroom.due_at and (news := self._playroom.news(now)):
            self._post("news", json.dumps({"t": "playroom", **news}))

    def _wake(self) -> None:
        self._playroom.due_at = 0

    def _remark(self, text: str) -> None:
        self._playroom.feed.add(remark=text)
        self._wake()


def first_scene() -> dict[str, Any]:
    """A newcomer's, which the build makes so that it shows before Python has arrived."""
    home = GuestHome(GuestFile(), Worker(lambda: None, print))
    return scene_data(HomeMenu(home, _SETTING).scene(0))
