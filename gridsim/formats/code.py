"""Cases from text that has literals in it: tables, JSON, declarations and calls."""

from collections.abc import Iterator
from typing import Any

from gridsim.errors import GridsimError, listed, shown
from gridsim.formats.assembly import ANSWER, Assembly, Given
from gridsim.formats.fields import Text
from gridsim.formats.limits import fault
from gridsim.formats.tokens import Token, changed, lines_of_tokens

_BEFORE_A_CALL = {"return", "assert", "print", "puts", "p", "echo", "await", "if", "eq", "shouldBe"}
_COMPARING = ("assert", "expect", "equal", "_eq", "should", "check")
_NOTHING = Token("mark", "", 0)


def read_code(text: str, line: int, assembly: Assembly) -> None:
    """Adds the cases in `text` to `assembly`.

    If there are calls of `solution`, the rest is taken for a program and only those count.
    """
    hash_is_cell = "#" in assembly.declaration.symbols
    lines = list(lines_of_tokens(text, line, assembly.name_of, hash_is_cell=hash_is_cell))
    variables: dict[str, Token] = {}
    calls = [list(_calls(tokens, variables, assembly)) for tokens in lines]
    values: list[Given] = []
    names: list[str] = []  # on the lines since the last value
    for tokens, called in zip(lines, calls, strict=True):
        if called:
            assembly.add(values)
            values = []
            for arguments in called:
                assembly.add(arguments, one_case=True)
        elif not any(calls) or _stands_alone(tokens, assembly):
            found, unused = _values(tokens, assembly)
            if found and len(names) > 1:
                assembly.add(values)
                values, assembly.columns = [], names + [ANSWER] * (ANSWER not in names)
            elif found and names and found[0].name is None:
                found[0] = found[0]._replace(name=names[0])
            values += found
            # A heading is all names; in a sentence they mean nothing.
            only_names = all(t.sort != "word" or assembly.name_of(t.value) for t in tokens)
            names = [] if found or not only_names else list(dict.fromkeys([*names, *unused]))
    assembly.add(values)


def _stands_alone(tokens: list[Token], assembly: Assembly) -> bool:
    """Whether a line beside calls is data of its own: a row of a table, or a printed answer."""
    first = next((token for token in tokens if token.sort != "mark"), _NOTHING)
    return first.sort == "value" and all(token.sort != "word" for token in tokens)


def _values(tokens: list[Token], assembly: Assembly) -> tuple[list[Given], list[str]]:
    """The values on a line, and the names on it that no value follows."""
    has_list = any(
        token.sort == "value" and isinstance(token.value, list | dict) for token in tokens
    )
    is_prose = any(token.sort == "word" and not assembly.name_of(token.value) for token in tokens)
    found, names = list[Given](), list[str]()
    padded = [_NOTHING, _NOTHING, *tokens, _NOTHING]
    for two_back, before, token, after in zip(padded, padded[1:], tokens, padded[3:], strict=False):
        name = names[-1] if names else None
        if token.sort == "fault":
            raise token.value
        if token.sort == "changed" and assembly.name_of(token.value) not in (None, ANSWER):
            raise changed(token)
        if token.sort in ("word", "value") and isinstance(token.value, str):
            if known := assembly.name_of(token.value):
                names.append(known)
                continue
            if token.sort == "word":
                field = assembly.declaration.fields.get(name or "")
                if (
                    isinstance(field, Text)
                    and before.value in ("=", ":")
                    and after.value in ("", ",", ";")
                ):
                    found.append(Given(token.value, token.line, names.pop()))
                elif _is_unquoted_text(found, assembly) and after.value not in ("=", ":", "("):
                    found.append(Given(token.value, token.line))
                elif not _is_mark(after, "=") or name == ANSWER:
                    names.clear()  # it was not the name of what follows
                continue
        if (
            token.sort == "remark"
            and found
            and found[-1].name != ANSWER
            and _is_mark(before, ")", ";")
        ):
            if any(_is_mark(each, ")") for each in tokens[-3:]):
                found.append(Given(token.value, token.line, ANSWER))
        elif token.sort == "value":
            assigned = _is_mark(before, "=") and two_back.sort == "word"
            if not isinstance(token.value, list | dict) and name is None:
                is_title = not found and (
                    _is_mark(after, ".", ":")
                    or before.sort == "word"
                    or (_is_mark(after, ")") and before is _NOTHING)
                )
                whole_text = isinstance(token.value, str) and "\n" in token.value
                in_call = (
                    _is_mark(before, "(", ",")
                    and _is_mark(after, ")", ",")
                    and not assembly.declaration.board
                )
                if not (whole_text or in_call) and (
                    assigned or is_title or (is_prose and not has_list)
                ):
                    continue
            found.append(Given(token.value, token.line, name))
            names.clear()
    return found, names


def _is_unquoted_text(found: list[Given], assembly: Assembly) -> bool:
    """Whether a word is in the column of a text input, in a row that has begun."""
    columns = assembly.columns
    return 0 < len(found) < len(columns) and isinstance(
        assembly.declaration.fields.get(columns[len(found)]), Text
    )


def _is_mark(token: Token, *marks: str) -> bool:
    return token.sort == "mark" and token.value in marks


def _calls(
    tokens: list[Token], variables: dict[str, Token], assembly: Assembly
) -> Iterator[list[Given]]:
    """The values of each call of `solution` on a line. Assignments go into `variables`."""
    padded, resume = [_NOTHING, *tokens, _NOTHING, _NOTHING], 0
    for index, token in enumerate(tokens):
        before, after, next_but_one = padded[index], padded[index + 2], padded[index + 3]
        if token.sort == "changed" and token.value in variables:
            variables[token.value] = Token("fault", changed(token), token.line)
        if token.sort != "word" or index < resume:
            continue
        value = next_but_one if _is_mark(after, "=") else after
        if value.sort in ("value", "fault"):
            variables[token.value] = value
        is_defined = before.sort == "word" and before.value not in _BEFORE_A_CALL
        if token.value.lower() == "solution" and _is_mark(after, "(") and not is_defined:
            arguments, end = _arguments(tokens, index + 2, variables, assembly)
            if arguments:
                answer = _compared(tokens[resume:index], tokens[end:], variables)
                yield arguments + ([Given(answer.value, answer.line, ANSWER)] if answer else [])
                resume = end


def _arguments(
    tokens: list[Token], start: int, variables: dict[str, Token], assembly: Assembly
) -> tuple[list[Given], int]:
    """A call's arguments, or none if they are not in the text; and where the call ends."""
    end = next((i for i in range(start, len(tokens)) if _is_mark(tokens[i], ")", "(")), len(tokens))
    parts: list[list[Token]] = [[]]
    for token in tokens[start:end]:
        if _is_mark(token, ","):
            parts.append([])
        elif not _is_mark(token, "&", "$", "_", "*") and token.sort != "remark":
            parts[-1].append(token)
    found, unknown = [], None
    for part in filter(None, parts):
        keyword = part[0].value if len(part) == 3 and _is_mark(part[1], "=", ":") else None
        token = part[-1] if len(part) == 1 or keyword else _NOTHING
        token = variables.get(token.value, token) if token.sort == "word" else token
        if broken := next((each for each in (token, *part) if each.sort == "fault"), None):
            raise broken.value
        if token.sort != "value":
            unknown = unknown or part
            continue
        if keyword and not (isinstance(keyword, str) and assembly.name_of(keyword)):
            raise fault(
                token.line,
                f"there is no input {shown(keyword)}, only {listed(assembly.declaration.fields)}",
            )
        found.append(Given(token.value, token.line, keyword and assembly.name_of(keyword)))
    if found and (unknown or end == len(tokens) or tokens[end].value == "("):
        raise _unfinished(unknown or tokens[start - 1 :])
    return _without_lengths(found, len(assembly.declaration.required)), end


def _unfinished(tokens: list[Token]) -> GridsimError:
    if _is_mark(tokens[0], "("):
        return fault(tokens[0].line, "the call opened here is never closed")
    text = " ".join(str(token.value)[:30] for token in tokens[:5])
    return fault(
        tokens[0].line, f"expected a value, or a variable that is given one, not {shown(text)}"
    )


def _without_lengths(arguments: list[Given], wanted: int) -> list[Given]:
    """A C function is given the size of each array after it."""
    kept, sizes = [], list[Any]()
    for given in arguments:
        if len(arguments) > wanted and sizes[:1] == [given.value]:
            sizes.pop(0)
            continue
        kept.append(given)
        rows = given.value if isinstance(given.value, list) else None
        sizes = (
            []
            if rows is None
            else [len(rows), *(len(row) for row in rows[:1] if isinstance(row, list))]
        )
    return kept


def _compared(before: list[Token], after: list[Token], variables: dict[str, Token]) -> Token | None:
    """The value that a call's result is compared with, or that a comment after it gives."""
    stop = next(
        (i for i, t in enumerate(after) if t.sort == "word" and t.value.lower() == "solution"), None
    )
    after = after[:stop]
    around = [*after, *reversed(before)]
    if any(_is_mark(token, "!=", "!==") for token in around):
        return None
    asserting = any(
        t.sort == "word" and any(w in t.value.lower() for w in _COMPARING) for t in around
    )
    if asserting or any(_is_mark(token, "==", "->", "=>", "→") for token in around):
        for token in around:
            token = variables.get(token.value, token) if token.sort == "word" else token
            if token.sort == "value" and (
                type(token.value) is int or "\n" in str(token.value)[:9999]
            ):
                return token
    return next((token for token in after if token.sort == "remark"), None)
