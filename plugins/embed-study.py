#!/usr/bin/env python3
"""Writes the functions of shipped.h for one plugin.

Usage: embed-study.py STUDY-FOLDER C-FILE DEPFILE
"""

import codecs
import re
import sys
from pathlib import Path


def read(path: Path) -> bytes:
    text = path.read_bytes().removeprefix(codecs.BOM_UTF8)
    try:
        text.decode()
    except UnicodeDecodeError:
        sys.exit(f"{path} is not in UTF-8.")
    return text if text.endswith(b"\n") else text + b"\n"


def define(name: str, paths: list[Path]) -> bytes:
    text = re.sub(rb'[\\"?]', rb"\\\g<0>", b"".join(map(read, paths)))
    lines = b"".join(b'\n    "%s\\n"' % line for line in text.splitlines())
    return b"""
const char *
%s (gsize *size)
{
  static const char text[] = ""%s;

  *size = sizeof text - 1;
  return text;
}
""" % (name.encode(), lines)


def main() -> None:
    study, source, depfile = map(Path, sys.argv[1:])
    puzzles, folder = study / "puzzles.sgf", study / "lessons"
    lessons = sorted(folder.glob("[!.]*.sgf"), key=lambda path: path.name)

    source.write_bytes(
        b'#include "shipped.h"\n'
        + define("get_shipped_puzzles", [puzzles])
        + define("get_shipped_lessons", lessons)
    )

    # A folder's time changes when a file is added to it.
    watched = [puzzles, folder if folder.is_dir() else study, *lessons]
    names = [
        re.sub(r"[ #]", r"\\\g<0>", path.as_posix()).replace("$", "$$")
        for path in [source, *watched]
    ]
    depfile.write_text(f"{names[0]}: {' '.join(names[1:])}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
