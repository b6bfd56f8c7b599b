"""`review`: grade every turn of a record."""

import argparse
import json
import sys
from typing import TYPE_CHECKING, Any

from game.ai.budget import Budget
from game.ai.verdicts import TurnReview
from game.commands.arguments import add_command, load_record, seconds
from game.rules.cells import action_names
from game.words.phrases import actions_text, colour_name

if TYPE_CHECKING:
    from game.commands.arguments import Commands


def register(commands: "Commands") -> None:
    parser = add_command(commands, "review", run, "grade every turn of a record")
    parser.add_argument("file", metavar="FILE", help="a .myc record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--seconds", type=seconds, metavar="S", help="thinking time for each turn")


def _entry(review: TurnReview) -> dict[str, Any]:
    return {
        "turn": review.turn,
        "player": review.player.value,
        "played": action_names(review.played),
        "best": action_names(review.best),
        "win_before": review.win_before,
        "win_after": review.win_after,
        "cells_lost": round(review.cells_lost, 1),
        "grade": review.grade.value,
    }


def run(args: argparse.Namespace) -> None:
    from game.ai.brain import Brain
    from game.ai.grading import review_game
    from game.study.study import review_text

    game = load_record(args.file).game
    budget = None if args.seconds is None else Budget(seconds=args.seconds)
    reviews: list[TurnReview] = []
    for review in review_game(Brain(), game, budget):
        reviews.insert(0, review)
        if sys.stderr.isatty():
            print(f"{len(reviews)}/{reviews[-1].turn}", end="\r", file=sys.stderr)
    if args.json:
        print(json.dumps({"turns": [_entry(review) for review in reviews]}))
        return
    for review in reviews:
        turn = f"{review.turn:>2}. {colour_name(review.player):<6} {actions_text(review.played):<8}"
        print(f"{turn} {review.win_after:>4.0%}  {review_text(review)}")
