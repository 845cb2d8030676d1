"""Text to cases: JSON by parameter name, or a judge's tab-separated example table."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, Literal, TypeAlias

from gridsim.errors import GridsimError, listed, shown
from gridsim.formats.case import Case
from gridsim.formats.declaration import Declaration

_ANSWERS = ("answer", "result", "return", "expected")


Form: TypeAlias = Literal["table", "stdin", "counted stdin"]


def read_cases(
    text: str, declaration: Declaration, form: Form, own: Callable[[str], list[Case]] | None
) -> list[Case]:
    """The cases in `text`, not yet checked."""
    text = "\n".join(text.removeprefix("\ufeff").splitlines())
    is_json = re.match(r"\s*(\[\s*)?\{", text)
    cases = list(_objects(text) if is_json else _table(text, list(declaration.fields)))
    if not cases:
        raise GridsimError(f"there is no case; expected {listed(declaration.fields)}")
    return cases


def _value(text: str, start: int, first_line: int = 1) -> tuple[Any, int]:
    try:
        return json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        found = shown(text[error.pos :]) if text[error.pos :] else "the end"
        line = first_line + error.lineno - 1
        raise GridsimError(f"line {line}: {error.msg.lower()} at {found}") from None
    except (ValueError, RecursionError):
        raise GridsimError(f"line {first_line}: a value is too long or too deep") from None


def _case(values: Any, line: int) -> Case:
    inputs = values.get("inputs", values) if isinstance(values, dict) else values
    if not isinstance(inputs, dict):
        raise GridsimError(f"line {line}: expected inputs by name, not {shown(inputs)}")
    expected = next((values[name] for name in _ANSWERS if name in values), None)
    return Case({k: v for k, v in inputs.items() if k not in _ANSWERS}, expected, line=line)


def _objects(text: str) -> Iterator[Case]:
    end, line = 0, 1
    while (start := end + len(text[end:]) - len(text[end:].lstrip())) < len(text):
        line += text.count("\n", end, start)
        value, end = _value(text, start)
        yield from (_case(each, line) for each in (value if isinstance(value, list) else [value]))
        line += text.count("\n", start, end)


def _table(text: str, names: list[str]) -> Iterator[Case]:
    header = None
    for line, row in enumerate(text.split("\n"), 1):
        if not (cells := [cell.strip() for cell in row.split("\t") if cell.strip()]):
            continue
        if all(cell.isidentifier() for cell in cells):
            header = cells
            continue
        columns = header or [*names, "result"][: max(len(cells), len(names))]
        if len(cells) != len(columns):
            raise GridsimError(f"line {line}: expected {listed(columns)}, with tabs between")
        values = {}
        for name, cell in zip(columns, cells, strict=True):
            values[name], end = _value(cell, 0, line)
            if cell[end:]:
                raise GridsimError(f"line {line}: unexpected {shown(cell[end:])} after {name}")
        yield _case(values, line)
