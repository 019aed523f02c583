"""Folders of samples, which may grow while they are in use."""

import math
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

Batch = dict[str, Tensor]
N_SYMMETRIES = 8


def unpack(planes: Tensor) -> Tensor:
    """From a word of bits for each point to what the network takes."""
    size = math.isqrt(planes.shape[1])
    bits = np.unpackbits(planes.contiguous().numpy().view(np.uint8), axis=1, bitorder="little")
    return torch.from_numpy(bits).view(len(planes), size, size, -1).float()


def list_symmetries(size: int) -> Tensor:
    """For each, where every point and then the pass come from."""
    board = torch.arange(size * size).view(size, size)
    turns = [side.rot90(k).flatten() for side in (board, board.T) for k in range(4)]
    return torch.cat([torch.stack(turns), torch.full((N_SYMMETRIES, 1), size * size)], 1)


class Folder:
    """Samples of one size and kind. Those drawn least often come first."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.files: set[Path] = set()
        self.samples: Batch = {}
        self.uses = torch.zeros(0)
        self.queue = torch.zeros(0, dtype=torch.long)
        self.refresh()

    def __len__(self) -> int:
        return len(self.uses)

    def refresh(self) -> None:
        new = sorted(set(self.path.glob("*.npz")) - self.files)
        if not new:
            return
        self.files.update(new)
        parts = [np.load(path) for path in new]
        for key in parts[0]:
            array = np.concatenate([part[key] for part in parts])
            more = torch.from_numpy(array.view(np.int32) if key == "planes" else array)
            self.samples[key] = torch.cat([self.samples[key], more]) if len(self) else more
        count = len(self.samples["planes"])
        self.uses = torch.cat([self.uses, torch.zeros(count - len(self))])

    def draw(self, count: int) -> Batch:
        """Each in a random symmetry."""
        if len(self.queue) < count:
            order = (self.uses + 2 * torch.rand(len(self))).argsort()
            self.queue = order[: max(count, len(self) // 8)]
            self.queue = self.queue[torch.randperm(len(self.queue))]
        chosen, self.queue = self.queue[:count], self.queue[count:]
        self.uses[chosen] += 1

        batch = {key: values[chosen] for key, values in self.samples.items()}
        symmetries = list_symmetries(math.isqrt(batch["planes"].shape[1]))
        sources = symmetries[torch.randint(N_SYMMETRIES, (len(chosen),))]
        for key in batch.keys() & {"planes", "policy", "ownership"}:
            batch[key] = batch[key].gather(1, sources[:, : batch[key].shape[1]])
        if "moves" in batch:
            batch["moves"] = sources.argsort(1).gather(1, batch["moves"].long())
        return batch
