"""Games as lines of numbers (see games.h). As a program: ARCHIVE… > GAMES, shuffled."""

import random
import re
import sys
import tarfile
from dataclasses import dataclass

LEFT_OUT = "/AlphaGo/"  # reviews are tested on these


@dataclass
class Game:
    size: int
    handicap: list[int]
    moves: list[int]

    def __str__(self) -> str:
        return " ".join(map(str, [self.size, len(self.handicap), *self.handicap, *self.moves]))


def parse_sgf(text: bytes) -> Game | None:
    """Only a record with no variations, no white set-up and moves in turn."""
    found = re.search(rb"\bSZ\[(\d+)\]", text)
    size = int(found[1]) if found else 19

    def point(name: bytes) -> int:
        column, row = (letter - ord("a") for letter in name or b"zz")
        return row * size + column if max(column, row) < size else size * size

    found = re.search(rb"\bAB((?:\s*\[[a-s]{2}\])+)", text)
    handicap = [point(name) for name in re.findall(rb"\w\w", found[1])] if found else []
    moves = re.findall(rb";\s*([BW])\[((?:[a-t]{2})?)\]", text)
    turns = (b"WB" if handicap else b"BW") * len(moves)
    if b"AW[" in text or len(moves) < 20 or not turns.startswith(b"".join(m[0] for m in moves)):
        return None
    return Game(size, handicap, [point(name) for _, name in moves])


def main() -> None:
    lines = []
    for path in sys.argv[1:]:
        with tarfile.open(path, "r|xz") as archive:
            for member in archive:
                wanted = member.isfile() and LEFT_OUT not in member.name
                file = archive.extractfile(member) if wanted else None
                if file is not None and (game := parse_sgf(file.read())) is not None:
                    lines.append(str(game))
    random.Random(1).shuffle(lines)
    print("\n".join(lines))


if __name__ == "__main__":
    main()
