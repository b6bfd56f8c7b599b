"""Turns finished games into training targets, and draws batches from the recent ones."""

import random
from functools import cache
from typing import NamedTuple

import numpy as np

from game.ai.evaluator import logit_columns
from game.ai.features import Floats, Indices, encode, unpack
from game.ai.graph import outcome
from game.rules.bitboard import State, advance, legal_actions, split_areas
from game.rules.cells import SIDES, board_mask, symmetries
from tools.training.selfplay import Played

# A value target is this share of the next ply's target, and the rest the ply's own search value:
# far less noisy than the result alone.
LOOK_AHEAD = 0.88


class Sample(NamedTuple):
    state: State
    columns: bytes
    policy: Floats
    win: float
    lead: float
    owner: Floats


class Batch(NamedTuple):
    planes: Floats
    scalars: Floats
    policy: Floats  # -1 where the action is illegal
    win: Floats
    lead: Floats
    owner: Floats


def _final_owner(side: int, state: State) -> Floats:
    mine, theirs, _stage = state
    owned = [0, 0]
    for area, rim in split_areas(board_mask(side) ^ mine ^ theirs):
        if lead := (rim & mine).bit_count() - (rim & theirs).bit_count():
            owned[lead < 0] |= area
    planes = unpack(side, owned, 1)[0]
    owner: Floats = planes[:, 0] - planes[:, 1]
    return owner


def samples_of(game: Played) -> list[Sample]:
    board, columns = board_mask(game.side), logit_columns(game.side)
    states: list[State] = [(0, 0, 0)]
    signs = [1]
    for action in game.actions:
        state, changed = advance(board, states[-1], action)
        states.append(state)
        signs.append(-signs[-1] if changed else signs[-1])
    black_owner = signs[-1] * _final_owner(game.side, states[-1])
    owners = {1: black_owner, -1: -black_owner}
    lead = float(black_owner.sum())
    value = 2 * outcome(lead) - 1
    samples = []
    for ply, searched_win, searched_lead, policy in reversed(game.notes):
        sign, kept = signs[ply], 0 if ply in game.slips else LOOK_AHEAD
        value = kept * value + (1 - kept) * sign * (2 * searched_win - 1)
        lead = kept * lead + (1 - kept) * sign * searched_lead
        legal = bytes(columns[action] for action in legal_actions(board, states[ply]))
        target = np.array(policy, np.float32)
        win = (1 + sign * value) / 2
        samples.append(Sample(states[ply], legal, target, win, sign * lead, owners[sign]))
    return samples


@cache
def _column_orders(side: int) -> Indices:
    columns = logit_columns(side)
    return np.array([[columns[image[action]] for action in columns] for image in symmetries(side)])


class Replay:
    def __init__(self) -> None:
        self._samples: dict[int, list[Sample]] = {side: [] for side in SIDES}
        self.games = self.positions = 0

    def add(self, game: Played) -> None:
        samples = samples_of(game)
        self._samples[game.side] += samples
        self.games += 1
        self.positions += len(samples)

    def draw(self, side: int, count: int) -> Batch:
        """Recent positions, each under a random symmetry. The window grows with the run."""
        pool = self._samples[side]
        share = min(1.0, (100_000 + 0.4 * self.positions) / self.positions)
        samples = [pool[-1 - int(random.random() * share * len(pool))] for _ in range(count)]
        planes, scalars = encode(side, [sample.state for sample in samples])
        policy = np.full((count, planes.shape[1] + 1), -1, np.float32)
        for row, sample in zip(policy, samples, strict=True):
            row[list(sample.columns)] = sample.policy
        owner = np.array([sample.owner for sample in samples])
        rows = np.arange(count)[:, None]
        order = _column_orders(side)[np.random.randint(12, size=count)]
        win, lead = np.array([(s.win, s.lead) for s in samples], np.float32).T
        cells = order[:, :-1]
        return Batch(
            planes[rows, cells], scalars, policy[rows, order], win, lead, owner[rows, cells]
        )
