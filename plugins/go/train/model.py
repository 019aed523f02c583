"""The network, as ai/network.c runs it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

PLANES = 32
PLANE_LEGAL = 1
WIDTH = 48
BLOCKS = 6
HIDDEN = 32
POOLED_BLOCKS = (2, 4)


class Outputs(NamedTuple):
    """All for the side to move. The two policies are logits, with the pass last."""

    policy: Tensor
    reply: Tensor  # the opponent's next move: only there to be learnt from
    ownership: Tensor  # before tanh
    lead: Tensor  # by area, without komi
    spread: Tensor  # the lead at which the odds of a win are e to 1


Convolve = Callable[[nn.Conv2d, Tensor, Tensor, Tensor | None], Tensor]


def pool(x: Tensor) -> Tensor:
    """Each channel's mean, and the same scaled by how large the board is."""
    points = x.shape[1] * x.shape[2]
    mean = x.flatten(1, 2).sum(1) / points
    return torch.cat([mean, mean * (math.sqrt(points) - 14) / 10], 1)


def convolve(layer: nn.Conv2d, x: Tensor, bias: Tensor, add: Tensor | None) -> Tensor:
    """Rectifies x first. Images have their channels last, and each has its own bias."""
    out = functional.conv2d(x.relu().permute(0, 3, 1, 2), layer.weight, padding=1)
    out = out.permute(0, 2, 3, 1) + bias[:, None, None]
    return out if add is None else out + add


def get_bias(layer: nn.Conv2d, x: Tensor) -> Tensor:
    assert layer.bias is not None
    return layer.bias.expand(len(x), -1)


class Block(nn.Module):
    def __init__(self, pooled: bool) -> None:
        super().__init__()
        self.first = nn.Conv2d(WIDTH, WIDTH, 3)
        self.second = nn.Conv2d(WIDTH, WIDTH, 3)
        self.overview = nn.Linear(2 * WIDTH, WIDTH, bias=False) if pooled else None
        nn.init.kaiming_normal_(self.first.weight)
        nn.init.normal_(self.second.weight, std=0.01)

    def forward(self, x: Tensor, run: Convolve) -> Tensor:
        bias = get_bias(self.first, x)
        if self.overview is not None:
            bias = bias + self.overview(pool(x.relu()))
        return run(self.second, run(self.first, x, bias, None), get_bias(self.second, x), x)


class Network(nn.Module):
    def __init__(self, run: Convolve = convolve) -> None:
        super().__init__()
        self.run = run
        self.stem = nn.Conv2d(PLANES, WIDTH, 3)
        self.blocks = nn.ModuleList(Block(i in POOLED_BLOCKS) for i in range(BLOCKS))
        self.points = nn.Linear(WIDTH, 3)
        self.hidden = nn.Linear(2 * WIDTH, HIDDEN)
        self.whole = nn.Linear(HIDDEN, 4)
        nn.init.normal_(self.stem.weight, std=0.1)

    def forward(self, planes: Tensor) -> Outputs:
        x = self.run(self.stem, planes, get_bias(self.stem, planes), None)
        for block in self.blocks:
            x = block(x, self.run)
        x = x.relu()

        policy, ownership, reply = self.points(x.flatten(1, 2)).unbind(2)
        passing, correction, spread, pass_reply = self.whole(self.hidden(pool(x)).relu()).unbind(1)
        legal = planes[..., PLANE_LEGAL].flatten(1) > 0
        return Outputs(
            torch.cat([policy.masked_fill(~legal, -50), passing[:, None]], 1),
            torch.cat([reply, pass_reply[:, None]], 1),
            ownership,
            ownership.tanh().sum(1) + 10 * correction,
            0.3 + 4 * functional.softplus(spread),
        )
