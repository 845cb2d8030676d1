"""Text to cases, for any puzzle, from its declared input. docs/input.md shows the forms."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

import attrs

from gridsim.errors import GridsimError, listed, shown
from gridsim.formats.assembly import Assembly, with_answer, with_answers
from gridsim.formats.case import Case
from gridsim.formats.cleaning import cleaned, uncommented
from gridsim.formats.code import read_code
from gridsim.formats.declaration import Declaration
from gridsim.formats.fields import Flag, Number
from gridsim.formats.limits import LimitError, check_cells, check_length, fault
from gridsim.formats.literals import atom
from gridsim.formats.plain import read_plain
from gridsim.formats.sections import Section, sections
from gridsim.formats.sheet import data_lines

OwnFormat: TypeAlias = Callable[[str], list[Case]]

_HAS_LITERALS = re.compile(
    r"""[\[{]\s*+[\[{("'\d-]|[\[{][^\s\[\]{},]*+\s*+,|\]\s*+,?\s*+\[|[\t|=]\ ?\[|[\w@(]\(\s*+(?:["'\[{]|[\w.@]++\()|\(\(\d"""
    r"""|[=:]\ ?[rb]?["'](?!\n)|=\ ?\"\"\"|\A\s*+\[[^\s\[\]]*+\]\s*+\d*\s*\Z|\w:\ ?\[|\{\s*+\w+\ ?:"""
)


def read_cases(text: str, declaration: Declaration, own: OwnFormat | None) -> list[Case]:
    """The cases in `text`, their inputs not yet checked. `own` reads the puzzle's file format."""
    check_length(len(text))
    for separator in (",", ";", "\t", "\n", "\r"):
        check_cells(text.count(separator) - 4096, 1)
    reader = _Reader(declaration, own)
    cases = reader.read(text, 1)
    if not cases:
        start = text.strip()[:40].partition("\n")[0]
        found = f"in {shown(start)}" if start else "the input is empty"
        wanted = listed(declaration.required)
        raise GridsimError(
            f"there is no case {found}; expected {wanted}"
            if start
            else f"there is no case, as {found}; expected {wanted}"
        )
    _check_alike(cases, declaration)
    return cases


def _check_alike(cases: list[Case], declaration: Declaration) -> None:
    """An input that only some cases have was more likely misplaced than left out."""
    for name in declaration.required:
        lacking = [case for case in cases if name not in case.inputs]
        if lacking and len(lacking) < len(cases) and not declaration.is_size(name):
            raise fault(lacking[0].line or 1, f"{name} is missing from the case that starts here")


@attrs.frozen
class _Reader:
    declaration: Declaration
    own: OwnFormat | None
    nested: bool = False

    def read(self, text: str, line: int) -> list[Case]:
        """Comments are left out, unless there is nothing else: then the case was commented out."""
        text, failure = cleaned(text, self.declaration.symbols), None
        try:
            if cases := self._by_sections(text, line):
                return cases
        except LimitError:
            raise
        except GridsimError as error:
            failure = error
        if (bare := uncommented(text)) != text:
            kept = set(text.split("\n")) & set(bare.split("\n"))
            if failure is None or not any(row.strip() for row in kept):
                return self._by_sections(cleaned(bare, self.declaration.symbols), line)
        if failure is not None:
            raise failure
        return []

    def _by_sections(self, text: str, line: int) -> list[Case]:
        cases, last, early = list[Case](), 0, None
        for section in sections(text, [name.lower() for name in self.declaration.fields]):
            section = attrs.evolve(section, line=section.line + line - 1)
            if section.role == "input":
                if found := self._inputs(section):
                    last = len(cases)
                    cases += [with_answer(found[0], *early), *found[1:]] if early else found
                    early = None
            elif (answer := _answer(section.text)) and cases:
                cases[last:] = with_answers(cases[last:], answer, section.line)
            elif answer:
                early = answer, section.line
        return cases

    def _inputs(self, section: Section) -> list[Case]:
        assembly = Assembly(self.declaration, self._string)
        text, line = section.text, section.line
        brackets_are_cells = not self.declaration.symbols.isdisjoint("[]{}()")
        is_code = _HAS_LITERALS.search(text) and (
            '"' in text or "'" in text or not brackets_are_cells
        )
        if self.own is not None:
            if not is_code and re.match(r"\s*[0-9]+ *\n", text):  # stdin, or a title
                with suppress(GridsimError):
                    return read_plain(
                        data_lines(text, line, self.declaration, assembly.name_of), self.declaration
                    )
            is_table = is_code and re.search(
                r"""(?m)^[^;#!\n]*(?:\{\s*["'\w]|["'][^"'\n]*\\n|"{3}|'{3})""", text
            )
            if not is_table and (cases := self._in_own_format(text, line, self.own)):
                return cases
            is_code = is_code or '"' in text
            if not is_code:
                return []
        if is_code:
            read_code(text, line, assembly)
            if assembly.cases:
                return assembly.cases
        if self.own is not None:
            return []
        return read_plain(
            data_lines(text, line, self.declaration, assembly.name_of), self.declaration
        )

    def _in_own_format(self, text: str, line: int, own: OwnFormat) -> list[Case]:
        """The puzzle's own reading, with any number that a line such as `turns: 4` adds."""
        extra = {}
        for name, field in self.declaration.fields.items():
            if isinstance(field, Number | Flag):
                setting = re.compile(
                    rf"(?im)^[ \t]*{re.escape(name)}[ \t]*[:=][ \t]*([\w-]+)[ \t;]*$"
                )
                if len(values := set(setting.findall(text))) > 1:
                    raise fault(
                        line, f"{name} is given as both {listed(map(shown, sorted(values)[:2]))}"
                    )
                extra |= {name: atom(value, line) for value in values}
                text = setting.sub("", text)
        cases = own("\n" * (line - 1) + text.replace("\f", "\n"))
        return [attrs.evolve(case, inputs=case.inputs | extra) for case in cases]

    def _string(self, text: str, line: int) -> list[Case]:
        """The cases in a string of the text. Its lines are not the file's, so all get its line."""
        try:
            cases = [] if self.nested else attrs.evolve(self, nested=True).read(text, 1)
        except GridsimError as error:
            raise type(error)(f"line {line}: in this string, {error}") from None
        if not cases:
            raise fault(line, f"expected {listed(self.declaration.required)}, not {shown(text)}")
        return [Case(case.inputs, case.expected, line=line) for case in cases]


def _answer(text: str) -> str:
    """What an output section gives: its lines up to the first sentence."""
    rows = [row.strip().strip("`*;,") for row in text.replace("\f", "\n").strip().split("\n")]
    rows = rows[1:] if rows[0].lower() in ("복사", "copy") else rows
    if first := re.fullmatch(r"(-?[0-9]+)(?:[가-힣]{1,3}|\s+[(#/].*|\.)", rows[0]):
        return first[1]
    sentence = next(
        (r for r, row in enumerate(rows) if re.search(r"[가-힣]|[a-z]{2}.* .*[a-z]{2}", row[:200])),
        None,
    )
    return "\n".join(row for row in rows[:sentence] if row).strip("\"'")
