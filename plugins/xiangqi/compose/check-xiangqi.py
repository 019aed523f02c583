#!/usr/bin/env python3
"""Asks a UCI engine for the first move of a seeded sample of puzzles, and prints each difference.

Usage: qipan-cli puzzles xiangqi | check-xiangqi.py COUNT SEED NODES COMMAND…
"""

import json
import random
import re
import subprocess
import sys


def ask(peer: "subprocess.Popen[str]", fen: str, limits: str) -> tuple[str, str]:
    """Returns the peer's move and its last score."""
    assert peer.stdin is not None and peer.stdout is not None
    print(f"ucinewgame\nposition fen {fen}\ngo {limits}", file=peer.stdin, flush=True)
    score = "no score"
    for line in peer.stdout:
        if found := re.search(r" score (\w+ -?\d+)", line):
            score = found[1]
        if line.startswith("bestmove"):
            return line.split()[1], score
    sys.exit("The peer has stopped.")


def main() -> None:
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    count, seed, nodes = map(int, sys.argv[1:4])
    puzzles = sorted((json.loads(line) for line in sys.stdin), key=lambda puzzle: puzzle["id"])
    pipe = subprocess.PIPE
    n_agreed = 0
    with subprocess.Popen(sys.argv[4:], stdin=pipe, stdout=pipe, text=True) as peer:
        print("uci", file=peer.stdin)
        for puzzle in random.Random(seed).sample(puzzles, count):
            fen, ours = puzzle["position"], puzzle["solution"][0]
            move, score = ask(peer, fen, f"nodes {nodes}")
            if move == ours:
                n_agreed += 1
                continue
            _, our_score = ask(peer, fen, f"nodes {nodes} searchmoves {ours}")
            print(f"{puzzle['id']} {puzzle['theme']} {fen}: {ours} ({our_score}), {move} ({score})")
    print(f"The peer chose the same move in {n_agreed} of {count}.")


if __name__ == "__main__":
    main()
