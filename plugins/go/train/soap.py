"""SOAP (Vyas and others, 2024): Adam, in the eigenbasis of each matrix's gradient statistics."""

import torch
from torch import Tensor

MOMENTUM = 0.95
MEMORY = 0.99
DECAY = 0.02
BASIS_STEPS = 25


class Soap:
    """The optimiser of one tensor. For a vector it is plain Adam."""

    def __init__(self, weights: Tensor) -> None:
        self.weights = weights
        self.steps = 0
        rows, columns = len(weights), weights.numel() // len(weights)
        self.mean = torch.zeros(rows, columns)
        self.power = torch.zeros(rows, columns)
        self.statistics = [torch.zeros(rows, rows), torch.zeros(columns, columns)]
        self.bases = [torch.eye(rows), torch.eye(columns)]

    def update_bases(self) -> None:
        for side, statistics in enumerate(self.statistics):
            steady = statistics / (statistics.trace() + 1e-30) + 1e-7 * torch.eye(len(statistics))
            if self.steps == 1:
                self.bases[side] = torch.linalg.eigh(steady.double())[1].flip(1).float()
                continue
            turned = steady @ self.bases[side]
            order = (turned * self.bases[side]).sum(0).argsort(descending=True)
            self.power = self.power.index_select(side, order)
            self.bases[side] = torch.linalg.qr(turned[:, order])[0]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        if self.weights.grad is None:
            return
        gradient = self.weights.grad.reshape(self.mean.shape)
        self.steps += 1
        if self.weights.dim() > 1:
            self.weights.mul_(1 - rate * DECAY)
            self.statistics[0].addmm_(gradient, gradient.T, beta=MEMORY)
            self.statistics[1].addmm_(gradient.T, gradient, beta=MEMORY)
            if self.steps % BASIS_STEPS == 1:
                self.update_bases()

        left, right = self.bases
        self.mean.lerp_(gradient, 1 - MOMENTUM)
        self.power.lerp_((left.T @ gradient @ right).square(), 1 - MEMORY)
        scale = (self.power / (1 - MEMORY**self.steps)).sqrt() + 1e-8
        change = left @ (left.T @ self.mean @ right / scale) @ right.T
        self.weights.sub_(change.view(self.weights.shape), alpha=rate / (1 - MOMENTUM**self.steps))
        self.weights.grad = None
