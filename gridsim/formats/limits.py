"""How much input is too much. Each limit is checked before what it guards is made."""

from gridsim.errors import GridsimError, shown
from gridsim.model.frame import MAX_CELLS

MAX_BYTES = 64 * 2**20
MAX_DEPTH = 32
MAX_DIGITS = 100


class LimitError(GridsimError):
    """Input past a limit. No other reading of it is worth trying."""


def fault(line: int, reason: str) -> GridsimError:
    """An error at a line of the input."""
    return GridsimError(f"line {line}: {reason}")


def check_length(size: int) -> None:
    """Refuses more bytes, or characters, than the limit."""
    if size > MAX_BYTES:
        raise LimitError(f"the input is past the limit of {MAX_BYTES >> 20} MiB")


def check_cells(count: int, line: int) -> None:
    """Refuses more cells, values or lines than the limit."""
    if count > MAX_CELLS:
        raise LimitError(f"line {line}: the input is past the limit of {MAX_CELLS:,} cells")


def number(digits: str, line: int) -> int:
    """The value of an integer's text, unless it is too long."""
    if len(digits.lstrip("+-")) > MAX_DIGITS:
        raise LimitError(f"line {line}: {shown(digits)} is past the limit of {MAX_DIGITS} digits")
    return int(digits)
