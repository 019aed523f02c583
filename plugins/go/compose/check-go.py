#!/usr/bin/env python3
"""Holds a seeded sample of the puzzles against KataGo's opinion of who owns the marked stones.

Usage: check-go.py PUZZLES.sgf COUNT VISITS COMMAND…, where COMMAND starts KataGo's analysis engine.
"""

import json
import random
import re
import subprocess
import sys
from dataclasses import dataclass
from typing import Any

Point = tuple[int, int]

MARGIN = 2  # lines of the board that are kept outside a wall
LETTERS = "ABCDEFGHJKLMNOPQRST"
SETTINGS = "reportAnalysisWinratesAs=BLACK,numAnalysisThreads=1,numSearchThreads=1"


@dataclass
class Puzzle:
    number: int
    props: dict[str, str]
    solver: str
    line: list[Point]

    def points(self, key: str) -> list[Point]:
        return [
            (x, y)
            for first, last in re.findall(r"\[(..)(?::(..))?\]", self.props.get(key, ""))
            for x in range(ord(first[0]) - 97, ord((last or first)[0]) - 96)
            for y in range(ord(first[1]) - 97, ord((last or first)[1]) - 96)
        ]

    def span(self, axis: int) -> range:
        """Life and death needs only its own part of the board."""
        size = int(self.props["SZ"][1:-1])
        used = [point[axis] for key in ("AB", "AW", "QA") for point in self.points(key)]
        if "QA" not in self.props:
            return range(size)
        return range(max(min(used) - MARGIN, 0), min(max(used) + MARGIN + 1, size))


def read_puzzles(text: str) -> list[Puzzle]:
    puzzles = []
    for number, tree in enumerate(text.split("(;FF")[1:], 1):
        root, _, rest = re.sub(r"(?<![A-Z])C\[[^]]*\]|\n", "", tree).partition(";")
        moves = re.findall(r"([BW])\[([a-s]{2})\]", rest.partition(")")[0])
        props = dict(re.findall(r"([A-Z]+)((?:\[[^]]*\])+)", root))
        line = [(ord(point[0]) - 97, ord(point[1]) - 97) for _, point in moves]
        puzzles.append(Puzzle(number, props, moves[0][0], line))
    return puzzles


def make_query(puzzle: Puzzle, first: Point | None, visits: int) -> dict[str, Any]:
    """Both sides must play in the fight, or pass."""
    columns, rows = puzzle.span(0), puzzle.span(1)

    def name(point: Point | None) -> str:
        return f"{LETTERS[point[0] - columns.start]}{rows.stop - point[1]}" if point else "pass"

    near = puzzle.points("TR") + puzzle.line
    allowed = puzzle.points("QA") or [
        (x, y)
        for x in columns
        for y in rows
        if any(abs(x - column) <= 1 and abs(y - row) <= 1 for column, row in near)
    ]
    others = [name((x, y)) for x in columns for y in rows if (x, y) not in allowed]
    return {
        "id": str(puzzle.number),
        "boardXSize": len(columns),
        "boardYSize": len(rows),
        "rules": "japanese",
        "komi": 0,
        "initialStones": [[side, name(at)] for side in "BW" for at in puzzle.points("A" + side)],
        "moves": [[puzzle.solver, name(first)]],
        "avoidMoves": [{"player": side, "moves": others, "untilDepth": 99} for side in "BW"],
        "maxVisits": visits,
        "includeOwnership": True,
    }


def rate(peer: subprocess.Popen[str], puzzle: Puzzle, first: Point | None, visits: int) -> float:
    """The solver's share of the marked stones, from -1 to 1. Of a double atari, the better one."""
    assert peer.stdin and peer.stdout
    print(json.dumps(make_query(puzzle, first, visits)), file=peer.stdin, flush=True)
    answer = json.loads(peer.stdout.readline())
    if "ownership" not in answer:
        sys.exit(f"Puzzle {puzzle.number}: {answer}")
    columns, rows = puzzle.span(0), puzzle.span(1)
    shares: list[float] = [
        answer["ownership"][(y - rows.start) * len(columns) + x - columns.start]
        * (1 if puzzle.solver == "B" else -1)
        for x, y in puzzle.points("TR")
    ]
    return max(shares) if puzzle.props["QTH"] == "[double-atari]" else sum(shares) / len(shares)


def agrees(peer: subprocess.Popen[str], puzzle: Puzzle, visits: int) -> bool:
    """The answer must win the stones, or for a ko improve their chances, and a pass do worse."""
    right, idle = (rate(peer, puzzle, first, visits) for first in (puzzle.line[0], None))
    agreed = (right > 0 or puzzle.props["QTH"] == "[ko]") and idle < right - 0.3
    kind = puzzle.props["QP"] + puzzle.props["QTH"]
    print(f"{puzzle.number}\t{kind}\t{right:+.2f}\t{idle:+.2f}\t{agreed}", flush=True)
    return agreed


def main() -> None:
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    with open(sys.argv[1], encoding="utf-8") as file:
        puzzles = read_puzzles(file.read())
    sample = random.Random(1).sample(puzzles, min(int(sys.argv[2]), len(puzzles)))
    by_size: dict[tuple[int, int], list[Puzzle]] = {}
    for puzzle in sample:
        columns, rows = (9 if len(puzzle.span(axis)) <= 9 else 19 for axis in (0, 1))
        by_size.setdefault((columns, rows), []).append(puzzle)

    # KataGo works on the largest board that it is told to expect.
    count = 0
    for group in by_size.values():
        columns, rows = (max(len(puzzle.span(axis)) for puzzle in group) for axis in (0, 1))
        settings = f"{SETTINGS},maxBoardXSizeForNNBuffer={columns},maxBoardYSizeForNNBuffer={rows}"
        command = [*sys.argv[4:], "-override-config", settings]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as peer:
            count += sum(agrees(peer, puzzle, int(sys.argv[3])) for puzzle in group)
    print(f"KataGo agrees on {count} of {len(sample)}")


if __name__ == "__main__":
    main()
