"""Check the strategy course's answers, and draw the diagrams of `docs/strategy.md`.

An exercise on a board is solved exactly. One early in a game is searched, and its right answers
must stand clear of its wrong ones.
"""

import argparse
import sys

import pygame
from PIL import Image

from game import ASSETS
from game.ai.brain import Brain
from game.ai.budget import Budget
from game.learn.course import Chapter, WrittenExercise, load_course
from game.present.marks import Marks
from game.rules.cells import mask_of
from game.rules.history import Line
from game.ui.art.theme import THEMES
from game.ui.board.picture import thumbnail
from game.words.phrases import actions_text
from tools.engines.games import turns_from
from tools.make.puzzles.proof import winning_turns

DIAGRAMS = ASSETS.parent / "docs" / "strategy"
DIAGRAM_PIXELS = 260
THEME = "forest"
AS_GOOD_CELLS = 1.0  # a turn this near the best is as good as it
WRONG_CELLS = 1.5  # and a wrong one is at least this far behind


def searched_leads(brain: Brain, exercise: WrittenExercise, visits: int) -> dict[Line, float]:
    """Black's expected margin after each turn that is on offer."""
    leads = {}
    for turn, before in turns_from(exercise.problem.position):
        if not mask_of(turn) & ~exercise.offered:
            leads[turn] = -brain.decide(before.play(turn[-1]), Budget(visits=visits)).lead
    return leads


def faults(brain: Brain, exercise: WrittenExercise, visits: int) -> list[str]:
    problem = exercise.problem
    if exercise.board:
        winners = winning_turns(brain, problem.position)
        if set(map(frozenset, winners)) == set(map(frozenset, problem.answers)):
            return []
        return [f"the winning turns are {[actions_text(turn) for turn in winners]}"]
    leads = searched_leads(brain, exercise, visits)
    losses = {turn: max(leads.values()) - lead for turn, lead in leads.items()}
    return [
        f"{actions_text(turn)} is {loss:.1f} cells behind the best"
        for turn, loss in losses.items()
        if (loss > AS_GOOD_CELLS if problem.is_answer(turn) else loss < WRONG_CELLS)
    ]


def diagram(chapter: Chapter) -> Image.Image:
    """The first exercise with its answer numbered, beside the board as the answer leaves it."""
    problem = chapter.exercises[0].problem
    answer = problem.answers[0]
    after, reason = chapter.illustration()
    boards = [thumbnail(problem.position, DIAGRAM_PIXELS, THEME, marks=Marks(advice=answer))]
    if reason:
        boards.append(thumbnail(after, DIAGRAM_PIXELS, THEME, marks=Marks(reason=reason)))
    image = pygame.Surface((DIAGRAM_PIXELS * len(boards), boards[0].height))
    image.fill(THEMES[THEME].panel)
    for index, board in enumerate(boards):
        image.blit(board, (index * DIAGRAM_PIXELS, 0))
    return Image.frombytes("RGB", image.size, pygame.image.tobytes(image, "RGB")).quantize()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=3000)
    args = parser.parse_args()
    brain = Brain()
    found = [
        f"{chapter.idea.value} {number}: {fault}"
        for chapter in load_course()
        for number, exercise in enumerate(chapter.exercises, 1)
        for fault in faults(brain, exercise, args.visits)
    ]
    pygame.font.init()
    DIAGRAMS.mkdir(exist_ok=True)
    for chapter in load_course():
        diagram(chapter).save(DIAGRAMS / f"{chapter.idea.value}.png")
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
