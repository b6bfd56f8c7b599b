"""The Go Text Protocol, version 2, with one action to each `play` or `genmove`."""

import re
from collections.abc import Callable, Iterable

from game import __version__
from game.rules import Colour, Game, IllegalActionError, Position, action_name, parse_action
from game.rules.cells import SIDES, Action, action_names
from game.rules.diagram import draw_diagram
from game.rules.start import Start, parse_komi

_COLOURS = {name: c for c in Colour for name in (c.value, c.value[0])}


class _RefusedError(Exception):
    pass


class TextEngine:
    """`choose` picks the actions, and `reset` is told of each new board."""

    def __init__(self, choose: Callable[[Position], Action], reset: Callable[[int], None]) -> None:
        self._choose, self._reset = choose, reset
        self._game = Game.from_actions()
        self._has_quit = False
        self._commands: dict[str, tuple[int, Callable[..., str | None]]] = {
            "protocol_version": (0, lambda: "2"),
            "name": (0, lambda: "Mycelium"),
            "version": (0, lambda: __version__),
            "known_command": (1, lambda name: str(name in self._commands).lower()),
            "list_commands": (0, lambda: "\n".join(self._commands)),
            "quit": (0, self._quit),
            "boardsize": (1, self._boardsize),
            "clear_board": (0, lambda: self._boardsize(str(self._game.side))),
            "komi": (1, self._komi),
            "play": (2, self._play),
            "genmove": (1, self._genmove),
            "undo": (0, self._undo),
            "showboard": (0, lambda: "\n" + draw_diagram(self._game.position)),
            "all_legal_moves": (
                0,
                lambda: " ".join(action_names(self._game.position.legal_actions)),
            ),
            "final_score": (0, self._final_score),
        }

    def converse(self, lines: Iterable[str]) -> None:
        for line in lines:
            print(self.answer(line), end="", flush=True)
            if self._has_quit:
                break

    def answer(self, line: str) -> str:
        """The whole reply to one line; empty for a blank line or a comment."""
        words = re.sub(r"[\x00-\x08\x0b-\x1f\x7f\ufeff]|#.*", "", line).lower().split()
        if not words:
            return ""
        number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
        name, *arguments = words or [""]
        try:
            if name not in self._commands:
                raise _RefusedError("unknown command")
            count, command = self._commands[name]
            if len(arguments) != count:
                raise _RefusedError(f"syntax error: {name} takes {count} arguments")
            return f"={number} {command(*arguments) or ''}\n\n"
        except _RefusedError as error:
            return f"?{number} {error}\n\n"

    def _quit(self) -> None:
        self._has_quit = True

    def _boardsize(self, side: str) -> None:
        if side not in map(str, SIDES):
            raise _RefusedError("unacceptable size")
        self._game = Game.from_start(Start(int(side), self._game.start.komi))
        self._reset(int(side))

    def _komi(self, text: str) -> None:
        """It may come in the middle of a game, and lasts until it is set again."""
        try:
            komi = parse_komi(text)
        except ValueError as error:
            raise _RefusedError(f"syntax error: {error}") from error
        self._game = Game.from_start(Start(self._game.side, komi), self._game.actions)

    def _check_mover(self, colour: str) -> None:
        if colour not in _COLOURS:
            raise _RefusedError("syntax error: the colour is black or white")
        if self._game.result:
            raise _RefusedError("illegal move: game-over")
        if _COLOURS[colour] is not self._game.position.mover:
            raise _RefusedError(f"illegal move: {self._game.position.mover.value} is to move")

    def _play(self, colour: str, name: str) -> None:
        self._check_mover(colour)
        action = parse_action(name, self._game.side)
        if action is None:
            raise _RefusedError("illegal move: off-board")
        try:
            self._game = self._game.play(action)
        except IllegalActionError as error:
            raise _RefusedError(f"illegal move: {error.refusal.why.value}") from error

    def _genmove(self, colour: str) -> str:
        self._check_mover(colour)
        action = self._choose(self._game.position)
        self._game = self._game.play(action)
        return action_name(action)

    def _undo(self) -> None:
        if not self._game.actions:
            raise _RefusedError("cannot undo")
        self._game = self._game.up_to(-1)

    def _final_score(self) -> str:
        lead = self._game.position.lead(Colour.BLACK)
        return f"{'B' if lead > 0 else 'W'}+{abs(lead):g}" if lead else "0"
