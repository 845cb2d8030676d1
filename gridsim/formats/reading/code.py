"""Cases from text that has literals in it: tables, JSON and declarations."""

from gridsim.formats.fields import Text
from gridsim.formats.reading.assembly import ANSWER, Assembly, Given
from gridsim.formats.reading.calls import Calls
from gridsim.formats.reading.tokens import NOTHING, Token, changed, lines_of_tokens


def read_code(text: str, line: int, assembly: Assembly) -> None:
    """Adds the cases in `text` to `assembly`.

    If there are calls of `solution`, the other lines that have words are taken for a program.
    """
    hash_is_cell = "#" in assembly.declaration.symbols
    lines = list(lines_of_tokens(text, line, assembly.name_of, hash_is_cell=hash_is_cell))
    calls = list(map(Calls(assembly).on_line, lines))
    is_program = any(calls)
    values: list[Given] = []
    heading: list[str] = []  # the names on the lines since the last value
    for tokens, called in zip(lines, calls, strict=True):
        if called:
            assembly.add(values)
            values = []
            for arguments in called:
                assembly.add(arguments, one_case=True)
        elif not (is_program and any(token.sort in ("word", "fault") for token in tokens)):
            row = _Row(tokens, assembly)
            if row.values and len(heading) > 1:
                assembly.add(values)
                values, assembly.columns = [], heading + [ANSWER] * (ANSWER not in heading)
            elif row.values and heading and row.values[0].name is None:
                row.values[0] = row.values[0]._replace(name=heading[0])
            values += row.values
            heading = [] if row.values or row.is_prose else list(dict.fromkeys(heading + row.names))
    assembly.add(values)


class _Row:
    """The values on a line, and the names on it that no value follows."""

    def __init__(self, tokens: list[Token], assembly: Assembly) -> None:
        self.assembly, self.values, self.names = assembly, list[Given](), list[str]()
        self.has_list = any(token.is_list for token in tokens)
        self.is_prose = any(t.sort == "word" and not assembly.name_of(t.value) for t in tokens)
        padded = [NOTHING, *tokens, NOTHING]
        for before, token, after in zip(padded, tokens, padded[2:], strict=False):
            name = assembly.name_of(token.value) if isinstance(token.value, str) else None
            if token.sort == "fault":
                raise token.value
            if token.sort == "changed" and name not in (None, ANSWER):
                raise changed(token)
            if name and token.sort in ("word", "value"):
                self.names.append(name)
            elif token.sort == "value" and self._is_data(before, token, after):
                self._take(token)
            elif token.sort == "word":
                self._word(before, token, after)

    def _take(self, token: Token) -> None:
        self.values.append(Given(token.value, token.line, self.names[-1] if self.names else None))
        self.names.clear()

    def _is_data(self, before: Token, token: Token, after: Token) -> bool:
        """Whether a value is part of a case, and not of a title or of some other variable."""
        if self.names or token.is_list or (isinstance(token.value, str) and "\n" in token.value):
            return True
        numbers_a_title = before.sort == "word" or after.is_mark(".", ":", ")")
        if before.is_mark("=") or (numbers_a_title and not self.values):
            return False
        return self.has_list or not self.is_prose

    def _word(self, before: Token, token: Token, after: Token) -> None:
        """A word is a value only where text is due."""
        columns, place = self.assembly.columns, len(self.values)
        if self.names:
            due = self.names[-1] if before.is_mark("=", ":") else None
        else:
            due = columns[place] if 0 < place < len(columns) else None
        field = self.assembly.declaration.fields.get(due or "")
        if isinstance(field, Text) and not after.is_mark("=", ":", "("):
            self._take(token)
        else:
            self.names.clear()  # they were not the names of what follows
