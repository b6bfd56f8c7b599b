"""A whole class at one board: what a teacher shows, asks, and is answered."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple, Protocol

from game.coach.explanations import turn_name
from game.coach.playback import PAUSE_SECONDS, Playback
from game.learn.teacher import TEACHER
from game.present.activity import Activity, Complaint, Signal
from game.present.board import Board
from game.present.marks import Marks, TurnMark
from game.present.scene import Choice, Data, Face, Remark, Status, TaskScene, Voice
from game.present.tone import Tone
from game.rules import PASS, Position
from game.rules.cells import Action
from game.rules.history import Line, after_line
from game.words.i18n import _
from game.words.mood import Mood
from game.words.phrases import colour_name, turn_text

_MOST_BARS = 5


class Riddle(NamedTuple):
    position: Position
    last: Line
    answer: Line
    is_proved: bool  # to be the only turn that wins


class Riddles(Protocol):
    """Those that a teacher steps through before asking one."""

    @property
    def current(self) -> Riddle | None:
        """None while the engine is at work."""

    def poll(self) -> None: ...

    def close(self) -> None: ...

    def caption(self) -> str: ...

    def choices(self, activity: Activity[object]) -> list[list[Choice]]: ...


class Bar(Data):
    label: str
    count: int
    is_answer: bool = False


class RoomScene(TaskScene, kw_only=True, tag="room"):
    bars: Sequence[Bar] = ()


class Stage(Enum):
    CHOOSING = auto()
    ASKING = auto()
    COUNTED = auto()
    ANSWERED = auto()


def task_text(position: Position, *, is_proved: bool) -> str:
    text = _("{colour} to play. What would you do?")
    if is_proved:
        text = _("{colour} to play and win. Only one turn does it.")
    return text.format(colour=colour_name(position.mover))


def _room_scene(
    board: Board, caption: str, text: str, rows: Sequence[Sequence[Choice]]
) -> RoomScene:
    return RoomScene(
        board,
        Status(
            board.position.mover,
            turn_text(board.position, colour_name(board.position.mover)),
            Remark(),
        ),
        rows,
        voice=Voice(Face(TEACHER), text),
        place=TEACHER,
        title=_("Ask the room"),
        caption=caption,
        pupil=Face(),
    )


class RoomQuestion(Activity[RoomScene]):
    """The projector's side. Its drawer keeps `votes` and `pupils` up to date."""

    def __init__(self, riddles: Riddles) -> None:
        super().__init__()
        self.stage = Stage.CHOOSING
        self.votes: Sequence[Line] = ()
        self.pupils = 0
        self.riddle: Riddle | None = None
        self._riddles = riddles
        self._counted: Counter[Line] = Counter()
        self._orders: dict[Line, Line] = {}  # for each vote, an order in which it can be played
        self._playback = Playback(Position())

    def close(self, now: float) -> None:
        self._riddles.close()

    def _poll(self) -> None:
        self._playback.poll(self.now)
        if self.stage is Stage.CHOOSING:
            self._riddles.poll()
            if self.riddle != (riddle := self._riddles.current):
                self.riddle = riddle
                self.go("jump")

    def _go_on(self, stage: Stage) -> None:
        self.stage = stage
        if stage is Stage.COUNTED:
            self._counted = Counter(map(as_vote, self.votes))
            turns = (*self.votes, self.riddle.answer if self.riddle else ())
            self._orders = {as_vote(turn): turn for turn in turns}
        elif stage is Stage.ANSWERED and self.riddle:
            self._playback = Playback(self.riddle.position)
            self._playback.play_on(self.riddle.answer, self.now + PAUSE_SECONDS / 2)
            self.emit(Signal.CORRECT)
        elif stage is Stage.CHOOSING:
            self.go("jump")

    def _step(self, label: str, stage: Stage) -> list[Choice]:
        go_on = partial(self._go_on, stage) if self.riddle else None
        return [self.way("back", _("Back")), self.offer("next", label, go_on, Tone.PRIMARY)]

    def _scene(self) -> RoomScene:
        riddle, caption = self.riddle, self._riddles.caption()
        board = Board(riddle.position, Marks(last=riddle.last)) if riddle else Board(Position())
        if self.stage is Stage.CHOOSING or not riddle:
            rows = [*self._riddles.choices(self), self._step(_("Ask"), Stage.ASKING)]
            text = _("The phones do not have this one yet.") if riddle else _("Let us see…")
            return _room_scene(board, caption, text, rows)
        if self.stage is Stage.ASKING:
            caption = _("{count} of {total} have answered").format(
                count=len(self.votes), total=max(self.pupils, len(self.votes))
            )
            text = task_text(riddle.position, is_proved=riddle.is_proved)
            return _room_scene(
                board, caption, text, [self._step(_("Show the votes"), Stage.COUNTED)]
            )
        if self.stage is Stage.COUNTED:
            return self._votes_scene(riddle, caption)
        return self._answer_scene(riddle, caption)

    def _votes_scene(self, riddle: Riddle, caption: str) -> RoomScene:
        common = tuple(TurnMark(turn, str(count)) for turn, count in self._counted.most_common(3))
        marks = Marks(last=riddle.last, candidates=common)
        board = Board(riddle.position, marks, shows_badges=False)
        text = _("This is what you chose.") if common else _("Nobody has answered.")
        rows = [self._step(_("Play the answer"), Stage.ANSWERED)]
        scene = _room_scene(board, caption, text, rows)
        scene.bars = self._bars(None)
        return scene

    def _answer_scene(self, riddle: Riddle, caption: str) -> RoomScene:
        playback = self._playback
        board = Board(playback.position, Marks(last=playback.shown), shows_badges=False)
        text = _("{turn} wins!") if riddle.is_proved else _("The computer would play {turn}.")
        text = text.format(turn=turn_name(riddle.answer))
        scene = _room_scene(board, caption, text, [self._step(_("Another"), Stage.CHOOSING)])
        scene.voice = Voice(Face(TEACHER), text, Mood.GLOATING)
        scene.is_moving = playback.is_playing
        scene.status = Status(riddle.position.mover, _("The answer"), Remark())
        scene.bars = self._bars(as_vote(riddle.answer))
        return scene

    def _bars(self, answer: Line | None) -> list[Bar]:
        shown = dict(self._counted.most_common(_MOST_BARS))
        if answer:
            shown[answer] = self._counted[answer]
        bars = [
            Bar(turn_name(self._orders[turn]), count, turn == answer)
            for turn, count in shown.items()
        ]
        others = self._counted.total() - sum(shown.values())
        return [*bars, Bar(_("Other turns"), others)] if others else bars


class Ballot(Activity[RoomScene]):
    """A pupil's side: one turn, which can be changed until the votes are shown."""

    def __init__(self, position: Position, last: Line, *, is_proved: bool, turn: Line = ()) -> None:
        super().__init__()
        self._start = position
        self._last = last
        self._is_proved = is_proved
        self._turn = turn

    @property
    def vote(self) -> Line:
        """Empty until the turn is whole."""
        return () if after_line(self._start, self._turn).is_mid_turn else self._turn

    def _place(self, action: Action, *, is_typed: bool = False) -> None:
        if not self.vote:
            after_line(self._start, self._turn).play(action)
            self._turn += (action,)

    def _scene(self) -> RoomScene:
        position = after_line(self._start, self._turn)
        board = Board(position, Marks(last=self._turn or self._last), is_open=not self.vote)
        text = task_text(self._start, is_proved=self._is_proved)
        choices = []
        if self._turn:
            choices.append(self.offer("change", _("Change"), partial(setattr, self, "_turn", ())))
        elif position.may_pass:
            choices.append(self.offer("pass", _("Pass"), partial(self._place, PASS)))
        if not self.vote:
            return _room_scene(board, "", text, [choices])
        scene = _room_scene(board, "", _("Your answer is in. Nobody sees whose it is."), [choices])
        scene.status.headline = ""
        return scene


class Mirror(Activity[dict[str, Any]]):
    """A pupil's copy of the projector, which is only to be looked at."""

    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__()
        self._data = data

    def _place(self, action: Action, *, is_typed: bool = False) -> None:
        self.emit(Complaint(_("Just watch: your teacher places the stones.")))

    def _scene(self) -> dict[str, Any]:
        board = self._data["board"] | {"is_open": False, "asks_for_cell": False}
        return self._data | {
            "board": board,
            "caption": _("Watch with your teacher"),
            "rows": [],
            "links": [],
        }


def as_vote(turn: Line) -> Line:
    """Two stones are one answer, in either order."""
    return tuple(sorted(turn))
