"""One guest's activities, one over another, and the ways between them.

Everything can be closed and opened again from the guest's file. That is how a reload, a lost link
and a call to a real game all leave things as they were.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from game.ai.process.tickets import Engine
from game.coach.findings import TurnReview
from game.guest.activities import Ending, GuestGame, GuestReview
from game.guest.feed import Feed, scene_data
from game.guest.file import LONGEST_TRAIL, MAX_BYTES, GuestFile, Stop, Trail, parse_file
from game.guest.home import GuestHome
from game.guest.setting import Setting
from game.guest.stops import Opened, open_stop, tap
from game.guest.watch import Watch
from game.learn.lessons import basics, load_lessons
from game.play.owners import seats_of
from game.present.activity import Activity, Go, Signal
from game.present.doors import Door
from game.present.lesson import Lessons
from game.present.moment import Moments
from game.record import Record
from game.record.players import GUEST_ID, with_ids
from game.record.writer import as_file
from game.rules import IllegalActionError
from game.storage.document import DamagedError, NewerReleaseError, format_document
from game.words.cleaning import MAX_NAME, clean_text
from game.words.i18n import _
from game.words.learners import Learner

_FIRST_STOPS = {Door.PUZZLES: "puzzle", Door.COMPUTER: "ladder", Door.GAMES: "games"}
_ALWAYS_AFRESH = (Door.HOME, Door.GAMES, Door.REVIEW)
# The longer that nothing has changed, the less often a playroom needs looking at.
_BACKING_OFF = 0.15
_LONGEST_PAUSE_SECONDS = 2.0


class Playroom:
    def __init__(self, worker: Engine, setting: Setting) -> None:
        self.feed = Feed()
        self.home = GuestHome(GuestFile(), worker)
        self.door: Door | None = None
        self.interruption: Activity[Any] | None = None  # a teacher's, over all the rest
        self.due_at = 0.0  # when to ask for news again, if nothing happens
        self._setting = setting
        self._handed: str | None = None
        self._changed_at = 0.0
        self._stack: list[Opened] = []
        self._trails: dict[str, Trail] = {}
        # As the browser has it. None if it must not be replaced.
        self._kept: GuestFile | None = None
        self._language = ""
        self._watch = Watch()
        self._now = 0.0
        self._ways: dict[str, Callable[..., object]] = {
            "back": self._back,
            "stop": self._push,
            "play": self._play,
            "review": self.review,
            "moment": self._show_moment,
            "why": lambda why: self._stack.append(Opened(why)),
            "lesson": lambda number: self._push(Stop("lesson", load_lessons()[number].id)),
            "chapter": lambda idea: self._push(Stop("course", idea.value)),
            "idea": lambda idea: self._push(Stop("idea", idea.value)),
            "daily": lambda puzzle: self._swap(Stop("puzzle", puzzle)),
            "learnt": lambda: self._swap(Stop("home", step=1)),
            "ladder": lambda: self._swap(Stop("ladder")),
            "record": lambda record: self.feed.add(file=as_file(record)),
            "keep": lambda: self.feed.add(file=("mycelium-progress.json", self._text())),
        }

    # From the browser

    def meet(self, name: str, language: str, now: float, *, guards_ground: bool) -> None:
        """Who is reading. Some words are chosen once, so a new language opens things again."""
        self.home.rename(clean_text(name, MAX_NAME))
        self.home.change_settings(asks_before_pass=guards_ground)
        if self.door and language != self._language:
            self._open(self.door, now, resumes=True)
        self._language = language

    def take_piece(self, at: int, text: str) -> None:
        """Of the guest's file, which is empty on a first visit. It is read at the next `enter`."""
        self._handed = ((self._handed or "")[:at] + text)[: MAX_BYTES + 1]

    def enter(self, door: str, now: float, *, resumes: bool = False) -> None:
        """With no door that is known, the guest leaves."""
        if self._handed is not None:
            self._read(self._handed, now)
            self._handed = None
        if door in tuple(Door):
            self._open(Door(door), now, resumes=resumes)
        else:
            self.close(now)
        self.feed.add(is_opened=True)

    def _read(self, text: str, now: float) -> None:
        self.close(now)
        file = self._kept = GuestFile()
        try:
            file = self._kept = parse_file(text.encode()) if text else file
        except DamagedError:
            problem = _("Your progress could not be read, so it begins again. A copy is kept.")
            self.feed.add(remark=problem, is_unread=True)
        except NewerReleaseError:
            self._kept = None
            problem = _("Your progress is from a newer Mycelium. What you do here is not saved.")
            self.feed.add(remark=problem)
        self._adopt(file)

    def load(self, other: GuestFile, now: float) -> None:
        """Adds what another browser has gained."""
        door = self.door
        self.close(now)
        self._adopt(self.home.file(self._trails).merged(other))
        self._open(door or Door.HOME, now)

    def _open(self, door: Door, now: float, *, resumes: bool = False) -> None:
        self.close(now)
        if door not in self._setting.doors.open:
            return
        self.door = door
        for stop in self._trails.get(door, ()) if resumes or door not in _ALWAYS_AFRESH else ():
            self._push(stop)
        if self._stack:
            return
        if door is Door.REVIEW and (played := self._setting.played_here()):
            self.review(played[-1])
        elif door is Door.LEARN and basics().id not in self.home.player.progress.value.lessons:
            self._push(Stop("basics"))
        if not self._stack:
            self._push(Stop(_FIRST_STOPS.get(door, "home")))

    def close(self, now: float) -> None:
        """Lets go of the engine. The trail stays."""
        self._now = now
        self._note_trail()
        while self._stack:
            self._pop()
        self.door = None

    def tap(self, key: str, cell: str, now: float, number: int = 0) -> None:
        """A choice's key, or else a cell's name. Anything that is not on offer does nothing."""
        self._now = now
        self.feed.add(done=number)
        if not (top := self._top):
            return
        try:
            if key == "back" and self._may_go_back:
                self._back()
            elif key != "back" and self.interruption:
                tap(top, key or cell, now)
            elif key != "back":
                self._stack[-1].tap(key or cell, now)
        except IllegalActionError as error:
            self.feed.refuse(error.refusal)
            self._watch.note_miss()
        self._follow(top)

    def review(self, record: Record, key: str = "") -> None:
        """A game with no key is put on the shelf first."""
        self._push(Stop("review", key or self.home.games.add(record)))

    # To the browser

    def news(self, now: float, **more: Any) -> dict[str, Any] | None:
        """The fields of a `playroom` message, or None if nothing has changed."""
        self._now = now
        self._poll()
        top = self._top
        scene = scene_data(top.scene(now)) if top else None
        self._note_trail()
        self._watch.note(self._stop_on_show(), now)
        if self._kept and (file := self.home.file(self._trails)) != self._kept:
            self._kept = file
            self.feed.add(document=format_document(file))
        back = _("Back") if self._may_go_back else ""
        news = self.feed.news(scene=scene, door=self.door or "", back=back, **more)
        self._changed_at = now if news else self._changed_at
        self.due_at = now + min(_LONGEST_PAUSE_SECONDS, _BACKING_OFF * (now - self._changed_at))
        return news

    def last_words(self) -> dict[str, Any]:
        """After a fault. The file loses its trails, or the guest would meet the fault again."""
        document = format_document(replace(self._kept, trails={})) if self._kept else ""
        return {"is_opened": True, "remark": _("That did not work"), "document": document}

    def learner(self, now: float) -> Learner:
        return self._watch.learner(self.home.player, self._trails.get(Door.LEARN, ()), now)

    @property
    def is_empty(self) -> bool:
        """Nothing would be lost with it."""
        return not self._top and self._handed is None

    @property
    def _top(self) -> Activity[Any] | None:
        return self.interruption or (self._stack[-1].activity if self._stack else None)

    @property
    def _may_go_back(self) -> bool:
        """The site has nothing behind its first screen."""
        return not self.interruption and len(self._stack) > (1 if self._setting.is_site else 0)

    def _stop_on_show(self) -> Stop | None:
        """With a lesson's own step, which its bookmark may be short of."""
        trail = self._trails.get(self.door or "", ())
        if not trail:
            return None
        top, stop = self._stack[-1].activity, trail[-1]._replace(taps=())
        return stop._replace(step=top.run.index) if isinstance(top, Lessons) else stop

    def _poll(self) -> None:
        """What is underneath waits, except a review, whose moments need its findings."""
        for opened in self._stack[:-1]:
            if isinstance(opened.activity, GuestReview):
                opened.activity.poll(self._now)
        while top := self._top:
            top.poll(self._now)
            self._follow(top)
            if isinstance(top, GuestGame) and (result := top.table.game.result):
                self._stack.append(Opened(Ending(top, result, self._setting.top_level)))
            if top is self._top:
                break

    def _follow(self, activity: Activity[Any]) -> None:
        for effect in activity.take_effects():
            if isinstance(effect, Go) and effect.way in self._ways:
                self._ways[effect.way](*effect.arguments)
            elif effect is Signal.REFUSE:
                self._watch.note_miss()
            self.feed.take(effect)

    def _adopt(self, file: GuestFile) -> None:
        old = self.home
        self._trails = {door: file.trails[door] for door in Door if door in file.trails}
        self.home = GuestHome(file, old.worker)
        self.home.rename(old.player.name)
        self.home.settings = replace(old.settings, shows_everything=file.shows_everything)

    def _text(self) -> str:
        return format_document(self.home.file({}))

    # The stack

    def _note_trail(self) -> None:
        if self.door:
            trail = tuple(filter(None, (opened.stop for opened in self._stack)))
            self._trails = self._trails | {self.door: trail[:LONGEST_TRAIL]}
        if not self._stack:
            self.door = None

    def _push(self, stop: Stop) -> None:
        if opened := open_stop(stop, self.home, self._setting):
            opened.replay(stop.taps, self._now)
            self._stack.append(opened)

    def _pop(self) -> None:
        self._stack.pop().activity.close(self._now)

    def _back(self) -> None:
        """A finished game goes with its result."""
        self._pop()
        if isinstance(top := self._top, GuestGame) and top.table.game.result:
            self._pop()

    def _swap(self, stop: Stop) -> None:
        """It takes the place of the top, and of any stop of its own kind just below."""
        self._back()
        below = self._stack[-1].stop if self._stack else None
        if below and below.kind == stop.kind:
            self._pop()
        self._push(stop)

    def _play(self, record: Record) -> None:
        seats, path = seats_of(record), self.home.games.new_path()
        owner = self.home.player.ensure_id() if len(seats) == 1 else GUEST_ID
        self.home.games.save(path, with_ids(record, dict.fromkeys(seats, owner)))
        if isinstance(self._top, Ending):
            self._back()
        self._push(Stop("game", path.stem))

    def _show_moment(self, review: TurnReview) -> None:
        if isinstance(top := self._top, GuestReview):
            self._stack.append(Opened(Moments(top.study, review, self._now)))
