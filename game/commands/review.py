"""`review`: grade every turn of a record."""

import argparse
import json
import sys
from typing import TYPE_CHECKING, Any

from game.ai.budget import Budget
from game.coach.explanations import grade_name, praise_text
from game.coach.findings import Grade, TurnReview
from game.coach.reasons import better_text, reason_text
from game.coach.report import Report, report_of
from game.commands.arguments import add_command, load_record, seconds
from game.rules import Colour, Game
from game.rules.cells import action_names, cells_in
from game.rules.history import after_line
from game.words.i18n import _
from game.words.phrases import actions_text, colour_name

if TYPE_CHECKING:
    from game.coach.looks import Looks
    from game.commands.arguments import Commands


def register(commands: "Commands") -> None:
    parser = add_command(commands, "review", run, "grade every turn of a record")
    parser.add_argument("file", metavar="FILE", help="a .myc record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--seconds", type=seconds, metavar="S", help="thinking time for each turn")


def run(args: argparse.Namespace) -> None:
    from game.ai.brain import Brain
    from game.coach.looks import THOROUGH, Looks

    game = load_record(args.file).game
    # A turn takes two looks, or so.
    budget = THOROUGH if args.seconds is None else Budget(seconds=args.seconds / 2)
    looks = Looks(Brain().network, budget)
    report = _report(looks, game)
    if args.json:
        print(json.dumps(_document(looks, report)))
        return
    for review in report.reviews.values():
        print(_line(review))
    for colour in Colour:
        if report.turns_of(colour):
            print(_summary(report, colour))


def _report(looks: "Looks", game: Game) -> Report:
    from game.coach.turn_losses import judge_turn, with_cost

    judgements = []
    for turn in game.turns():
        judgement = judge_turn(looks, turn.before, turn.actions)
        is_good = judgement.grade is Grade.GOOD
        judgements.append(judgement if is_good else with_cost(looks, judgement))
        _show_progress(len(judgements), len(game.turns()))
    return report_of(judgements)


def _show_progress(count: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"{count}/{total}".ljust(7), end="\r", file=sys.stderr)


def _document(looks: "Looks", report: Report) -> dict[str, Any]:
    return {
        "turns": [_entry(looks, review) for review in report.reviews.values()],
        "accuracy": {colour.value: round(report.accuracy(colour), 1) for colour in Colour},
        "moments": sorted(review.turn for colour in Colour for review in report.moments(colour)),
    }


def _entry(looks: "Looks", review: TurnReview) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "turn": review.turn,
        "player": review.player.value,
        "played": action_names(review.played),
        "best": action_names(review.better),
        "win_before": review.win_before,
        "win_after": review.win_after,
        "cells_lost": review.cells_lost,
        "grade": review.grade.value,
        "throws_win": review.throws_win,
    }
    if cost := review.cost:
        turns = {"played": cost.played, "best": cost.better}
        entry |= {
            "reason": _reason(review),
            "at_fault": action_names(cost.at_fault),
            "reply": action_names(cost.reply),
            "line": action_names(cost.line),
            "endings": {
                key: action_names(turn + looks.ending(after_line(cost.position, turn)))
                for key, turn in turns.items()
            },
            "ground": action_names(cells_in(cost.ground)),
        }
    return entry


def _reason(review: TurnReview) -> str:
    if not (cost := review.cost):
        return praise_text(review)
    return f"{reason_text(review)} {better_text(cost)}"


def _line(review: TurnReview) -> str:
    turn = f"{review.turn:>2}. {colour_name(review.player):<6} {actions_text(review.played):<8}"
    return f"{turn} {grade_name(review.grade)}. {_reason(review)}".rstrip()


def _summary(report: Report, colour: Colour) -> str:
    best = report.best_turn(colour)
    return _("{colour}: accuracy {accuracy}. Best turn: {best}. To look at: {moments}.").format(
        colour=colour_name(colour),
        accuracy=f"{report.accuracy(colour):.0f}%",
        best=best.turn if best else "–",
        moments=", ".join(str(review.turn) for review in report.moments(colour)) or "–",
    )
