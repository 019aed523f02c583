#!/usr/bin/env python3
"""Checks a seeded sample of the puzzles against Rapfi, and prints each disagreement."""

import argparse
import functools
import itertools
import random
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

PUZZLES = Path(__file__).parent.parent / "study" / "puzzles.sgf"
MAX_HARMLESS = 3


@dataclass
class Puzzle:
    number: int
    subject: str
    goal: str
    renju: bool
    stones: list[str]  # SGF points, Black and White in turn
    line: list[str]


@dataclass
class Verdict:
    move: str
    score: str  # for the side to move: a number, or a mate such as +M7

    @property
    def wins(self) -> bool:
        return self.score.startswith("+M")

    @property
    def loses(self) -> bool:
        return self.score.startswith("-M")


def read_values(tree: str, name: str) -> list[str]:
    found = re.search(rf"(?<![A-Z]){name}((?:\[[^]]*\])+)", tree)
    return found[1][1:-1].split("][") if found else []


def read_puzzles(path: Path) -> list[Puzzle]:
    puzzles = []
    for number, tree in enumerate(path.read_text().replace("\n", "").split("(;")[1:], 1):
        pairs = itertools.zip_longest(read_values(tree, "AB"), read_values(tree, "AW"))
        puzzles.append(
            Puzzle(
                number,
                "".join(read_values(tree, "QTH")),
                "".join(read_values(tree, "QS")) or "win",
                read_values(tree, "RU") == ["renju"],
                [stone for pair in pairs for stone in pair if stone],
                re.findall(r";[BW]\[(..)\]", tree),
            )
        )
    return puzzles


def format_point(point: str) -> str:
    return ",".join(str(ord(letter) - ord("a")) for letter in point)


def ask(command: list[str], nodes: int, renju: bool, stones: list[str], ban: str = "") -> Verdict:
    """A new process for each question keeps the answers independent of their order."""
    lines = ["START 15", f"INFO rule {4 * renju}", f"INFO max_node {nodes}", "INFO show_detail 2"]
    lines += ["INFO timeout_turn 3600000", "INFO timeout_match 0", "INFO hash_size 16384"]
    lines += ["YXBLOCK", format_point(ban), "DONE"] if ban else []
    lines += ["BOARD"]
    lines += [f"{format_point(s)},{1 + (len(stones) - i) % 2}" for i, s in enumerate(stones)]
    score = ""
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:
        assert peer.stdin and peer.stdout
        print(*lines, "DONE", sep="\n", file=peer.stdin, flush=True)
        for line in peer.stdout:
            if found := re.match(r"INFO EVAL (\S+)", line):
                score = found[1]
            elif found := re.match(r"(\d+),(\d+)", line):
                peer.terminate()
                return Verdict("".join(chr(ord("a") + int(n)) for n in found.groups()), score)
    raise SystemExit(f"{command[0]} ended without a move")


class Check:
    """The peer must agree that the solution works, and that nothing works without its first move.

    Rapfi may not search a position in which its moves are forced or banned. So where it sees no
    loss, its move is played, and the other side is asked.
    """

    def __init__(self, command: list[str], nodes: int, puzzle: Puzzle) -> None:
        self.ask = functools.partial(ask, command, nodes, puzzle.renju)
        self.puzzle = puzzle
        self.key = puzzle.line[0]

    def is_lost(self, stones: list[str], ban: str = "") -> bool:
        defence = self.ask(stones, ban)
        return defence.loses or self.ask([*stones, defence.move]).wins

    def solution_works(self) -> bool:
        stones, line = self.puzzle.stones, self.puzzle.line
        if self.puzzle.goal == "defend":
            attack = self.ask(stones + line)
            return bool(attack.score) and not attack.wins
        if self.puzzle.subject.startswith("trap-") and len(line) == 3:
            # Rapfi gives no answer where its only block is forbidden.
            attack = self.ask(stones)
            return attack.wins and attack.move == self.key
        return self.is_lost([*stones, self.key])

    def needs_key(self) -> bool:
        """Harmless fours win only while the key can still follow, so they run out."""
        stones = list(self.puzzle.stones)
        if self.puzzle.goal == "defend":
            return self.is_lost(stones, self.key)
        for _ in range(MAX_HARMLESS + 1):
            other = self.ask(stones, self.key)
            if not other.wins or other.score in ("+M1", "+M3"):
                return not other.wins
            stones.append(other.move)
            stones.append(self.ask(stones).move)
        return False

    def find_fault(self) -> str:
        if not self.solution_works():
            return "the solution fails"
        if self.puzzle.goal != "vcf" and not self.needs_key():
            return "another move does as well"
        return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--nodes", type=int, default=100000)
    parser.add_argument("command", nargs="+", help="runs Rapfi")
    args = parser.parse_args()

    n_agreed = 0
    puzzles = sorted(read_puzzles(PUZZLES), key=lambda puzzle: puzzle.stones)  # not by rating
    for puzzle in random.Random(args.seed).sample(puzzles, args.sample):
        fault = Check(args.command, args.nodes, puzzle).find_fault()
        n_agreed += not fault
        if fault:
            print(f"puzzle {puzzle.number} ({puzzle.subject}): {fault}", flush=True)
    print(f"agreed on {n_agreed} of {args.sample}")
    raise SystemExit(int(n_agreed < args.sample))


if __name__ == "__main__":
    main()
