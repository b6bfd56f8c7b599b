"""Does the review blame the right stone? Checked by the solver, or else by a far deeper search.

The check is made on a turned board, which the network sees afresh.
"""

import argparse
import time
from collections import Counter
from random import Random

from game.ai.brain import Brain
from game.ai.budget import Budget
from game.coach.causes import turns_with
from game.coach.findings import Cost, Grade
from game.coach.jobs import Review
from game.coach.looks import THOROUGH, Looks
from game.coach.reasons import harm_text
from game.coach.turn_losses import judge_turn, with_cost
from game.rules import Game, Position
from game.rules.cells import symmetries
from game.rules.history import Line, after_line
from game.tactics.flaws import Flaw
from tools.engines.level_games import SIDES, level_games

_DEEPER = 8
_SOLVER_NODES = 60_000
_SOLVED_CELLS = 30


def turned(game: Game, random: Random) -> dict[int, int]:
    return random.choice(symmetries(game.side)[1:])


class Checker:
    def __init__(self, brain: Brain) -> None:
        self._brain = brain
        self._looks = Looks(brain.network, Budget(visits=_DEEPER * (THOROUGH.visits or 0)))
        self.solved = 0

    def _lead(self, position: Position, turn: Line) -> tuple[float, bool]:
        after = after_line(position, turn)
        self._brain.prepare(after.side)
        is_small = self._brain.solver.contested_cells(after) <= _SOLVED_CELLS
        lead = self._brain.prove(after, _SOLVER_NODES) if is_small and not after.is_over else None
        return (self._looks.lead_after(position, turn), False) if lead is None else (-lead, True)

    def is_upheld(self, game: Game, cost: Cost, image: dict[int, int]) -> bool:
        """Whether mending the named stone alone wins back half of the loss."""
        position = Game.from_actions(game.side, [image[each] for each in game.actions]).position
        played, better = (tuple(image[a] for a in turn) for turn in (cost.played, cost.better))
        [kept] = (image[each] for each in cost.played if each not in cost.at_fault)
        actual, is_solved = self._lead(position, played)
        turns = {*turns_with(self._looks, position, kept), *([better] if kept in better else [])}
        mended = max(self._lead(position, turn)[0] for turn in turns)
        best = max(self._lead(position, turn)[0] for turn in (better, self._looks.best(position)))
        self.solved += is_solved
        return mended > actual and mended - actual >= (best - actual) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=8, help="for each of levels 1 to 3")
    parser.add_argument("--checks", type=int, default=4, help="at most, in each game")
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--show", action="store_true", help="print every reason")
    args = parser.parse_args()
    brain, random = Brain(), Random(args.seed)
    looks, checker = Looks(brain.network), Checker(brain)
    flaws: Counter[Flaw] = Counter()
    checks, seconds, whole_turns = [], [], 0
    for level in (1, 2, 3):
        for game, _pairing in level_games(brain, (level, level), SIDES, args.games, args.seed):
            start = time.process_time()
            list(Review(game).run(brain, lambda: True))
            seconds += [time.process_time() - start] * (game.side == max(SIDES))
            single = []
            for turn in game.turns():
                judgement = judge_turn(looks, turn.before, turn.actions)
                if judgement.grade is Grade.GOOD or not (cost := with_cost(looks, judgement).cost):
                    continue
                flaws[cost.fault.kind] += 1
                whole_turns += len(cost.at_fault) > 1
                if len(cost.at_fault) < len(cost.played):
                    single.append((game.up_to(turn.start), cost))
                if args.show:
                    print(f"side {game.side}, turn {turn.before.turn}: {harm_text(cost)}")
            for before, cost in random.sample(single, min(args.checks, len(single))):
                checks.append(checker.is_upheld(before, cost, turned(game, random)))
    print(
        f"a review of a full game: {sum(seconds) / len(seconds):.1f} s, at most {max(seconds):.1f}"
    )
    print(f"{flaws.total()} turns that are not good; both stones are named in {whole_turns}")
    print(", ".join(f"{kind.name.lower()} {count}" for kind, count in flaws.most_common()))
    print(f"no clear cause: {flaws[Flaw.UNCLEAR] / flaws.total():.0%}")
    print(
        f"one stone upheld in {sum(checks)} of {len(checks)}; the solver checked {checker.solved}"
    )


if __name__ == "__main__":
    main()
