"""Gradient steps, and the running average of the weights that plays and ships."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy, huber_loss, pad

from game.ai.features import MARGIN_SCALE, Floats
from tools.training.kernel import TOWER, WIDEST_MARGIN, Batch, Kernel
from tools.training.model import Heads, Model
from tools.training.replay import Replay

PART = 96  # positions in one pass; a step adds up several, since a pass has boards of one side
PARTS_OF_SIDE_6 = 3
OTHER_SIDES = {5: 0.55, 4: 0.35, 3: 0.1}  # how often each has the step's last part
STEP_POSITIONS = PART * (PARTS_OF_SIDE_6 + 1)
MATRIX_RATE = 0.003
OTHER_RATE = 0.001
WARM_UP_STEPS = 100
AVERAGED_STEPS = 200
LARGEST_GRADIENT = 20.0
LOSS_WEIGHTS = {"policy": 1.0, "spread": 0.7, "above": 0.15, "margin": 1.0, "owner": 2.0}
_HALVES = torch.arange(-WIDEST_MARGIN, WIDEST_MARGIN) + 0.5
_TINY = 1e-5


def _losses(heads: Heads, batch: Batch) -> dict[str, Tensor]:
    policy, owner, above = map(torch.from_numpy, (batch.policy, batch.owner, batch.above))
    above = above.clamp(0, 1)
    log_policy = heads.logits.masked_fill(policy < 0, -1e4).log_softmax(1)
    guess = heads.above(_HALVES).clamp(_TINY, 1 - _TINY)
    margin, guessed_margin = (chances.sum(1) / MARGIN_SCALE for chances in (above, guess))
    return {
        "policy": -(policy.clamp(min=0) * log_policy).sum(1).mean(),
        "spread": -(_each_margin(above) * (_each_margin(guess) + _TINY).log()).sum(1).mean(),
        "above": binary_cross_entropy(guess, above, reduction="sum") / len(above),
        "margin": huber_loss(guessed_margin, margin, delta=0.5),
        "owner": (heads.owner - owner).square().mean(),
    }


def _each_margin(above: Tensor) -> Tensor:
    """The chance of each whole margin; the first and last take all beyond them."""
    return (pad(above, (1, 0), value=1) - pad(above, (0, 1))).clamp(min=0)


class Learner:
    def __init__(self, start: Path | None = None) -> None:
        self.model = Model.from_file(start) if start else Model()
        self.steps = 0
        self._kernel = Kernel()
        self._named = named = dict(self.model.named_parameters())
        inner = ("first", "second", "pooled", "stem", "hidden")
        matrices = [p for name, p in named.items() if name.split(".")[0] in inner]
        others = [p for name, p in named.items() if name.split(".")[0] not in inner]
        self._optimisers = [
            torch.optim.Muon(matrices, weight_decay=0.03),
            torch.optim.AdamW(others, weight_decay=0.01),
        ]
        self._average = {name: p.detach().clone() for name, p in named.items()}

    @property
    def weights(self) -> dict[str, Floats]:
        return {name: weights.numpy() for name, weights in self._average.items()}

    def step(self, replay: Replay, rate: float, random: np.random.Generator) -> dict[str, float]:
        """One update at `rate` times the full learning rate. Returns the last part's losses."""
        self._kernel.load({name: p.detach().numpy() for name, p in self._named.items()})
        small = int(random.choice(list(OTHER_SIDES), p=list(OTHER_SIDES.values())))
        gradients = []
        for side in (small, *[6] * PARTS_OF_SIDE_6):
            batch = self._kernel.lay_out(side, replay.draw(side, PART, random), random)
            trunk, scalars = map(torch.from_numpy, self._kernel.forward(side, batch.states))
            losses = _losses(self.model.heads(trunk.requires_grad_(), scalars), batch)
            torch.stack([LOSS_WEIGHTS[name] * losses[name] for name in losses]).sum().backward()
            gradients.append(self._kernel.backward(side, trunk.grad.numpy()))
        tower = [self._named[name] for name in TOWER]
        parts = torch.from_numpy(sum(gradients)).split([p.numel() for p in tower])
        for parameter, part in zip(tower, parts, strict=True):
            parameter.grad = part.view_as(parameter)
        self._update(rate)
        return {name: loss.item() for name, loss in losses.items()}

    def _update(self, rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), LARGEST_GRADIENT)
        self.steps += 1
        for optimiser, full in zip(self._optimisers, (MATRIX_RATE, OTHER_RATE), strict=True):
            optimiser.param_groups[0]["lr"] = full * rate * min(1.0, self.steps / WARM_UP_STEPS)
            optimiser.step()
            optimiser.zero_grad()
        weight = max(1 / AVERAGED_STEPS, 10 / (self.steps + 10))  # a young average forgets quickly
        for name, parameter in self._named.items():
            self._average[name].lerp_(parameter.detach(), weight)

    def export(self, path: Path) -> None:
        partial = path.with_suffix(".partial")
        with partial.open("wb") as file:
            np.savez(file, allow_pickle=False, **self.weights)
        partial.replace(path)

    def save(self, path: Path, seconds: float) -> None:
        optimisers = [optimiser.state_dict() for optimiser in self._optimisers]
        state = (self.model.state_dict(), self._average, optimisers, self.steps, seconds)
        torch.save(state, path.with_suffix(".partial"))
        path.with_suffix(".partial").replace(path)

    def load(self, path: Path) -> float:
        """Resume from a checkpoint, and return the seconds of training behind it."""
        saved = torch.load(path, weights_only=True)
        model, self._average, optimisers, self.steps, seconds = saved
        self.model.load_state_dict(model)
        for optimiser, state in zip(self._optimisers, optimisers, strict=True):
            optimiser.load_state_dict(state)
        return float(seconds)
