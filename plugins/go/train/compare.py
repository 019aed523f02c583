"""How closely the engine runs one of KataGo's networks, beside KataGo itself."""

import argparse
import json
import random
import shlex
import subprocess
import tempfile
from pathlib import Path

LETTERS = "ABCDEFGHJKLMNOPQRST"


def name_point(point: int) -> str:
    return "pass" if point == 361 else f"{LETTERS[point % 19]}{19 - point // 19}"


def ask_katago(command: str, games: list[list[int]], rules: str) -> list[list[float]]:
    """Its first choice, win rate and lead."""
    lines = [f"kata-set-rules {json.dumps(RULES[rules], separators=(',', ':'))}", "komi 6.5"]
    for game in games:
        moves = (f"play {'BW'[i % 2]} {name_point(point)}" for i, point in enumerate(game))
        lines += ["clear_board", *moves, "kata-raw-nn 0"]
    text = "\n".join([*lines, "quit\n"])
    done = subprocess.run(
        shlex.split(command), input=text, capture_output=True, text=True, check=True
    )
    answers = [answer.split() for answer in done.stdout.split("= symmetry")[1:]]

    def read(words: list[str], n_moves: int) -> list[float]:
        def after(key: str) -> float:
            return float(words[words.index(key) + 1])

        points = words[words.index("policy") + 1 :][:361]
        policy = [0 if word == "NAN" else float(word) for word in points] + [after("policyPass")]
        white = after("whiteWin") / (after("whiteWin") + after("whiteLoss"))
        lead = after("whiteLead")
        return [policy.index(max(policy)), *((white, lead) if n_moves % 2 else (1 - white, -lead))]

    return [read(words, len(game)) for words, game in zip(answers, games, strict=True)]


RULES = {
    "area": {"ko": "SIMPLE", "scoring": "AREA", "tax": "NONE", "suicide": False},
    "territory": {"ko": "SIMPLE", "scoring": "TERRITORY", "tax": "SEKI", "suicide": False},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of go-train")
    parser.add_argument("games", type=Path, help="as games.py writes them")
    parser.add_argument("network", help="its file")
    parser.add_argument("katago", help="its GTP command, with that network and no policy optimism")
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--rules", choices=RULES, default="area")
    options = parser.parse_args()

    chance = random.Random(1)
    lines = [line.split() for line in options.games.read_text().splitlines()]
    even = [list(map(int, words[2:])) for words in lines if words[:2] == ["19", "0"]]
    games = [game[: chance.randrange(len(game))] for game in even[: options.positions]]
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(" ".join(map(str, [19, 0, *game])) + "\n" for game in games)
        file.flush()
        command = [options.program, "judge", file.name, "6.5", options.rules, options.network]
        text = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    ours = [list(map(float, line.split())) for line in text.splitlines()]
    pairs = list(zip(ours, ask_katago(options.katago, games, options.rules), strict=True))

    print(f"the same first choice: {sum(a[0] == b[0] for a, b in pairs)} of {len(pairs)}")
    for index, name in (1, "win rate"), (2, "lead"):
        gaps = [abs(a[index] - b[index]) for a, b in pairs]
        print(f"{name} differs by {sum(gaps) / len(gaps):.4f}, and at most {max(gaps):.4f}")


if __name__ == "__main__":
    main()
