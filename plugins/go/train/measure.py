"""How often the engine's network names the move played, and its speed beside PyTorch's."""

import argparse
import random
import subprocess
import time
from pathlib import Path

import numpy as np
import torch
from games import encode, read_games
from model import PLANE_LEGAL
from samples import unpack
from weights import read_weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encoder", help="the path of go-train")
    parser.add_argument("weights", type=Path, help="that it was built with")
    parser.add_argument("games", type=Path, help="all of one size, and never trained on")
    parser.add_argument("--positions", type=int, default=10000)
    options = parser.parse_args()

    games = list(read_games(options.games))
    share = options.positions / sum(len(game.moves) for game in games)
    chance = random.Random(1)
    choices = [(g, [t for t in range(len(g.moves)) if chance.random() < share]) for g in games]
    moves = np.array([game.moves[turn] for game, turns in choices for turn in turns])
    planes = encode(options.encoder, choices)
    command = [options.encoder, "judge", str(games[0].size)]
    done = subprocess.run(command, input=planes.tobytes(), stdout=subprocess.PIPE, check=True)
    logits = np.frombuffer(done.stdout, np.float32).reshape(planes.shape)
    right = (np.where(planes >> PLANE_LEGAL & 1, logits, -99).argmax(1) == moves).mean()
    margin = 1.96 * (right * (1 - right) / len(moves)) ** 0.5
    print(f"predicted: {right:.1%} ± {margin:.1%} of {len(moves)} moves")

    torch.set_num_threads(1)
    network = read_weights(options.weights)
    inputs = unpack(torch.from_numpy(planes[:220].view(np.int32).copy()))
    times = []
    with torch.inference_mode():
        for sample in inputs:
            start = time.perf_counter()
            network(sample[None])
            times.append(time.perf_counter() - start)
    print(f"PyTorch: {1000 * np.mean(times[20:]):.3f} ms an evaluation")


if __name__ == "__main__":
    main()
