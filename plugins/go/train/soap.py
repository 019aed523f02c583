"""SOAP (Vyas and others, 2024): Adam, in the eigenbases of the gradient's statistics."""

import torch
from torch import Tensor

MOMENTUM = 0.95
MEMORY = 0.99
DECAY = 0.02
BASIS_STEPS = 20


def rotate(tensor: Tensor, bases: list[Tensor]) -> Tensor:
    """Along each axis in turn, which brings the axes back to their order."""
    for basis in bases:
        tensor = torch.tensordot(tensor, basis, ([0], [0]))
    return tensor


class Soap:
    """The optimiser of one tensor. Filters have three axes: outputs, inputs and taps. For a vector
    it is plain Adam."""

    def __init__(self, weights: Tensor) -> None:
        self.weights = weights
        self.steps = 0
        self.mean = torch.zeros_like(weights.flatten(2) if weights.dim() > 2 else weights)
        self.power = torch.zeros_like(self.mean)
        sides = self.mean.shape if weights.dim() > 1 else ()
        self.statistics = [torch.zeros(side, side) for side in sides]
        self.bases = [torch.eye(side) for side in sides]

    def update_bases(self) -> None:
        for axis, statistics in enumerate(self.statistics):
            steady = statistics / (statistics.trace() + 1e-30) + 1e-7 * torch.eye(len(statistics))
            if self.steps == 1:
                self.bases[axis] = torch.linalg.eigh(steady.double())[1].flip(1).float()
                continue
            turned = steady @ self.bases[axis]
            order = (turned * self.bases[axis]).sum(0).argsort(descending=True)
            self.power = self.power.index_select(axis, order)
            self.bases[axis] = torch.linalg.qr(turned[:, order])[0]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        if self.weights.grad is None:
            return
        gradient = self.weights.grad.reshape(self.mean.shape)
        self.steps += 1
        for axis, statistics in enumerate(self.statistics):
            rows = gradient.movedim(axis, 0).flatten(1)
            statistics.addmm_(rows, rows.T, beta=MEMORY)
        if self.bases:
            self.weights.mul_(1 - rate * DECAY)
        if self.steps % BASIS_STEPS == 1:
            self.update_bases()

        self.mean.lerp_(gradient, 1 - MOMENTUM)
        self.power.lerp_(rotate(gradient, self.bases).square(), 1 - MEMORY)
        scale = (self.power / (1 - MEMORY**self.steps)).sqrt() + 1e-8
        change = rotate(rotate(self.mean, self.bases) / scale, [basis.T for basis in self.bases])
        step = rate / (1 - MOMENTUM**self.steps)
        self.weights.sub_(change.reshape(self.weights.shape), alpha=step)
        self.weights.grad = None
