"""`text`: a whole game in the terminal, in sentences."""

import argparse
import sys
import threading
import time
from typing import TYPE_CHECKING

from game.ai.process.worker import Worker
from game.commands.arguments import (
    CommandError,
    add_command,
    add_players,
    add_start,
    chosen_players,
    chosen_start,
    require,
    warn,
)
from game.play.local import LocalMatch
from game.play.match import Acted, Ended, Event, Notice, OfferKind, Rewound
from game.play.runner import MatchRunner
from game.present.scoreline import Measure, scoreline_of
from game.record.players import new_record
from game.rules import PASS, Game, IllegalActionError, action_name, parse_action
from game.rules.diagram import draw_diagram
from game.storage.document import peek
from game.storage.files import home_folder
from game.storage.games import GameStore
from game.storage.settings import SETTINGS_FILE, Settings
from game.words import narration
from game.words.cleaning import clean_text
from game.words.i18n import _
from game.words.phrases import (
    head_start_text,
    number_text,
    pass_text,
    refusal_text,
    result_text,
    turn_text,
    typed_action,
    typed_words,
    unknown_cell_text,
)

if TYPE_CHECKING:
    from game.commands.arguments import Commands


def register(commands: "Commands") -> None:
    parser = add_command(commands, "text", run, "play in the terminal, in plain sentences")
    add_players(parser)
    add_start(parser)


def run(args: argparse.Namespace) -> None:
    require("numpy")
    woken = threading.Event()
    store, worker = GameStore(home_folder(), warn), Worker(woken.set, warn)
    record = new_record(Game.from_start(chosen_start(args)), chosen_players(args))
    match = LocalMatch(record, store, store.new_path(), worker)
    match.pace = 0
    runner = MatchRunner(match, worker)
    wants_outlook = peek(home_folder() / SETTINGS_FILE, Settings()).outlook and len(match.seats) < 2
    told_at: Game | None = None
    is_asked = False  # for the outlook, which is then given even where it is off
    _say(_help_text())
    if args.komi:
        _say(f"{head_start_text(args.komi)}.")
    try:
        while True:
            runner.outlook_switch = wants_outlook or is_asked
            worker.poll(time.monotonic())
            has_news = _report(match, runner.poll(time.monotonic(), coach=False, outlook=False))
            if match.game.result:
                break
            if match.is_paused:
                raise CommandError(_("The game cannot go on without the computer player."))
            if not match.is_my_turn or runner.is_estimating:
                woken.wait(0 if has_news else 0.2)
                woken.clear()
                continue
            position = match.game.position
            if is_asked or not (match.game == told_at or position.is_setup or position.is_mid_turn):
                _say(*_scoreline_sentences(runner))
            if match.game != told_at and len(match.seats) == 1 and not position.is_mid_turn:
                _say(f"{_('Your turn')}.")
            told_at = match.game
            words = _read_line(match)
            if words is None:
                break
            is_asked = words == ["outlook"]
            if not is_asked:
                _act(match, words)
    finally:
        runner.close(time.monotonic())
        worker.close()
    if not store.flush():
        raise CommandError(store.unsaved_text())
    if match.path.exists():
        _say(_("The game is saved as {file}.").format(file=match.path))


def _say(*sentences: str) -> None:
    print(*sentences, sep="\n", flush=True)


def _help_text() -> str:
    return _(
        "Type a cell such as c3, or pass. You can also type: legal, last, look c3, areas, "
        "score, outlook, safe, stones, board, rules, undo, resign, help or quit."
    )


def _scoreline_sentences(runner: MatchRunner) -> list[str]:
    game = runner.match.game
    line = scoreline_of(game, runner.outlook, runner.match.names)
    if line.measure is Measure.SAFE:
        return [narration.safe_sentence(game.position)]
    if line.measure is Measure.COUNT:
        sentence = _("If it ended now: Black {black}, White {white}. {verdict}.")
    else:
        sentence = _(
            "Outlook, a guess at the final score: Black {black}, White {white}. {verdict}."
        )
    black, white = number_text(line.black), number_text(line.white)
    said = [sentence.format(black=black, white=white, verdict=line.verdict)]
    return [*said, f"{line.footnote}. {line.why}".strip()] if line.footnote else said


def _report(match: LocalMatch, events: list[Event]) -> bool:
    for event in events:
        match event:
            case Acted(colour, action, forced) if action == PASS:
                _say(pass_text(match.names[colour], forced=forced))
            case Acted(colour, action):
                _say(narration.placed_sentence(match.names[colour], action_name(action)))
            case Rewound():
                _say(_("Taken back."))
            case Notice(text):
                _say(text)
            case Ended(result):
                position = match.game.position
                _say(*narration.areas_sentences(position), narration.score_sentence(position))
                _say(f"{result_text(result, match.names)}.")
    return bool(events)


def _read_line(match: LocalMatch) -> list[str] | None:
    """Ask for a line, and give its words. None at the end of the input."""
    position = match.game.position
    _say(
        f"{turn_text(position, match.names[position.mover])}. {narration.legal_sentence(position)}"
    )
    line = sys.stdin.readline(1000)
    words = typed_words(clean_text(line, 1000))
    return None if not line or words in (["quit"], ["exit"]) else words


def _act(match: LocalMatch, words: list[str]) -> None:
    position = match.game.position
    if words[:1] == ["look"] and len(words) == 2:
        cell = parse_action(words[1], position.side)
        if cell is None or cell == PASS:
            _say(unknown_cell_text(words[1][:20]))
        else:
            _say(*narration.cell_sentences(position, cell))
    elif words == ["undo"]:
        if not match.can_undo:
            _say(_("There is nothing to take back."))
        match.propose(OfferKind.TAKEBACK, time.monotonic())
    elif words == ["resign"]:
        match.resign(time.monotonic())
    elif answer := _describe(match.game, " ".join(words)):
        _say(*answer)
    else:
        _play(match, words)


def _describe(game: Game, question: str) -> list[str] | None:
    position = game.position
    return {
        "help": [_help_text()],
        "rules": narration.rules_sentences(),
        "legal": [narration.legal_sentence(position)],
        "last": [narration.last_turn_sentence(game)],
        "areas": narration.areas_sentences(position),
        "score": [narration.score_sentence(position)],
        "safe": narration.safe_cells_sentences(position),
        "stones": narration.stones_sentences(position),
        "board": [draw_diagram(position)],
    }.get(question)


def _play(match: LocalMatch, words: list[str]) -> None:
    for word in words:
        action = typed_action(word, match.game.side)
        if action is None:
            return _say(unknown_cell_text(word[:20]))
        if not match.is_my_turn:
            return _say(f"{word}: {_('It is not your turn.')}")
        try:
            match.play(action, time.monotonic())
        except IllegalActionError as error:
            return _say(f"{word}: {refusal_text(error.refusal)}")
    return None
