"""A run in the terminal, step by step."""

import zlib
from collections.abc import Iterable
from functools import cache
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from gridsim.engine.run import Run
from gridsim.errors import printable
from gridsim.formats.moves import move_text
from gridsim.model.frame import Cell
from gridsim.model.planes import Kind
from gridsim.model.state import State

# Mid-tones of the 256-colour palette, which show on a light and on a dark background.
_COLOURS = (33, 166, 35, 170, 136, 37, 160, 99, 70, 205, 67, 130)
_BOLD, _DIM = Style(bold=True), Style(dim=True)
_MOST_OF_A_STACK = 12


def show_run(run: Run, console: Console) -> None:
    """Prints each board under a line on what happened, with the changed cells in brackets."""
    states = run.states
    names = [
        sorted({name for state in states for name in getattr(state, table)})
        for table in ("stacks", "bags", "counters")
    ]
    width = max((cell_len(_text(k)) for state in states for k in state.grid.kinds), default=1)

    def show(heading: str, state: State, changed: Iterable[Cell]) -> None:
        board = _board(state, set(changed), width, console)
        beside = _beside(state, *names)
        across = sum(cell_len(segment.text) for segment in board[0]) if board else 0
        if (
            console.is_terminal
            and across + 3 + max(map(cell_len, beside), default=0) > console.width
        ):
            beside = [""] * len(board) + beside
            across = -3
        segments = [Segment(heading, _BOLD), Segment.line()]
        for row, note in zip_longest(board, beside):
            segments += row or [Segment(" " * across)]
            segments += [Segment(" " * 3 * (across >= 0) + note if note else ""), Segment.line()]
        console.print(Segments([*segments, Segment.line()]), crop=False, end="")

    show("start", run.start, ())
    for number, turn in enumerate(run.turns, 1):
        heading = f"{number}. {printable(move_text(turn.move))}: {turn.text}"
        show(heading, turn.after, turn.after.grid.differences(turn.before.grid))
    if run.answer is None:
        return
    lines = [printable(line) for line in str(run.answer).splitlines()]
    answer = "\n".join(["answer:", *lines]) if len(lines) > 1 else f"answer: {''.join(lines)}"
    console.print(Segments([Segment(answer, _BOLD), Segment.line()]), crop=False, end="")


def _text(kind: Kind) -> str:
    return printable(str(kind))


@cache
def _colour(kind: Kind) -> Style:
    if isinstance(kind, str):
        kind = ord(kind) if len(kind) == 1 else zlib.crc32(kind.encode(errors="replace"))
    return Style(color=f"color({_COLOURS[kind % len(_COLOURS)]})", bold=True)


def _board(state: State, changed: set[Cell], width: int, console: Console) -> list[list[Segment]]:
    grid, (top, left) = state.grid, state.grid.origin
    # Where brackets do not fit, reverse video alone marks a cell.
    tight = console.is_terminal and (width + 2) * grid.width > console.width

    @cache
    def drawn(symbol: Kind, kind: Kind, marked: bool) -> Segment:
        text = "." if symbol == grid.empty == 0 else _text(symbol)
        text = " " * (width - cell_len(text)) + text
        style = _DIM if kind == grid.empty else _colour(kind)
        if marked:
            return Segment(text if tight else f"[{text}]", style + Style(reverse=True, dim=False))
        return Segment(text if tight else f" {text} ", style)

    return [
        [
            drawn(symbol, kind, (r, c) in changed)
            for c, (symbol, kind) in enumerate(zip(symbols, kinds, strict=True), left)
        ]
        for r, (symbols, kinds) in enumerate(zip(state.to_rows(), grid.to_rows(), strict=True), top)
    ]


def _beside(state: State, stacks: list[str], bags: list[str], counters: list[str]) -> list[str]:
    notes = [] if state.hand is None else [f"hand: {' / '.join(str(state.hand).splitlines())}"]
    for name in stacks:
        stack = state.stacks[name]
        hidden = [f"({len(stack) - _MOST_OF_A_STACK:,} more)"] * (len(stack) > _MOST_OF_A_STACK)
        notes.append(
            f"{name}: {' '.join([*hidden, *map(str, stack.top(_MOST_OF_A_STACK))]) or '-'}"
        )
    notes += [f"{name}: {' '.join(map(str, state.bags[name])) or '-'}" for name in bags]
    notes += [f"{name}: {state.counters[name]}" for name in counters]
    return list(map(printable, notes))
