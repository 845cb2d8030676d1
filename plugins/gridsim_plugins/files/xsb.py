"""Sokoban collections: XSB text, run-length rows, `.sok` and `.slc`."""

import re
from collections.abc import Iterator
from itertools import groupby
from xml.parsers import expat

from gridsim import Case, GridsimError
from gridsim_plugins.files.runs import expand, padded

# `.sok` also has letters for the player and the boxes.
_SYMBOLS = str.maketrans("-_pPbB\t", "  @+$* ")
_ROW = re.compile(r"[-_ #$.*@+pPbB0-9|()]+")
_STRANGER = re.compile(r"[^ #$.*@+]")
_WALLED = re.compile(r"[-_ ]*#.*#\s*|[-_ ]*##.*")
_NAMED = re.compile(r"\s*title\s*:(.*)", re.IGNORECASE)


def rows(level: str) -> list[str]:
    """The rows of one level, as a rectangle with spaces for floor."""
    boards = [text for text, _, _ in _boards(level.splitlines())]
    if len(boards) > 1:
        raise GridsimError(f"level: expected one level, but there are {len(boards)}")
    lines = (boards[0] if boards else level.strip("\r\n")).splitlines()
    text = expand("|".join(line.rstrip().removesuffix("|") for line in lines)).translate(_SYMBOLS)
    found = [row.rstrip() for row in padded(text.split("|", 16_000_000), " ")]
    for r, row in enumerate(found):
        if stranger := _STRANGER.search(row):
            raise GridsimError(
                f"level: {stranger[0]!r} at {(r, stranger.start())} is none of # $ . * @ + or floor"
            )
    return padded(found, " ")


def read(text: str) -> Iterator[Case]:
    """The levels of a collection, with their titles."""
    if text.lstrip().startswith("<") and "<Level" in text:
        yield from _from_xml(text.lstrip(), text[: -len(text.lstrip())].count("\n"))
        return
    lines = text.split("\n")
    boards = list(_boards(lines))
    ends, starts = [0, *(end for _, _, end in boards)], [*(at for _, at, _ in boards), len(lines)]
    gaps = [lines[end:start] for end, start in zip(ends, starts, strict=True)]
    # `Title:` lines follow their boards, unless one leads the first and none follows the last.
    ahead = bool(_named(gaps[0]) and not _named(gaps[-1]))
    for n, (level, start, _) in enumerate(boards):
        title = _named(gaps[n][::-1] if ahead else gaps[n + 1]) or _heading(gaps[n])
        yield Case({"level": level}, title=f"level {n + 1}" + _suffix(title, n + 1), line=start + 1)


def _suffix(title: str, number: int) -> str:
    return f" ({title})" if title.lower() not in ("", str(number), f"level {number}") else ""


def _named(lines: list[str]) -> str:
    return next((match[1].strip() for line in lines if (match := _NAMED.match(line))), "")


def _heading(lines: list[str]) -> str:
    said = (line.strip().lstrip(";").strip() for line in reversed(lines) if ":" not in line)
    return next(filter(None, said), "")


def _boards(lines: list[str]) -> Iterator[tuple[str, int, int]]:
    """The text of each board, and the indexes of its first line and of the one after its last."""
    at = 0
    for is_board, group in groupby(_board_lines(lines)):
        size = sum(1 for _ in group)
        text = "\n".join(line.rstrip() for line in lines[at : at + size])
        # One line that is only walls and numbers is a rule or a heading, such as "#1".
        if is_board and (re.search(r"[$@*+]", text) or (size > 2 and "#" in text)):
            yield text, at, at + size
        at += size


def _board_lines(lines: list[str]) -> list[bool]:
    plain = [bool(_ROW.fullmatch(line.rstrip())) and _has_cells(line) for line in lines]
    # A walled row with a slip in it is still a row, or the level would be read as two.
    return [
        is_row
        or (bool(_WALLED.fullmatch(line)) and _is_slip(line) and any(plain[max(n - 1, 0) : n + 2]))
        for n, (line, is_row) in enumerate(zip(lines, plain, strict=True))
    ]


def _has_cells(line: str) -> bool:
    """Whether a line of board characters is a row, and not a number, a heading or a rule."""
    return bool(re.search(r"[#$@*+]|^[-_ ]*\.[-_ .]*$", line)) and not line.rstrip()[-1].isdigit()


def _is_slip(line: str) -> bool:
    return not re.search(r"[^\W\d_pPbB]{3}|\d\s*$|^[# ]*\d+[# ]*$", line)


def _from_xml(text: str, offset: int) -> list[Case]:
    parser, cases = expat.ParserCreate(), list[Case]()
    found: list[list[str]] = []
    opened: list[tuple[str, str, int]] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        opened.append((tag, attributes.get("Id", ""), parser.CurrentLineNumber + offset))
        if len(opened) > 32:
            raise GridsimError(f"line {opened[-1][2]}: elements are nested more than 32 deep")
        if tag == "L":
            found.append([])

    def end(tag: str) -> None:
        _, title, line = opened.pop()
        if tag == "Level":
            level, number = "\n".join("".join(row) or "-" for row in found), len(cases) + 1
            cases.append(
                Case({"level": level}, title=f"level {number}{_suffix(title, number)}", line=line)
            )
            found.clear()

    def characters(data: str) -> None:
        if opened and opened[-1][0] == "L" and found:
            found[-1].append(data)

    def refuse_entities(*_: object) -> None:
        raise GridsimError(f"line {parser.CurrentLineNumber + offset}: entities are not allowed")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = characters, refuse_entities
    try:
        parser.Parse(text.encode(errors="replace").decode(), True)
    except expat.ExpatError as error:
        reason = expat.ErrorString(error.code)
        raise GridsimError(
            f"line {error.lineno + offset}: this is not valid XML: {reason}"
        ) from None
    return cases
