"""Turns games into files of samples, with a teacher's opinion of each."""

import argparse
import random
from pathlib import Path
from typing import Any

import numpy as np
import torch
from features import Choices, describe
from games import read_games
from kernels import load_kernels
from model import PLANE_LEGAL
from teacher import Teacher

BATCH = 8


def ask_teacher(teacher: Teacher, encoder: str, choices: Choices) -> dict[str, Any]:
    ours, planes, facts = describe(encoder, choices)
    batches = zip(planes.split(BATCH), facts.split(BATCH), strict=True)
    parts = [teacher.judge(some.float(), their_facts) for some, their_facts in batches]
    out = {key: torch.cat([part[key] for part in parts]) for key in parts[0]}
    out["policy"][:, :-1][torch.from_numpy(ours >> PLANE_LEGAL & 1 == 0)] = -torch.inf
    komi = 20 * facts[:, 5]
    return {
        "planes": ours,
        "policy": out["policy"].softmax(1).half(),
        "ownership": out["ownership"].half(),
        "lead": out["lead"] - komi,
        "winrate": out["winrate"],
        "komi": komi,
    }


def list_moves(choices: Choices) -> Any:
    """For each sample, the move and the reply."""
    return np.array([game.moves[t : t + 2] for game, turns in choices for t in turns], "i2")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encoder", help="the path of go-train")
    parser.add_argument("games", type=Path, help="all of one size")
    parser.add_argument("prefix", help="of the files to write")
    parser.add_argument("--share", type=float, required=True, help="of the positions to take")
    parser.add_argument("--chunk", type=int, default=1000, help="games in a file")
    parser.add_argument("--teacher", type=Path, required=True, help="its file")
    parser.add_argument("--kernels", type=Path, required=True, help="go-winograd or go-tiles")
    parser.add_argument("--moves", action="store_true", help="the moves played are worth learning")
    options = parser.parse_args()

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    teacher = Teacher(options.teacher, load_kernels(options.kernels))
    chance = random.Random(Path(options.prefix).name)
    games = list(read_games(options.games))
    for number, first in enumerate(range(0, len(games), options.chunk)):
        choices = [
            (game, turns)
            for game in games[first : first + options.chunk]
            if (turns := [t for t in range(len(game.moves) - 1) if chance.random() < options.share])
        ]
        samples = ask_teacher(teacher, options.encoder, choices)
        if options.moves:
            samples["moves"] = list_moves(choices)
        unfinished = Path(f"{options.prefix}-{number}.part")
        with unfinished.open("wb") as file:
            np.savez(file, **samples)
        unfinished.rename(unfinished.with_suffix(".npz"))


if __name__ == "__main__":
    main()
