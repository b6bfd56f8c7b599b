"""Moving through a record's lines and editing them. It knows nothing of the engine."""

from collections.abc import Callable
from dataclasses import replace

from game.record import Record
from game.record.context import GameContext, Site, context_of, with_context
from game.record.model import distinct_lines
from game.rules.cells import Action
from game.rules.history import Line
from game.study.sketch import joined_comment, split_comment
from game.study.tree import Tree, TreeRow, begins_with
from game.study.undo import UndoStack

_COPIED_TAGS = ("black", "white", "blacklevel", "whitelevel", "date")


def is_analysis(record: Record) -> bool:
    """Its main line may be edited, as that of a game that was played may not."""
    return context_of(record).site is Site.ANALYSIS


def as_analysis(record: Record) -> Record:
    """A copy with the same lines and names, and nothing about how the game was played."""
    if is_analysis(record):
        return record
    tags = {name: value for name, value in record.tags.items() if name.lower() in _COPIED_TAGS}
    copy = replace(record, game=record.game.along(record.game.actions), tags=tags)
    return with_context(copy, GameContext(site=Site.ANALYSIS))


class Lines:
    """`save` is given each new record, and the one that it replaces."""

    def __init__(self, record: Record, save: Callable[[Record, Record], None]) -> None:
        self._save = save
        self.record: Record
        self._tree: Tree
        self._rows: tuple[TreeRow, ...] | None = None
        self.is_analysis = is_analysis(record)
        self.cursor = record.game.along(record.game.actions)
        self.edits = UndoStack(self._state, self._restore)
        self._take(record)

    @property
    def rows(self) -> tuple[TreeRow, ...]:
        if self._rows is None:
            self._rows = self._tree.rows(self.cursor.actions)
        return self._rows

    @property
    def is_on_main_line(self) -> bool:
        return begins_with(self.record.game.actions, self.cursor.actions)

    @property
    def is_at_end(self) -> bool:
        return self.cursor.actions == self.record.game.actions

    @property
    def turns_shown(self) -> int:
        """How many of the main line's turns the cursor has passed."""
        line, main = self.cursor.actions, self.record.game.actions
        return sum(line[: turn.end] == main[: turn.end] for turn in self.turns)

    @property
    def comment(self) -> str:
        return self._notes[0]

    @property
    def sketch(self) -> tuple[Line, ...]:
        return self._notes[1]

    @property
    def _notes(self) -> tuple[str, tuple[Line, ...]]:
        return split_comment(self.record.comments.get(self.cursor.actions, ""), self.cursor.side)

    def go_to(self, line: Line) -> None:
        self.cursor = self.cursor.along(line)
        self._rows = None

    def go_to_turn(self, count: int) -> None:
        """To after this many turns of the main line."""
        count = max(0, min(len(self.turns), count))
        self.go_to(self.record.game.actions[: self.turns[count - 1].end if count else 0])

    def step(self, direction: int) -> None:
        """Back or forward a turn, staying in the variation if the cursor is in one."""
        line = self.cursor.actions
        if direction < 0:
            self.go_to(line[: self.cursor.turns()[-1].start] if line else ())
        elif branch := self._tree.onward(line, self.cursor.position):
            self.go_to(branch.line)

    def play(self, action: Action) -> None:
        """A turn is kept once it is whole. Raises `IllegalActionError`."""
        game = self.cursor.play(action)
        line, turn = game.actions, game.turns()[-1]
        other_order = line[: turn.start] + turn.actions[::-1]
        if line not in self._tree and other_order in self._tree:
            line = other_order
        self.go_to(line)
        if not game.position.is_mid_turn:
            self.add(line, cursor=line[: turn.start])

    def add(self, line: Line, cursor: Line) -> None:
        """The commonest change, so it does not sort the lines again. An undo goes to `cursor`."""
        if line in self._tree:
            return
        old = self.record
        self.edits.note((old, cursor))
        if self.is_analysis and begins_with(line, old.game.actions):
            self._store(self._with_lines(line, set(old.variations)))
            return
        outgrown = {line[:count] for count in range(len(line))}
        self.record = replace(old, variations=old.variations - outgrown | {line})
        self._tree.add(line)
        self._rows = None
        self._save(self.record, old)

    @property
    def can_delete(self) -> bool:
        return not self.is_on_main_line or (self.is_analysis and bool(self.cursor.actions))

    def delete(self) -> None:
        """The cursor's variation from its last fork, or the main line from the cursor's turn."""
        parent, doomed = self._last_fork()
        record = self.record
        lines = set(record.variations).difference(self._tree.lines_through(doomed))
        comments = {k: v for k, v in record.comments.items() if not begins_with(k, doomed)}
        main = record.game.actions
        if begins_with(main, doomed):
            main = max((line for line in lines if begins_with(line, parent)), default=parent)
        self._change(replace(self._with_lines(main, lines | {parent}), comments=comments))
        self.go_to(parent)

    def promoted(self) -> Record:
        """As an analysis whose main line runs through the cursor. The old one is a variation."""
        line = self.cursor.actions
        main = max(self._tree.lines_through(line), key=len, default=line)
        lines = {*self.record.variations, self.record.game.actions}
        return as_analysis(self._with_lines(main, lines))

    def promote(self) -> None:
        """For an analysis."""
        self._change(self.promoted())

    def set_comment(self, text: str) -> None:
        self._set_notes(text, self.sketch)

    def toggle_shape(self, cells: Line) -> None:
        others = tuple(shape for shape in self.sketch if shape != cells)
        self._set_notes(self.comment, others if cells in self.sketch else (*others, cells))

    def _set_notes(self, words: str, shapes: tuple[Line, ...]) -> None:
        comments = {**self.record.comments, self.cursor.actions: joined_comment(words, shapes)}
        self._change(replace(self.record, comments={k: v for k, v in comments.items() if v}))

    def _last_fork(self) -> tuple[Line, Line]:
        """The line up to the turn that `delete` starts at, and up to the end of that turn."""
        line, main = self.cursor.actions, self.record.game.actions
        for turn in reversed(self.cursor.turns()):
            parent, branch = line[: turn.start], line[: turn.end]
            siblings = (b for b in self._tree.branches(parent, turn.before) if b.line != branch)
            if begins_with(main, parent) or branch not in self._tree or any(siblings):
                break
        return parent, branch

    def _with_lines(self, main: Line, lines: set[Line]) -> Record:
        game = self.record.game
        game = game if main == game.actions else game.along(main)
        return replace(self.record, game=game, variations=distinct_lines(lines, main))

    def _change(self, record: Record) -> None:
        if record != self.record:
            self.edits.note(self._state())
            self._store(record)

    def _state(self) -> tuple[Record, Line]:
        return self.record, self.cursor.actions

    def _restore(self, state: tuple[Record, Line]) -> None:
        record, cursor = state
        self._store(record)
        self.go_to(cursor)

    def _store(self, record: Record) -> None:
        old = self.record
        self._take(record)
        self._save(record, old)

    def _take(self, record: Record) -> None:
        game = record.game
        self.record = record
        self.turns = game.turns()
        self.commented = frozenset(record.comments)
        self._tree = Tree(game.start.position, game.actions, (*record.variations, *record.comments))
        self._rows = None
