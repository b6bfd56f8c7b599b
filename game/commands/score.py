"""`score`: check a record, and print how it stands."""

import argparse
import json
from typing import TYPE_CHECKING, Any

from game.commands.arguments import add_command, load_record
from game.rules import Colour, Game
from game.rules.cells import action_names, cells_in
from game.rules.diagram import draw_diagram
from game.words.narration import areas_sentences, score_sentence
from game.words.phrases import colour_name, result_text, turn_text

if TYPE_CHECKING:
    from game.commands.arguments import Commands


def register(commands: "Commands") -> None:
    parser = add_command(commands, "score", run, "check a record; print its board and score")
    parser.add_argument("file", metavar="FILE", help="a .myc record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def summary(game: Game) -> dict[str, Any]:
    position, result = game.position, game.result
    return {
        "size": game.side,
        "komi": game.start.komi,
        "actions": action_names(game.actions),
        "to_move": None if result else position.mover.value,
        "legal": [] if result else action_names(position.legal_actions),
        "areas": [
            {
                "cells": sorted(action_names(cells_in(area.cells))),
                **{colour.value: area.border_count(colour) for colour in Colour},
                "owner": area.owner and area.owner.value,
                "safe": position.is_safe(area),
            }
            for area in position.areas()
        ],
        "score": {colour.value: position.score(colour) for colour in Colour},
        "winner": result and (result.winner.value if result.winner else "draw"),
    }


def run(args: argparse.Namespace) -> None:
    game = load_record(args.file).game
    if args.json:
        print(json.dumps(summary(game)))
        return
    position = game.position
    print(draw_diagram(position), "", *areas_sentences(position), "", sep="\n")
    print(score_sentence(position))
    if game.result:
        print(f"{result_text(game.result)} ({game.result}).")
    else:
        print(f"{turn_text(position, colour_name(position.mover))}.")
