"""Reads a record, checking every move of every variation against the rules."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from game.record.disk import read_bytes
from game.record.model import FORMATS, MAX_BYTES, MAX_DEPTH, Record, RecordError, distinct_lines
from game.record.start_tags import SET_UP_TAGS, read_komi, read_set_up
from game.record.tokens import Token, decode, tokenise
from game.rules import Colour, Ending, Game, IllegalActionError, parse_action
from game.rules.cells import DEFAULT_SIDE, SIDES
from game.rules.history import Line
from game.rules.start import ImpossibleStartError, Start
from game.words.cleaning import clean_text
from game.words.i18n import _
from game.words.phrases import impossible_start_text, refusal_text

_ENDINGS = {"r": Ending.RESIGN, "t": Ending.TIME, "f": Ending.FORFEIT}


@dataclass
class _Branch:
    game: Game
    turn_start: Game  # the game before its latest turn, which a variation replaces
    opened_on: int = 0
    parent_end: Game | None = None  # until its first move, a variation may go on from here instead
    numbered: tuple[int, int] = (0, 0)  # the latest turn number, and its line


def read_record(path: Path) -> Record:
    return parse_record(read_record_bytes(path))


def read_record_bytes(path: Path) -> bytes:
    try:
        return read_bytes(path, MAX_BYTES)
    except OSError as error:
        reason = _("The file cannot be read: {cause}.").format(cause=error.strerror)
        raise RecordError(reason) from error


def parse_record(data: bytes | str) -> Record:
    tokens = list(tokenise(decode(data)))
    tags = _collect_tags(tokens)
    start = Game.from_start(_take_start(tags))
    stack, lines, comments = [_Branch(start, start)], set[Line](), dict[Line, list[str]]()
    for token in tokens:
        branch = stack[-1]
        if token.kind == "word":
            _play(branch, token)
        elif token.kind == "number":
            _check_number(branch, token)
        elif token.kind == "comment" and token.text:
            comments.setdefault(branch.game.actions, []).append(token.text)
        elif token.kind == "open":
            if len(stack) > MAX_DEPTH:
                raise RecordError(_("Variations are nested more than 100 deep."), token.line)
            stack.append(_Branch(branch.turn_start, branch.turn_start, token.line, branch.game))
        elif token.kind == "close":
            if len(stack) == 1:
                raise RecordError(_("There is a ) with no ( before it."), token.line)
            lines.add(stack.pop().game.actions)
    if len(stack) > 1:
        raise RecordError(_("A variation starts with ( but has no closing )."), stack[-1].opened_on)
    game = _take_result(stack[0].game, tags)
    return Record(
        game,
        {token.name: token.text for token in tags.values()},
        distinct_lines(lines, game.actions),
        {line: " ".join(texts) for line, texts in comments.items()},
    )


def _collect_tags(tokens: list[Token]) -> dict[str, Token]:
    tags: dict[str, Token] = {}
    for token in tokens:
        if token.kind == "tag" and tags.setdefault(token.name.lower(), token).text != token.text:
            reason = _("The tag {name} has two values. A file holds one game.")
            raise RecordError(reason.format(name=token.name), token.line)
    return tags


def _take_start(tags: dict[str, Token]) -> Start:
    """In format 1 these tags once meant nothing, so one that cannot be read stays a tag."""
    declared = tags["format"].text.strip() if "format" in tags else ""
    start = Start(_take_side(tags))
    values = {name: token.text for name, token in tags.items()}
    if token := tags.get("komi"):
        try:
            start = replace(start, komi=read_komi(token.text))
            del tags["komi"]
        except ValueError as error:
            if declared == "2":
                raise RecordError(str(error), token.line) from error
    if token := tags.get("blackstones") or tags.get("whitestones"):
        try:
            start = replace(start, set_up=read_set_up(values, start.side))
            for name in SET_UP_TAGS:
                tags.pop(name.lower(), None)
        except ImpossibleStartError as error:
            if declared != "1":
                raise RecordError(impossible_start_text(error), token.line) from error
        except ValueError as error:
            if declared == "2":
                raise RecordError(str(error), token.line) from error
    return start


def _take_side(tags: dict[str, Token]) -> int:
    """Check and remove the tags that say what the record is."""
    checks = (
        ("game", ["mycelium"], _("This is a record of “{value}”, not of Mycelium.")),
        (
            "format",
            [str(number) for number in FORMATS],
            _("Format “{value}” needs a newer version of Mycelium."),
        ),
        ("size", [str(side) for side in SIDES], _("Size must be 3, 4, 5 or 6, not “{value}”.")),
    )
    side = DEFAULT_SIDE
    for name, allowed, reason in checks:
        if (token := tags.pop(name, None)) and (value := clean_text(token.text, 30)):
            if value.lower() not in allowed:
                raise RecordError(reason.format(value=value), token.line)
            if name == "size":
                side = int(value)
    return side


def _take_result(game: Game, tags: dict[str, Token]) -> Game:
    """End the game as its Result tag says. A tag that the moves do not bear out stays a tag."""
    text = (
        "".join(tags["result"].text.lower().split()).replace(",", ".") if "result" in tags else ""
    )
    if found := re.fullmatch(r"([bw])\+(r|resign|t|time|f|forfeit)", text):
        game = game.ended(Colour.BLACK if found[1] == "b" else Colour.WHITE, _ENDINGS[found[2][0]])
    elif text == "draw":
        game = game.ended(None, Ending.AGREEMENT)
    if game.result and (text == str(game.result).lower() or (found and not game.position.is_over)):
        del tags["result"]
    return game


def _check_number(branch: _Branch, token: Token) -> None:
    number = int(token.text.rstrip(".):"))
    if branch.parent_end and number == branch.parent_end.position.turn != branch.game.position.turn:
        branch.game = branch.parent_end
    position = branch.game.position
    if position.is_mid_turn:
        reason = _("Turn {number} begins, but turn {turn} still needs its second stone.")
    elif number != position.turn:
        reason = _("This is numbered turn {number}, but by the moves it is turn {turn}.")
    else:
        branch.numbered = number, token.line
        return
    raise RecordError(reason.format(number=number, turn=position.turn), token.line)


def _play(branch: _Branch, token: Token) -> None:
    game, name = branch.game, token.text[:20]
    action = parse_action(token.text, game.side)
    if action is None:
        is_cell = re.fullmatch(r"(?i)[a-z][0-9]+", token.text)
        reason = _("That cell is not on this board.") if is_cell else _("That is not a move.")
        raise RecordError(f"{name}: {reason}", token.line)
    try:
        branch.game = game.play(action)
    except IllegalActionError as error:
        raise RecordError(f"{name}: {refusal_text(error.refusal)}", token.line) from error
    number, line = branch.numbered
    if line == token.line and number != game.position.turn:
        reason = _("Turn {number} is already complete.").format(number=number)
        raise RecordError(f"{name}: {reason}", token.line)
    branch.parent_end = None
    if not game.position.is_mid_turn:
        branch.turn_start = game
