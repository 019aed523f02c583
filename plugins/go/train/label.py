"""Turns games into files of samples, with a teacher's opinion of each."""

import argparse
import itertools
import json
import random
import shlex
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from games import Game, encode, read_games

KOMI = 7.5
Choices = list[tuple[Game, list[int]]]


def name_point(point: int, size: int) -> str:
    return "pass" if point == size * size else f"({point % size},{point // size})"


def write_query(number: int, game: Game, turns: list[int]) -> str:
    colors = itertools.cycle("WB" if game.handicap else "BW")
    query = {
        "id": str(number),
        "initialStones": [["B", name_point(point, game.size)] for point in game.handicap],
        "initialPlayer": "W" if game.handicap else "B",
        "moves": [[next(colors), name_point(point, game.size)] for point in game.moves],
        "analyzeTurns": turns,
        "rules": "chinese",
        "whiteHandicapBonus": "0",
        "komi": KOMI,
        "boardXSize": game.size,
        "boardYSize": game.size,
        "maxVisits": 1,
        "includePolicy": True,
        "includeOwnership": True,
    }
    return json.dumps(query) + "\n"


def ask_teacher(command: str, encoder: str, choices: Choices) -> dict[str, Any]:
    """The teacher speaks KataGo's analysis protocol, and reports for the side to move."""
    queries = "".join(write_query(i, *choice) for i, choice in enumerate(choices))
    done = subprocess.run(
        shlex.split(command), input=queries, capture_output=True, text=True, check=True
    )
    answers = [a for a in map(json.loads, done.stdout.splitlines()) if "rootInfo" in a]
    answers.sort(key=lambda answer: (int(answer["id"]), answer["turnNumber"]))
    roots = [answer["rootInfo"] for answer in answers]
    komi = np.array([KOMI if root["currentPlayer"] == "W" else -KOMI for root in roots], "f4")
    return {
        "planes": encode(encoder, [choices[i] for i in sorted({int(a["id"]) for a in answers})]),
        "policy": np.array([answer["policy"] for answer in answers], "f2").clip(0),
        "ownership": np.array([answer["ownership"] for answer in answers], "f2"),
        "lead": np.array([root["scoreLead"] for root in roots], "f4") - komi,
        "winrate": np.array([root["winrate"] for root in roots], "f4"),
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
    parser.add_argument("--teacher", required=True, help="its command")
    parser.add_argument("--moves", action="store_true", help="the moves played are worth learning")
    options = parser.parse_args()

    chance = random.Random(Path(options.prefix).name)
    games = list(read_games(options.games))
    for number, first in enumerate(range(0, len(games), options.chunk)):
        choices = [
            (game, turns)
            for game in games[first : first + options.chunk]
            if (turns := [t for t in range(len(game.moves) - 1) if chance.random() < options.share])
        ]
        samples = ask_teacher(options.teacher, options.encoder, choices)
        if options.moves:
            if len(moves := list_moves(choices)) != len(samples["planes"]):
                continue  # the teacher refused a game
            samples["moves"] = moves
        unfinished = Path(f"{options.prefix}-{number}.part")
        with unfinished.open("wb") as file:
            np.savez(file, **samples)
        unfinished.rename(unfinished.with_suffix(".npz"))


if __name__ == "__main__":
    main()
