"""A match on this machine: people on the couch, the computer, or both."""

from enum import Enum, auto
from pathlib import Path

from game.ai.process.jobs import ChooseAction
from game.ai.process.question import Question
from game.ai.process.tickets import Engine
from game.levels import ACCEPTS_DRAW_BELOW, thinking_seconds
from game.play.match import Match, Notice, Offer, OfferKind, Rewound
from game.record import Record
from game.record.context import GameContext, Help, context_of, with_context, with_help
from game.record.even import even_of, rematch_start, with_even
from game.record.players import new_record
from game.rules import Colour, Ending, Game
from game.rules.cells import Action
from game.rules.clock import Clock
from game.storage.games import Shelf
from game.words.i18n import _

_PACE = 0.45  # seconds between the computer's stones, so that a person can follow them
_CLOCK_SAVE_SECONDS = 3.0
_LONG_GAP_SECONDS = 3.0  # between polls: the machine slept or froze, which costs nobody their time


class Hold(Enum):
    """A reason for the clock and the computer to wait."""

    MENU = auto()
    COACH = auto()
    ENGINE = auto()  # it keeps failing


class LocalMatch(Match):
    """It is its own referee: it runs the clock, moves for the computer, and can undo."""

    def __init__(self, record: Record, store: Shelf, path: Path, worker: Engine) -> None:
        self._search: Question[tuple[Action, float]] = Question(worker)
        self.pace = _PACE
        super().__init__(record, store, path)
        if len(self.seats) < 2:
            worker.start()

    def _load(self, record: Record, path: Path) -> None:
        super()._load(record, path)
        self.holds: set[Hold] = set()
        self._has_begun = False
        self._undone: list[tuple[Game, Clock | None]] = []
        self._clocks = {len(self.game.actions): self.clock}  # as they stood after each action
        self.computer_win = 0.5
        self._changed_at = self._saved_at = 0.0
        self._seen_at: float | None = None

    @property
    def seats(self) -> tuple[Colour, ...]:
        return tuple(colour for colour in Colour if not self.players[colour].level)

    @property
    def is_paused(self) -> bool:
        return bool(self.holds)

    @property
    def is_thinking(self) -> bool:
        return not (self.game.result or self.is_my_turn or self.is_paused)

    @property
    def can_undo(self) -> bool:
        return super().can_undo or self._ended_early

    @property
    def undo_is_help(self) -> bool:
        """Lifting the first stone of one's own turn is not: nothing has been learnt from it."""
        is_slip = self.is_my_turn and self.game.position.is_mid_turn
        return len(self.seats) == 1 and not is_slip

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def _ended_early(self) -> bool:
        return bool(self.seats and self.game.result and not self.game.position.is_over)

    def play(self, action: Action, now: float) -> None:
        self._check_flag(now)
        game = self.game.play(action)
        self._undone.clear()
        self.holds.discard(Hold.COACH)
        self._advance(game, now)

    def hold(self, reason: Hold, now: float, *, held: bool) -> None:
        if held != (reason in self.holds):
            self._check_flag(now)
            self.holds ^= {reason}
            self._run_clock(self.clock, now)

    def resign(self, now: float) -> None:
        mover = self.game.position.mover
        loser = mover if mover in self.seats else mover.other
        self._change(self.game.ended(loser.other, Ending.RESIGN), self.clock, now)

    def propose(self, kind: OfferKind, now: float) -> None:
        if kind is OfferKind.TAKEBACK:
            self._undo(now)
        elif kind is OfferKind.REMATCH:
            self._rematch(now)
        elif len(self.seats) == 2:
            self.offer = Offer(kind, self.game.position.mover)
        elif self.computer_win < ACCEPTS_DRAW_BELOW:
            self._change(self.game.ended(None, Ending.AGREEMENT), self.clock, now)
        else:
            self._events.append(Notice(_("The computer declines the draw, and plays on.")))

    def answer(self, now: float, *, accept: bool) -> None:
        if self.offer and accept:
            self._change(self.game.ended(None, Ending.AGREEMENT), self.clock, now)
        self.offer = None

    def redo(self, now: float) -> None:
        if self._undone:
            self._change(*self._undone.pop(), now)

    def note_help(self, kind: Help, now: float) -> None:
        if kind not in self.context.help:
            self.record = with_help(self.record, kind)
            self.context = context_of(self.record)
            self._save(now)

    def close(self, now: float) -> None:
        self._check_flag(now)
        self._search.drop()
        super().close(now)

    def _undo(self, now: float) -> None:
        if self.can_undo:
            if self.undo_is_help:
                self.note_help(Help.UNDO, now)
            self.computer_win = 0.5
            self._undone.append((self.game, self.clock and self.clock.stopped(now)))
            count = (
                len(self.game.actions) if self._ended_early else self.game.last_decision(self.seats)
            )
            game = self.game.up_to(count or 0)
            self._change(game, self._clocks.get(len(game.actions), self.clock), now)

    def _rematch(self, now: float) -> None:
        self._search.drop()
        swapped = {colour: self.players[colour.other] for colour in Colour}
        control = self.clock.control if self.clock else None
        series = self.series.for_rematch(self.game)
        record = new_record(Game.from_start(rematch_start(self.record)), swapped, control, series)
        record = with_even(record, even_of(self.record))
        self._load(
            with_context(record, GameContext(ladder=self.context.ladder)), self._store.new_path()
        )
        self._events.append(Rewound())

    def _advance(self, game: Game, now: float) -> None:
        """Take one action's result, and the passes that it forces."""
        clock = self.clock and self.clock.after_action(self.game.position.mover, game, now)
        game = game.with_forced_passes()
        self._clocks[len(game.actions)] = clock and clock.stopped(now)
        self._change(game, clock, now)

    def _change(self, game: Game, clock: Clock | None, now: float) -> None:
        self._search.drop()
        self._show(game)
        self._run_clock(clock, now)
        self.offer, self._changed_at = None, now
        self._save(now)

    def _run_clock(self, clock: Clock | None, now: float) -> None:
        if clock:
            self.clock = clock.stopped(now) if self.is_paused else clock.following(self.game, now)

    def _save(self, now: float) -> None:
        self._saved_at = now
        super()._save(now)

    def _check_flag(self, now: float) -> None:
        if self.clock and self._seen_at is not None and now - self._seen_at > _LONG_GAP_SECONDS:
            self._run_clock(self.clock.stopped(self._seen_at), now)
        self._seen_at = now
        if self.clock and (loser := self.clock.flagged(now)):
            self._change(self.game.ended(loser.other, Ending.TIME), self.clock, now)

    def _update(self, now: float) -> None:
        if not self._has_begun:
            self._has_begun = True
            self._change(self.game.with_forced_passes(), self.clock, now)
        self._check_flag(now)
        if self.clock and self.clock.running and now - self._saved_at > _CLOCK_SAVE_SECONDS:
            self._save(now)
        if self.is_thinking:
            self._think(now)

    def _think(self, now: float) -> None:
        position = self.game.position
        seconds = thinking_seconds(self.clock, position.mover, now)
        is_hurried = seconds is not None and seconds < 1
        if not self._search.is_asked:
            level = self.players[position.mover].level
            self._search.ask(ChooseAction(position, level, seconds))
        elif self._search.has_failed:
            self._search.drop()
            self.hold(Hold.ENGINE, now, held=True)
        elif (choice := self._search.answer) and (
            is_hurried or now - self._changed_at >= self.pace
        ):
            action, self.computer_win = choice
            self._undone.clear()
            self._advance(self.game.play(action), now)
