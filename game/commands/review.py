"""`review`: grade every turn of a record."""

import argparse
import json
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from game.ai.budget import Budget
from game.coach.explanations import grade_name, reason_text, review_text
from game.coach.findings import Grade, TurnReview
from game.coach.report import Report, report_of
from game.commands.arguments import add_command, load_record, seconds
from game.rules import Colour, Game
from game.rules.cells import action_names, cells_in
from game.words.i18n import _
from game.words.phrases import actions_text, colour_name

if TYPE_CHECKING:
    from game.commands.arguments import Commands


def register(commands: "Commands") -> None:
    parser = add_command(commands, "review", run, "grade every turn of a record")
    parser.add_argument("file", metavar="FILE", help="a .myc record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--seconds", type=seconds, metavar="S", help="thinking time for each turn")


def run(args: argparse.Namespace) -> None:
    game = load_record(args.file).game
    budget = None if args.seconds is None else Budget(seconds=args.seconds)
    report = _report(game, budget)
    if args.json:
        print(json.dumps(_document(report)))
        return
    for review in report.reviews.values():
        print(_line(review))
    for colour in Colour:
        if report.turns_of(colour):
            print(_summary(report, colour))


def _report(game: Game, budget: Budget | None) -> Report:
    from game.ai.brain import Brain
    from game.coach.turn_losses import cost_of, judge_game

    brain, judgements = Brain(), []
    for judgement in judge_game(brain, game, budget):
        judgements.append(judgement)
        _show_progress(len(judgements), len(game.turns()))
    report = report_of(judgements)
    reviews = dict(report.reviews)
    slips = [review for review in reviews.values() if review.grade is not Grade.GOOD]
    for count, slip in enumerate(slips, 1):
        reviews[slip.turn] = replace(slip, cost=cost_of(brain, slip))
        _show_progress(count, len(slips))
    return report._replace(reviews=reviews)


def _show_progress(count: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"{count}/{total}".ljust(7), end="\r", file=sys.stderr)


def _document(report: Report) -> dict[str, Any]:
    return {
        "turns": [_entry(review) for review in report.reviews.values()],
        "accuracy": {colour.value: round(report.accuracy(colour), 1) for colour in Colour},
        "moments": sorted(review.turn for colour in Colour for review in report.moments(colour)),
    }


def _entry(review: TurnReview) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "turn": review.turn,
        "player": review.player.value,
        "played": action_names(review.played),
        "best": action_names(review.best),
        "win_before": review.win_before,
        "win_after": review.win_after,
        "cells_lost": review.cells_lost,
        "grade": review.grade.value,
    }
    if cost := review.cost:
        entry |= {
            "reason": reason_text(review),
            "reply": action_names(review.reply),
            "endings": {"played": action_names(cost.worse), "best": action_names(cost.better)},
            "ground": action_names(cells_in(cost.ground)),
        }
    return entry


def _line(review: TurnReview) -> str:
    turn = f"{review.turn:>2}. {colour_name(review.player):<6} {actions_text(review.played):<8}"
    return f"{turn} {grade_name(review.grade)}. {review_text(review)}"


def _summary(report: Report, colour: Colour) -> str:
    best = report.best_turn(colour)
    return _("{colour}: accuracy {accuracy}. Best turn: {best}. Costliest: {moments}.").format(
        colour=colour_name(colour),
        accuracy=f"{report.accuracy(colour):.0f}%",
        best=best.turn if best else "–",
        moments=", ".join(str(review.turn) for review in report.moments(colour)) or "–",
    )
