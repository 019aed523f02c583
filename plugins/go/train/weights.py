"""The engine's file of weights (see ai/built-in.c). As a program, it grows one or describes it."""

import argparse
import math
from pathlib import Path

import numpy as np
import torch
from model import PLANES, Network
from torch import Tensor, nn

HEADER_WORDS = 16


def get_bias(layer: nn.Conv2d | nn.Linear) -> Tensor:
    assert layer.bias is not None
    return layer.bias.data


def list_tensors(network: Network) -> list[Tensor]:
    """Views of the parameters, in the file's order."""

    def filters(layer: nn.Conv2d) -> list[Tensor]:
        return [layer.weight.data.permute(2, 3, 1, 0), get_bias(layer)]

    tensors = filters(network.stem)
    for block in network.list_blocks():
        tensors += filters(block.first) + filters(block.second)
        tensors += [] if block.overview is None else [block.overview.weight.data.T]
    tensors.append(network.points.weight.data)
    for layer in network.hidden, network.whole:
        tensors += [layer.weight.data.T, get_bias(layer)]
    return [*tensors, get_bias(network.points)]


def read_weights(path: Path) -> Network:
    blocks, width, pooled = map(int, np.fromfile(path, "<u4", 3))
    network = Network(width, [bool(pooled >> i & 1) for i in range(blocks)])
    tensors = list_tensors(network)
    floats = torch.from_numpy(np.fromfile(path, "<f4")[HEADER_WORDS:])
    for tensor, part in zip(tensors, floats.split([t.numel() for t in tensors]), strict=True):
        tensor.copy_(part.view(tensor.shape))
    return network


def write_weights(network: Network, path: Path) -> None:
    header = np.zeros(HEADER_WORDS, "<u4")
    pooled = sum(sees << i for i, sees in enumerate(network.pooled))
    header[:3] = len(network.pooled), network.width, pooled
    floats = torch.cat([tensor.flatten() for tensor in list_tensors(network)])
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(header.tobytes() + floats.numpy().astype("<f4").tobytes())
    unfinished.replace(path)


def inherit(new: nn.Conv2d | nn.Linear, old: nn.Conv2d | nn.Linear, groups: int = 1) -> None:
    """The old outputs stay as they were. New ones are random, and nothing listens to them yet."""
    nn.init.normal_(new.weight, std=float(old.weight.data.std()) / 2)
    outputs, inputs = old.weight.shape[:2]
    kept = new.weight.data[:outputs].zero_().unflatten(1, (groups, -1))
    kept[:, :, : inputs // groups] = old.weight.data.unflatten(1, (groups, -1))
    if new.bias is not None:
        get_bias(new).zero_()[:outputs] = get_bias(old)


def grow(old: Network, width: int, layout: str) -> Network:
    """A larger network with the same opinions."""
    ancestors = iter(old.list_blocks())
    sources = [next(ancestors) if letter == "o" else None for letter in layout]
    pooled = [
        letter == "p" or (source is not None and source.overview is not None)
        for letter, source in zip(layout, sources, strict=True)
    ]
    new = Network(width, pooled)
    for block, source in zip(new.list_blocks(), sources, strict=True):
        if source is None:
            block.second.weight.data.zero_()
            get_bias(block.second).zero_()
            continue
        inherit(block.first, source.first)
        inherit(block.second, source.second)
        if block.overview is not None and source.overview is not None:
            inherit(block.overview, source.overview, 3)
    inherit(new.stem, old.stem)
    inherit(new.points, old.points)
    inherit(new.hidden, old.hidden, 3)
    inherit(new.whole, old.whole)
    return new


def write_reference(network: Network, path: Path) -> None:
    """What PyTorch makes of the planes that the network's test builds too."""
    lines = []
    for columns, rows in (19, 19), (13, 13), (9, 9), (5, 7), (2, 2), (25, 25):
        cells = torch.arange(columns * rows * PLANES)
        planes = ((cells * cells // 7 + cells // 3) % 11 == 0) | (cells % PLANES < 2)
        out = network(planes.float().view(1, rows, columns, PLANES))
        step = math.ceil(columns * rows / 12)
        numbers = [out.lead, out.spread, out.doubt, out.policy[0, -1:], out.policy[0, :-1:step]]
        numbers.append(out.ownership[0, ::step].tanh())
        lines.append(" ".join(f"{n:.6g}" for n in [columns, rows, *torch.cat(numbers).tolist()]))
    path.write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--reference", type=Path, help="where to write outputs for the tests")
    parser.add_argument("--mean", type=Path, help="weights trained on from these, to average with")
    parser.add_argument("--width", type=int, help="to grow to, in place: a multiple of 32")
    parser.add_argument(
        "--layout", help="a letter a block: o if old, n if new, p if new and pooled"
    )
    options = parser.parse_args()

    network = read_weights(options.weights)
    if options.mean:
        other = read_weights(options.mean)
        for ours, theirs in zip(network.parameters(), other.parameters(), strict=True):
            ours.data = (ours.data + theirs.data) / 2
        write_weights(network, options.weights)
    if options.width or options.layout:
        layout = options.layout or "o" * len(network.pooled)
        network = grow(network, options.width or network.width, layout)
        write_weights(network, options.weights)
    if options.reference:
        write_reference(network, options.reference)
    count = sum(tensor.numel() for tensor in list_tensors(network))
    print(f"{len(network.pooled)} blocks of {network.width} channels: {count} weights")


if __name__ == "__main__":
    main()
