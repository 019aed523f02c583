"""The network, as ai/built-in.c runs it."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

PLANES = 32
PLANE_LEGAL = 1
HIDDEN = 64
ILLEGAL = -50.0


class Outputs(NamedTuple):
    """All for the side to move."""

    policy: Tensor  # logits, with the pass last
    ownership: Tensor  # before tanh
    lead: Tensor  # by area, without komi
    spread: Tensor  # the lead at which the odds of a win are e to 1
    doubt: Tensor  # the mean error of the lead
    trunk: Tensor  # by point and channel


Convolve = Callable[[nn.Conv2d, Tensor, Tensor, Tensor | None], Tensor]


class Pool(torch.autograd.Function):
    """Rectifies, and gives each channel's mean and maximum. PyTorch's own steps are far slower."""

    @staticmethod
    def forward(ctx: Any, x: Tensor) -> tuple[Tensor, Tensor]:
        image = x.relu()
        peak, place = functional.adaptive_max_pool2d(image.permute(0, 3, 1, 2), 1, True)
        ctx.save_for_backward(image, place.view(len(x), 1, -1))
        return image.flatten(1, 2).mean(1), peak.flatten(1)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Tensor:
        image, place = ctx.saved_tensors
        flat = image.flatten(1, 2)
        active = flat.sign()
        peaks = gradients[1][:, None] * active.gather(1, place)
        back = active.mul_(gradients[0][:, None] / flat.shape[1]).scatter_add_(1, place, peaks)
        shaped: Tensor = back.view(image.shape)
        return shaped


def pool(x: Tensor) -> Tensor:
    mean, peak = Pool.apply(x)
    return torch.cat([mean, mean * (math.sqrt(x.shape[1] * x.shape[2]) - 14) / 10, peak], 1)


def convolve(layer: nn.Conv2d, x: Tensor, bias: Tensor, add: Tensor | None) -> Tensor:
    """Rectifies x first. Images have their channels last, and each has its own bias."""
    out = functional.conv2d(x.relu().permute(0, 3, 1, 2), layer.weight, padding=1)
    out = out.permute(0, 2, 3, 1) + bias[:, None, None]
    return out if add is None else out + add


def get_bias(layer: nn.Conv2d, x: Tensor) -> Tensor:
    assert layer.bias is not None
    return layer.bias.expand(len(x), -1)


class Block(nn.Module):
    def __init__(self, width: int, pooled: bool) -> None:
        super().__init__()
        self.first = nn.Conv2d(width, width, 3)
        self.second = nn.Conv2d(width, width, 3)
        self.overview = nn.Linear(3 * width, width, bias=False) if pooled else None

    def forward(self, x: Tensor, run: Convolve) -> Tensor:
        bias = get_bias(self.first, x)
        if self.overview is not None:
            bias = bias + self.overview(pool(x))
        return run(self.second, run(self.first, x, bias, None), get_bias(self.second, x), x)


class Network(nn.Module):
    def __init__(self, width: int, pooled: Sequence[bool]) -> None:
        """pooled says for each block whether it also sees the whole board."""
        super().__init__()
        self.run: Convolve = convolve
        self.width, self.pooled = width, list(pooled)
        self.stem = nn.Conv2d(PLANES, width, 3)
        self.blocks = nn.ModuleList(Block(width, sees) for sees in pooled)
        self.points = nn.Linear(width, 2)
        self.hidden = nn.Linear(3 * width, HIDDEN)
        self.whole = nn.Linear(HIDDEN, 4)

    def list_blocks(self) -> list[Block]:
        return [block for block in self.blocks if isinstance(block, Block)]

    def forward(self, planes: Tensor) -> Outputs:
        x = self.run(self.stem, planes, get_bias(self.stem, planes), None)
        for block in self.blocks:
            x = block(x, self.run)

        trunk = x.relu().flatten(1, 2)
        policy, ownership = self.points(trunk).unbind(2)
        passing, correction, spread, doubt = self.whole(self.hidden(pool(x)).relu()).unbind(1)
        legal = planes[..., PLANE_LEGAL].flatten(1) > 0
        return Outputs(
            torch.cat([policy.masked_fill(~legal, ILLEGAL), passing[:, None]], 1),
            ownership,
            ownership.tanh().sum(1) + 10 * correction,
            0.3 + 4 * functional.softplus(spread),
            0.2 + 4 * functional.softplus(doubt),
            trunk,
        )
