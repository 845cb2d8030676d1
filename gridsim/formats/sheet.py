"""Lines without brackets, as words and as cells."""

import re
from collections.abc import Callable, Iterator

import attrs

from gridsim.formats.declaration import Declaration
from gridsim.formats.fields import Board, Text
from gridsim.formats.limits import fault

_LINE = re.compile(r"[^\n\f]+")
_RULE = re.compile(r"[-=_*~|:+ ]*[-=_*~]{3}[-=_*~|:+ ]*|[-|: ]*-[-|: ]*\|[-|: ]*|sep=.")
_LABEL = re.compile(r"\W{0,4}([^\W\d]\w{0,40})\W{0,2}?(?:\s*[:=]\s*|[\t,;]+|\s*$|\s+(?=[-\d]+$))")
_INTEGER = re.compile(r"[+-]?[0-9]+")


@attrs.define
class Line:
    """A line that may hold data."""

    number: int
    text: str
    gap: int  # how many lines without data come before it
    label: str | None  # the input that it starts, if it was named
    delimiter: str | None = None

    def words(self) -> list[str]:
        """Its words, whatever parts them."""
        text = self.text.replace(self.delimiter, " ") if self.delimiter else self.text
        return [word.strip("\"'") for word in text.split()] if _has_quotes(text) else text.split()

    def integers(self) -> list[str]:
        """Its words, if they are one or two integers."""
        words = self.words() if len(self.text) < 4096 else []
        return words if len(words) <= 2 and all(map(_INTEGER.fullmatch, words)) else []

    def cells(self, board: Board) -> list[str] | str:
        """Its cells, blank ones too, or the string of them if nothing parts them."""
        text = self.text.strip(" ")
        if self.delimiter and self.delimiter in text:
            cells = (
                text.removeprefix("|").removesuffix("|") if self.delimiter == "|" else text
            ).split(self.delimiter)
            if " " in text or _has_quotes(text):
                cells = [cell.strip().strip("\"'") for cell in cells]
            if board.numeric or len(cells[0]) < 2 or any(cells[1:]):
                return cells
        if board.empty == " " or " " in board.kinds:
            return self.text
        words = self.words()
        return words[0] if len(words) == 1 else words


def _has_quotes(text: str) -> bool:
    return '"' in text or "'" in text


def data_lines(
    text: str, first: int, declaration: Declaration, name_of: Callable[[str], str | None]
) -> list[Line]:
    """The lines of `text` that are not blank, comments, rules or titles."""
    symbols, board = declaration.symbols, declaration.fields.get(declaration.board or "")
    lines = list(_lines(text, first, symbols, name_of))
    marks = [mark for mark in (",", ";", "|", "\t") if mark not in symbols and mark in text]
    for line in lines:
        line.delimiter = max(marks, key=line.text.count, default=None)
        if line.delimiter and (line.delimiter not in line.text or _is_only_space(line, board)):
            line.delimiter = None
    if isinstance(board, Board):
        blanks_are_cells = not board.full and not any(_shows_empty(line, board) for line in lines)
        lines = _without_titles(lines, declaration, board, blanks_are_cells)
    if len(lines) > len(declaration.required) and (spacing := min(line.gap for line in lines[1:])):
        for line in lines:  # a blog may leave a blank line after each
            line.gap -= spacing
    return lines


def _lines(
    text: str, number: int, symbols: frozenset[str], name_of: Callable[[str], str | None]
) -> Iterator[Line]:
    marks = "|".join(
        re.escape(mark)
        for mark in ("//", "#", "/*", "*/")
        if mark[0] not in symbols or mark == "//"
    )
    comment = re.compile(rf"(?:^|(?<=[ \t]))(?:{marks}).*|(?<=\S)  +# \w\w.*")
    end, gap, label = 0, 0, None
    for match in _LINE.finditer(text):
        breaks = text.count("\n", end, match.start())
        number, gap, end = number + breaks, gap + max(breaks - 1, 0), match.end()
        line = (
            comment.sub("", match[0]) if "#" in match[0] or "/" in match[0] else match[0]
        ).rstrip(" ")
        if len(line) < 400 and _RULE.fullmatch(line) and not set(line) <= symbols:
            continue
        if (
            (named := _LABEL.match(line))
            and (name := name_of(named[1]))
            and not (named[0] == line and set(line) <= symbols)
        ):
            line, label, gap = line[named.end() :], name, gap + 1
        if line:
            yield Line(number, line, gap, label)
            gap, label = 0, None
        elif not match[0].strip():
            gap += 1


def _is_only_space(line: Line, board: object) -> bool:
    """Whether a line's tabs are an indent or trail it, and part no cells."""
    text = line.text.strip()
    wide = isinstance(board, Board) and not board.numeric and len(text) > 1
    return line.delimiter == "\t" and "\t" not in text and (" " in text or wide)


def _shows_empty(line: Line, board: Board) -> bool:
    return str(board.empty) in line.text and str(board.empty) in line.cells(board)


def _without_titles(
    lines: list[Line], declaration: Declaration, board: Board, blanks_are_cells: bool
) -> list[Line]:
    has_words = any(isinstance(field, Text) for field in declaration.fields.values())
    known = dict.fromkeys(map(ord, [*declaration.symbols, *"0123456789 \t,;|\"'"]))
    kept: list[Line] = []
    gap, in_sheet = 0, any(line.delimiter and line.words() for line in lines)
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if not line.words():
            is_title = not (blanks_are_cells and in_sheet)
        elif line.label or not (line.text.translate(known) or has_words):
            is_title = False
        else:
            neighbours = [kept[-1]] if kept and not (line.gap or gap) else []
            neighbours += [following] if following and not following.gap else []
            is_title = _is_title(
                line, neighbours, board, known, bool(kept) and declaration.script is not None
            )
        if is_title:
            gap += line.gap + 1
        else:
            line.gap, gap = line.gap + gap, 0
            kept.append(line)
    return kept


def _is_title(
    line: Line, neighbours: list[Line], board: Board, known: dict[int, None], may_be_moves: bool
) -> bool:
    """Whether a line with strange characters is prose, and not data with a slip in it."""
    words = line.words()
    if board.numeric:
        numbers = sum(1 for word in words if not word.translate(known))
        return (
            bool(re.search(r"[^\W\d]{2}|[가-힣]", line.text))
            and numbers <= max(len(words) - numbers, 1)
        ) or (numbers == 0 and line.delimiter is not None)
    if may_be_moves and all(len(word) <= 2 and word.isascii() for word in words):
        return False
    if len(words) > 1:
        return any(
            len(word) > 1 and re.search(r"[a-z]{2}|[^\W\x00-\x7f]|\w:", word) for word in words
        ) and not any(
            len(near.cells(board)) == len(line.text.strip())
            and " " not in near.text.strip()
            and 2 * len(line.text.translate(known)) < len(line.text) / 2
            for near in neighbours
        )
    strange = len(words[0].translate(known))
    if 2 * strange <= len(words[0]):
        return False
    for near in neighbours:
        if len(near.cells(board)) == len(words[0]):
            if near.text.translate(known):
                return False
            raise fault(
                line.number,
                f"{words[0][:60]!r} may be a title or a row; put a blank line between a title and the board",
            )
    return True
