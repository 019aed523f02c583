"""Samples as label.c writes them, shuffled. Each is used a few times, and then forgotten."""

import functools
import queue
import random
import struct
import subprocess
import threading
from collections import defaultdict
from typing import IO, Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

Batch = dict[str, Tensor]
USES = 4
HINTED_POINTS = 64  # where, in each use, the teacher's trunk is compared
REFILL = 200  # samples at a time, so that on one core the two programs do not share its cache


class Sample(NamedTuple):
    size: int
    move: int  # the point played, or -1
    values: tuple[float, ...]  # the lead without komi, the win rate with it, and the komi
    planes: NDArray[Any]
    policy: NDArray[Any]
    ownership: NDArray[Any]
    trunk: NDArray[Any]


def read_sample(stream: IO[bytes]) -> Sample:
    size, width, move, *values = struct.unpack("<3i3f", stream.read(24))

    def read(kind: str, count: int) -> NDArray[Any]:
        return np.frombuffer(stream.read(4 * count), kind, count)

    n = size * size
    planes, policy, ownership = read("<u4", n), read("<f4", n + 1), read("<f4", n)
    trunk = torch.tensor(read("<f4", n * width)).view(n, width).half().numpy()
    return Sample(size, move, tuple(values), planes, policy, ownership, trunk)


@functools.cache
def list_symmetries(size: int) -> list[NDArray[Any]]:
    """For each, where every point and then the pass come from."""
    board = np.arange(size * size).reshape(size, size)
    turns = [np.rot90(side, k) for side in (board, board.T) for k in range(4)]
    return [np.append(turn, size * size) for turn in turns]


def collate(samples: list[Sample]) -> Batch:
    """Of one size. Each is turned at random."""
    size, columns = samples[0].size, defaultdict(list)
    for sample in samples:
        sources = random.choice(list_symmetries(size))
        hinted = np.random.permutation(size * size)[:HINTED_POINTS]
        columns["planes"].append(sample.planes[sources[:-1]])
        columns["policy"].append(sample.policy[sources])
        columns["ownership"].append(sample.ownership[sources[:-1]])
        columns["hinted"].append(hinted)
        columns["trunk"].append(sample.trunk[sources[hinted]])
        columns["move"].append(np.argmax(sources == sample.move) if sample.move >= 0 else -1)
        columns["values"].append(np.array(sample.values, "f4"))
    batch = {key: torch.from_numpy(np.array(values)) for key, values in columns.items()}
    bits = np.unpackbits(batch["planes"].numpy().view(np.uint8), axis=1, bitorder="little")
    batch["planes"] = torch.from_numpy(bits).view(len(samples), size, size, -1).float()
    batch["lead"], batch["winrate"], batch["komi"] = batch.pop("values").unbind(1)
    return batch


class Stream:
    def __init__(self, labeller: list[str]) -> None:
        self.process = subprocess.Popen(labeller, stdout=subprocess.PIPE)
        self.fresh: queue.Queue[list[Sample]] = queue.Queue(1)
        self.waiting: dict[int, list[Sample]] = defaultdict(list)  # by size, once for each use
        self.labelled = 0
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        assert self.process.stdout is not None
        try:
            while True:
                self.fresh.put([read_sample(self.process.stdout) for _ in range(REFILL)])
        finally:
            self.fresh.put([])

    def draw(self, count: int, capacity: int) -> Batch:
        """From among at least so many uses that are waiting."""
        while sum(map(len, self.waiting.values())) < max(capacity, 8 * count):
            samples = self.fresh.get()
            if not samples:
                raise SystemExit("the labeller has stopped")
            for sample in samples:
                self.waiting[sample.size] += [sample] * USES
            self.labelled += len(samples)

        pools = [pool for pool in self.waiting.values() if len(pool) >= count]
        pool = random.choices(pools, [len(pool) for pool in pools])[0]
        return collate([pool.pop(random.randrange(len(pool))) for _ in range(count)])
