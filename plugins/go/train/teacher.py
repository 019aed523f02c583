"""Runs one of KataGo's g170 networks over whole batches, which is quicker than asking KataGo."""

import gzip
import io
import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from kernels import Kernels
from torch import Tensor
from torch.nn import functional

Layer = Callable[[Tensor], Tensor]


class Reader:
    """A file of version 8: words, between which arrays of floats stand after a mark."""

    def __init__(self, path: Path) -> None:
        self.file = io.BytesIO(gzip.decompress(path.read_bytes()))

    def words(self, count: int) -> list[str]:
        return [self.file.readline().decode().strip() for _ in range(count)]

    def floats(self, *shape: int) -> Tensor:
        if self.file.read(5) != b"@BIN@":
            raise ValueError("not a binary network of version 8")
        array = np.frombuffer(self.file.read(4 * math.prod(shape)), "<f4")
        self.file.readline()
        return torch.from_numpy(array.copy()).view(shape)

    def filters(self) -> Tensor:
        return self.floats(*map(int, self.words(7)[1:5])).permute(3, 2, 0, 1)

    def matrix(self) -> Tensor:
        return self.floats(*map(int, self.words(3)[1:]))

    def pointwise(self) -> Tensor:
        return self.filters().flatten(1).T

    def bias(self) -> Tensor:
        return self.floats(int(self.words(2)[1]))

    def norm(self) -> Layer:
        """A batch norm. The rectifier that follows each is left to the caller."""
        _, width, epsilon, scaled, shifted = self.words(5)
        mean, variance = self.floats(int(width)), self.floats(int(width))
        scale = (variance + float(epsilon)).rsqrt() * (
            self.floats(int(width)) if int(scaled) else 1
        )
        shift = (self.floats(int(width)) if int(shifted) else 0) - mean * scale
        self.words(1)
        return lambda x: torch.addcmul(shift, x, scale)


def pool(x: Tensor, for_value: bool = False) -> Tensor:
    mean, size = x.mean((1, 2)), (x.shape[1] - 14) / 10
    last = mean * (size * size - 0.1) if for_value else x.amax((1, 2))
    return torch.cat([mean, mean * size, last], 1)


def prepare(filters: Tensor, kernels: Kernels) -> Callable[[Tensor, Tensor | None], Tensor]:
    """Rectifies, convolves and adds."""
    terms = kernels.spread(filters)
    return lambda x, add: kernels.forward(
        terms, x.contiguous(), torch.zeros(len(x), len(filters)), add
    )


def read_block(file: Reader, kernels: Kernels) -> Layer:
    pooled = file.words(2)[0] == "gpool_block"
    enter, filters = file.norm(), file.filters()
    width = len(filters)
    if pooled:
        filters = torch.cat([filters, file.filters()])
        side, overview = file.norm(), file.matrix()
    first, middle, second = prepare(filters, kernels), file.norm(), prepare(file.filters(), kernels)

    def run(x: Tensor) -> Tensor:
        y = first(enter(x), None)
        if pooled:
            y = y[..., :width] + (pool(side(y[..., width:]).relu()) @ overview)[:, None, None]
        return second(middle(y), x)

    return run


def read_policy_head(file: Reader) -> Layer:
    file.words(1)
    local, wide, side, overview = file.pointwise(), file.pointwise(), file.norm(), file.matrix()
    middle, points, passing = file.norm(), file.pointwise(), file.matrix()

    def run(x: Tensor) -> Tensor:
        whole = pool(side(x @ wide).relu())
        logits = middle(x @ local + (whole @ overview)[:, None, None]).relu() @ points
        return torch.cat([logits.flatten(1), whole @ passing], 1)

    return run


class Teacher:
    def __init__(self, path: Path, kernels: Kernels) -> None:
        file = Reader(path)
        count = int(file.words(11)[5])
        self.stem, self.facts = file.filters().contiguous(), file.matrix()
        self.blocks = [read_block(file, kernels) for _ in range(count)]
        self.tip, self.policy = file.norm(), read_policy_head(file)
        file.words(1)
        self.value, self.value_norm = file.pointwise(), file.norm()
        self.hidden = file.matrix(), file.bias()
        file.words(1)
        self.result, self.score = (file.matrix(), file.bias()), (file.matrix(), file.bias())
        self.ownership = file.pointwise()

    def judge(self, planes: Tensor, facts: Tensor) -> dict[str, Tensor]:
        """Takes what features.py makes. All is for the side to move, and the lead is with komi."""
        x = functional.conv2d(planes.permute(0, 3, 1, 2), self.stem, padding="same")
        x = (x.permute(0, 2, 3, 1) + (facts @ self.facts)[:, None, None]).contiguous()
        for block in self.blocks:
            x = block(x)
        x = self.tip(x).relu()
        value = self.value_norm(x @ self.value).relu()
        hidden = (pool(value, True) @ self.hidden[0] + self.hidden[1]).relu()
        return {
            "policy": self.policy(x),
            "ownership": (value @ self.ownership).flatten(1).tanh(),
            "lead": 20 * (hidden @ self.score[0] + self.score[1])[:, 2],
            "winrate": (hidden @ self.result[0] + self.result[1])[:, :2].softmax(1)[:, 0],
        }
