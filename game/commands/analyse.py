"""`analyse`: the outlook and the best turns at the end of a record."""

import argparse
import json
from typing import TYPE_CHECKING, Any

from game.ai.budget import Budget
from game.coach.explanations import margin_text, turn_name
from game.coach.findings import Analysis, Candidate
from game.coach.outlook import outlook_text
from game.commands.arguments import add_command, load_record, seconds, warn
from game.rules import Position
from game.rules.cells import action_names
from game.words.i18n import _
from game.words.phrases import actions_text, colour_name, number_text, result_text

if TYPE_CHECKING:
    from game.commands.arguments import Commands

_SECONDS = 2.0


def register(commands: "Commands") -> None:
    parser = add_command(commands, "analyse", run, "show the outlook and the best turns")
    parser.add_argument("file", metavar="FILE", help="a .myc record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--seconds", type=seconds, default=_SECONDS, metavar="S", help="thinking time (2)"
    )


def run(args: argparse.Namespace) -> None:
    from game.ai.brain import Brain
    from game.coach.analysis import analyse

    game = load_record(args.file).game
    position = game.position
    if game.result and not position.is_over:
        sentence = _("{result}. This is how the board stood then.")
        warn(sentence.format(result=result_text(game.result)))
    analysis = analyse(Brain(), position, Budget(seconds=args.seconds))
    if args.json:
        print(json.dumps(_document(analysis)))
    else:
        print(*_lines(position, analysis), sep="\n")


def _document(analysis: Analysis) -> dict[str, Any]:
    outlook = analysis.outlook
    return {
        "outlook": {"black": round(outlook.black, 1), "white": round(outlook.white, 1)},
        "turns": [_entry(turn) for turn in analysis.turns],
    }


def _entry(turn: Candidate) -> dict[str, Any]:
    return {
        "turn": action_names(turn.actions),
        "line": action_names(turn.line),
        "win": turn.win,
        "margin": turn.lead,
    }


def _lines(position: Position, analysis: Analysis) -> list[str]:
    black, white = map(number_text, analysis.outlook.shown)
    sentence = (
        _("{words}: Black {black}, White {white}.")
        if analysis.outlook.is_final
        else _("{words}: expect about Black {black}, White {white}.")
    )
    lines = [sentence.format(words=outlook_text(analysis.outlook), black=black, white=white)]
    if analysis.turns:
        heading = _("Best turns for {colour}, with the margin in cells and the line:")
        lines.append(heading.format(colour=colour_name(position.mover)))
    for turn in analysis.turns:
        margin = margin_text(turn.lead)
        lines.append(f"{turn_name(turn.actions):<10}{margin:>6}  {actions_text(turn.line)}")
    return lines
