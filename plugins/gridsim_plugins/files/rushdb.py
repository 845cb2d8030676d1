"""Rush Hour boards, and lines of Michael Fogleman's database: moves, board, reachable states."""

import math
import re
from collections.abc import Iterator

from gridsim import Case, GridsimError

_LINE = re.compile(r"(?:([0-9]{1,9})\s+)?([.A-Za-z]{16,})(?:\s+([0-9]{1,12}))?")
_ROW = re.compile(r"[.A-Zox]+")


def rows(board: str) -> list[str]:
    """The rows of a board given as lines, or as one line of a square's cells. Empty is a dot."""
    found = ["".join(line.split()).replace("o", ".") for line in board.strip().splitlines()]
    if len(found) == 1:
        cells, side = found[0], math.isqrt(len(found[0]))
        if side * side != len(cells):
            raise GridsimError(
                f"board: expected 36 characters or six lines, not {len(cells)} characters"
            )
        found = [cells[start : start + side] for start in range(0, len(cells), side)]
    for r, row in enumerate(found):
        if stranger := re.search(r"[^.A-Za-z]", row):
            raise GridsimError(
                f"board: {stranger[0]!r} at {(r, stranger.start())} is not a letter or a dot"
            )
    return found


def read(text: str) -> Iterator[Case]:
    """A case for each database line or bare board, and for each block of rows."""
    block: list[str] = []
    for number, line in enumerate([*map(str.strip, text.split("\n")), ""], 1):
        line = re.sub(r"[,;|]", " ", line).strip()
        whole = _LINE.fullmatch(line)
        if not whole and _ROW.fullmatch(cells := "".join(line.split())):
            block.append(cells)
            continue
        if len(block) > 1:
            notes = () if len(block) == 6 else (f"board has {len(block)} rows (not 6)",)
            yield Case({"board": "\n".join(block)}, line=number - len(block), notes=notes)
        block = []
        if whole:
            moves = whole[1] or whole[3]
            yield Case({"board": whole[2]}, int(moves) if moves else None, line=number)
        elif re.match(r"[0-9]+\s+\S{30}", line):
            raise GridsimError(
                f"line {number}: expected moves, board and states, not {line[:60]!r}"
            )
