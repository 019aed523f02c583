"""The inputs of KataGo's networks (version 7, Chinese rules), made from our own planes."""

from typing import TypeAlias

import numpy as np
import torch
from games import Game, encode
from numpy.typing import NDArray
from torch import Tensor

KOMI = 7.5
STONE, LIBERTIES, LADDERED, SAFE, KO, LADDER_MOVE = 2, 4, 12, 20, 26, 27  # see ai/planes.h
HISTORY = 5
Choices = list[tuple[Game, list[int]]]
Mask: TypeAlias = NDArray[np.bool_]


def reach(stones: Mask, empty: Mask) -> Mask:
    """The stones, and the empty points that lead to one."""
    while True:
        near = np.pad(stones, ((0, 0), (1, 1), (1, 1)))
        near = near[:, :-2, 1:-1] | near[:, 2:, 1:-1] | near[:, 1:-1, :-2] | near[:, 1:-1, 2:]
        grown = stones | (near & empty)
        if (grown == stones).all():
            return stones
        stones = grown


def describe(encoder: str, choices: Choices) -> tuple[NDArray[np.uint32], Tensor, Tensor]:
    """Our planes, the teacher's planes and its facts about the whole board, for each turn."""
    size = choices[0][0].size
    now, before, earlier = (
        encode(encoder, [(game, [max(t - ago, 0) for t in turns]) for game, turns in choices])
        for ago in range(3)
    )

    def has(plane: int, count: int = 1, words: NDArray[np.uint32] = now) -> Mask:
        found: Mask = words.reshape(-1, size, size) >> plane & (1 << count) - 1 != 0
        return found

    planes = np.zeros((len(now), size, size, 22), bool)
    planes[..., 0] = True
    areas = [reach(has(STONE + side), ~has(STONE, 2)) for side in range(2)]
    for side in range(2):
        planes[..., 1 + side] = has(STONE + side)
        alone = areas[side] & ~areas[1 - side] & ~has(SAFE + 1 - side)
        planes[..., 18 + side] = alone | has(SAFE + side)
    for i, words in enumerate([now, before, earlier]):
        planes[..., 3 + i] = has(LIBERTIES + 2 * i, 2)
        planes[..., 14 + i] = has(LADDERED, 2, words)
    planes[..., 6], planes[..., 17] = has(KO), has(LADDER_MOVE)

    facts = np.zeros((len(now), 19), "f4")
    for i, (game, turn) in enumerate((game, turn) for game, turns in choices for turn in turns):
        for ago, point in enumerate(game.moves[max(turn - HISTORY, 0) : turn][::-1]):
            if point == size * size:
                facts[i, ago] = 1
            else:
                planes[i, point // size, point % size, 9 + ago] = True
        sign = 1 if turn % 2 != bool(game.handicap) else -1
        facts[i, [5, 14, 18]] = sign * KOMI / 20, facts[i, 0], sign / 2
    return now, torch.from_numpy(planes), torch.from_numpy(facts)
