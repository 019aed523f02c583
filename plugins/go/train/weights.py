"""The engine's file of weights (see ai/network.h). As a program: between that and a checkpoint."""

import argparse
import math
from pathlib import Path

import numpy as np
import torch
from model import PLANES, Block, Network
from torch import Tensor


def list_tensors(network: Network) -> list[Tensor]:
    """Views of the parameters, in the file's order."""
    blocks = [block for block in network.blocks if isinstance(block, Block)]
    layers = [network.stem, *(layer for block in blocks for layer in (block.first, block.second))]
    heads = [network.points, network.hidden, network.whole]
    return [
        *(layer.weight.data.permute(2, 3, 1, 0) for layer in layers),
        *(layer.bias.data for layer in layers if layer.bias is not None),
        *(block.overview.weight.data for block in blocks if block.overview is not None),
        *(head.weight.data for head in heads),
        *(head.bias.data for head in (network.hidden, network.whole, network.points)),
    ]


def read_weights(path: Path) -> Network:
    network = Network()
    tensors = list_tensors(network)
    parts = torch.from_numpy(np.fromfile(path, "<f4")).split([t.numel() for t in tensors])
    for tensor, part in zip(tensors, parts, strict=True):
        tensor.copy_(part.view(tensor.shape))
    return network


def write_reference(network: Network, path: Path) -> None:
    """What PyTorch makes of the planes that tests/plugins/test-go-engine.c builds too."""
    lines = []
    for columns, rows in (19, 19), (13, 13), (9, 9), (5, 7), (2, 2), (25, 25):
        cells = torch.arange(columns * rows * PLANES)
        planes = ((cells * cells // 7 + cells // 3) % 11 == 0) | (cells % PLANES < 2)
        out = network(planes.float().view(1, rows, columns, PLANES))
        step = math.ceil(columns * rows / 12)
        numbers = [out.lead, out.spread, out.policy[0, -1:], out.policy[0, :-1:step]]
        numbers.append(out.ownership[0, ::step].tanh())
        lines.append(" ".join(f"{n:.5g}" for n in [columns, rows, *torch.cat(numbers).tolist()]))
    path.write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--back", action="store_true", help="write the checkpoint, to train on")
    parser.add_argument("--reference", type=Path, help="where to write outputs for the tests")
    options = parser.parse_args()

    if options.back:
        network = read_weights(options.weights)
        torch.save({"weights": network.state_dict(), "seen": 0}, options.checkpoint)
    else:
        network = Network()
        network.load_state_dict(torch.load(options.checkpoint)["weights"])
        flat = torch.cat([tensor.flatten() for tensor in list_tensors(network)])
        flat.numpy().astype("<f4").tofile(options.weights)
    if options.reference:
        write_reference(network, options.reference)


if __name__ == "__main__":
    main()
