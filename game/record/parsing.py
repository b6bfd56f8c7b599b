"""Turns text into a record, checking every move of every variation against the rules."""

import re
from dataclasses import dataclass

from game.record import patterns
from game.record.clean_form import clean_tokens
from game.record.decoding import decode
from game.record.model import (
    MAX_BYTES,
    MAX_DEPTH,
    MAX_TYPED_BYTES,
    Record,
    RecordError,
    distinct_lines,
)
from game.record.tags import collect_tags, take_result, take_start, unused_tag_warnings
from game.record.tokens import Token, comment_warning, tokenise
from game.rules import Game, IllegalActionError, parse_action
from game.rules.history import Line
from game.words.cleaning import printable
from game.words.i18n import _
from game.words.phrases import refusal_text

_MOST_WARNINGS = 10
_SGF = r"\s*\(\s*;\s*[A-Z]{1,2}\["  # as Go programs write


@dataclass
class _Branch:
    game: Game
    turn_start: Game  # the game before its latest turn, which a variation replaces
    opened_on: int = 0
    parent_end: Game | None = None  # until its first move, a variation may go on from here instead
    numbered: tuple[int, int] = (0, 0)  # the latest turn number, and its line


def parse(data: bytes | str) -> Record:
    warnings: list[str] = []
    tokens = _tokens(data, warnings)
    tags = collect_tags(tokens)
    start = Game.from_start(take_start(tags, tokens))
    _check_one_game(tokens)
    warnings += _check_free_text(tokens)
    game, lines, comments = _replay(tokens, start)
    game = take_result(tags, game)
    warnings += unused_tag_warnings(tags)
    return Record(
        game,
        {token.name: token.text for token in tags.values()},
        distinct_lines(lines, game.actions),
        {line: " ".join(texts) for line, texts in comments.items()},
        tuple(warnings[:_MOST_WARNINGS]),
    )


def _tokens(data: bytes | str, warnings: list[str]) -> list[Token]:
    size = len(data.encode(errors="replace") if isinstance(data, str) else data)
    _check_size(size, MAX_BYTES)
    text = decode(data, warnings)
    if tokens := clean_tokens(text):
        return tokens
    _check_size(size, MAX_TYPED_BYTES)
    if re.match(_SGF, text):
        raise RecordError(_("This is an SGF file of another game, not a Mycelium record."))
    return tokenise(text, warnings)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        reason = _("The record is larger than the limit of {number} MB.")
        raise RecordError(reason.format(number=limit >> 20))


def _check_one_game(tokens: list[Token]) -> None:
    """After a closing result no move may follow, and after a second heading only a later turn."""
    names = {"game"}
    has_moves = False
    divider: Token | None = None
    for token in tokens:
        if token.kind == "tag":
            if has_moves and token.name.lower() in names:
                divider = divider or token
            names.add(token.name.lower())
        elif token.kind == "result" and has_moves:
            divider = token
        elif token.kind in ("move", "number"):
            goes_on = token.kind == "number" and _number_of(token) > 1
            if divider and not (goes_on and divider.kind == "tag"):
                raise RecordError(_("A second game begins. A file holds one game."), token.line)
            divider = None
            has_moves = True


def _check_free_text(tokens: list[Token]) -> list[str]:
    """Text outside braces might be a mistyped move, unless a turn's number comes after it."""
    warnings = []
    following = ""  # the kind of the next move or number
    has_moves = any(token.kind == "move" for token in tokens)
    for token in reversed(tokens):
        if token.kind in ("move", "number"):
            following = token.kind
        elif token.kind == "prose":
            if following == "move" or not has_moves:
                words = printable(token.text[:20])
                raise RecordError(f"{words}: {_('That is not a move.')}", token.line)
            warnings.append(comment_warning(token.text, token.line))
        elif token.kind == "title" and following != "number" and patterns.MOVE.search(token.text):
            warnings.append(comment_warning(token.text, token.line))
    return warnings[::-1]


def _replay(tokens: list[Token], start: Game) -> tuple[Game, set[Line], dict[Line, list[str]]]:
    """The main game, the lines of its variations, and the comments after each line."""
    stack = [_Branch(start, start)]
    lines: set[Line] = set()
    comments: dict[Line, list[str]] = {}
    for token in tokens:
        branch = stack[-1]
        if token.kind in ("move", "word"):
            _play(branch, token)
        elif token.kind == "number":
            _check_number(branch, token)
        elif token.kind in ("comment", "title", "prose") and token.text:
            comments.setdefault(branch.game.actions, []).append(token.text)
        elif token.kind == "result" and len(stack) > 1:
            raise RecordError(f"{token.text}: {_('That is not a move.')}", token.line)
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
    return stack[0].game, lines, comments


def _number_of(token: Token) -> int:
    return int(token.text.rstrip(".):"))


def _check_number(branch: _Branch, token: Token) -> None:
    number = _number_of(token)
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
    game = branch.game
    name = token.text[:20]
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
