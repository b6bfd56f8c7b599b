"""Gradient steps, and the running average of the weights that plays and ships."""

import random
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, huber_loss

from game.ai.features import MARGIN_SCALE
from tools.training.model import Model
from tools.training.replay import Replay

PART = 32  # positions in one pass; a step adds up several, since a pass has boards of one side
PARTS_OF_SIDE_6 = 6
PARTS_OF_OTHER_SIDES = 2
STEP_POSITIONS = PART * (PARTS_OF_SIDE_6 + PARTS_OF_OTHER_SIDES)
MATRIX_RATE = 0.004
OTHER_RATE = 0.002


class Learner:
    def __init__(self, start: Path | None = None) -> None:
        self.model = Model.from_file(start) if start else Model()
        self.steps = 0
        named = dict(self.model.named_parameters())
        inner = ("first", "second", "pooled", "stem", "hidden")
        matrices = {name for name in named if name.split(".")[0] in inner}
        self._optimisers = [
            torch.optim.Muon([p for n, p in named.items() if n in matrices], weight_decay=0.03),
            torch.optim.AdamW(
                [p for n, p in named.items() if n not in matrices], weight_decay=0.01
            ),
        ]
        self._average = {name: p.detach().clone() for name, p in named.items()}

    def step(self, replay: Replay, rate: float) -> dict[str, float]:
        """One update at `rate` times the full learning rate. Returns the last part's losses."""
        small = random.choices((5, 4, 3), (6, 3, 1), k=PARTS_OF_OTHER_SIDES)
        for side in (*small, *[6] * PARTS_OF_SIDE_6):
            planes, scalars, policy, win, lead, owner = map(
                torch.from_numpy, replay.draw(side, PART)
            )
            logits, odds, margin, guess = self.model(side, planes, scalars)
            log_policy = logits.masked_fill(policy < 0, -1e4).log_softmax(1)
            losses = {
                "policy": -(policy.clamp(min=0) * log_policy).sum(1).mean(),
                "win": binary_cross_entropy_with_logits(odds, win),
                "margin": huber_loss(margin / MARGIN_SCALE, lead / MARGIN_SCALE, delta=0.5),
                "owner": (guess - owner).square().mean(),
            }
            weights = {"policy": 1.0, "win": 1.2, "margin": 1.5, "owner": 3.0}
            torch.stack([weights[name] * loss for name, loss in losses.items()]).sum().backward()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 24.0)
        self.steps += 1
        for optimiser, full in zip(self._optimisers, (MATRIX_RATE, OTHER_RATE), strict=True):
            optimiser.param_groups[0]["lr"] = full * rate * min(1.0, self.steps / 50)
            optimiser.step()
            optimiser.zero_grad()
        for name, parameter in self.model.named_parameters():
            self._average[name].lerp_(parameter.detach(), max(1 / 300, 10 / (self.steps + 10)))
        return {name: loss.item() for name, loss in losses.items()}

    def export(self, path: Path) -> None:
        partial = path.with_suffix(".partial")
        with partial.open("wb") as file:
            arrays = {name: weights.numpy() for name, weights in self._average.items()}
            np.savez(file, allow_pickle=False, **arrays)
        partial.replace(path)

    def save(self, path: Path, seconds: float) -> None:
        optimisers = [optimiser.state_dict() for optimiser in self._optimisers]
        state = (self.model.state_dict(), self._average, optimisers, self.steps, seconds)
        torch.save(state, path.with_suffix(".partial"))
        path.with_suffix(".partial").replace(path)

    def load(self, path: Path) -> float:
        """Resume from a checkpoint, and return the seconds of training behind it."""
        model, self._average, optimisers, self.steps, seconds = torch.load(path, weights_only=True)
        self.model.load_state_dict(model)
        for optimiser, state in zip(self._optimisers, optimisers, strict=True):
            optimiser.load_state_dict(state)
        return float(seconds)
