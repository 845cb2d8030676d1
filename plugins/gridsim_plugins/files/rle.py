"""Life patterns: RLE and `.cells`."""

import re
from collections.abc import Iterator

import attrs

from gridsim import Case, GridsimError
from gridsim_plugins.files.runs import check_size, expand, padded

_HEADER = re.compile(
    r"x\s*=\s*-?([0-9]{1,20})\s*,\s*y\s*=\s*-?([0-9]{1,20})\s*(?:,\s*(?:rule\s*=(.*))?)?",
    re.IGNORECASE,
)
_RULES = [
    re.compile(r"b(?P<birth>[0-8]*)/?s(?P<survival>[0-8]*)"),
    re.compile(r"s(?P<survival>[0-8]*)/?b(?P<birth>[0-8]*)"),
    re.compile(r"(?P<survival>[0-8]*)/(?P<birth>[0-8]*)"),
]
_TORUS = re.compile(r"t([1-9][0-9]{0,19})(?:,([1-9][0-9]{0,19}))?")
_ALIVE = str.maketrans("bo*AB", ".OOO.")


@attrs.frozen
class Pattern:
    """Rows of `.` and `O`, and the rule to run them by."""

    rows: list[str]
    birth: list[int]
    survival: list[int]
    torus: bool


def read(text: str) -> Iterator[Case]:
    """The one case of a pattern file, if `text` looks like one."""
    lines = [line.strip() for line in text.split("\n")]
    body = [line for line in lines if line and line[0] not in "#!"]
    name = next(
        (m[1].strip() for line in lines if (m := re.match(r"(?:#N|!Name:)(.*)", line))), None
    )
    if not body:
        return
    if re.match(r"[xX]\s*=", body[0]) or re.fullmatch(r"[0-9bo$.O* ]+(!.*)?", body[0]):
        yield Case({"pattern": text}, title=name)


def parse(text: str) -> Pattern:
    """A pattern in either format. Without a rule it is Conway's, B3/S23, on the plane."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1)]
    rule = next((line[2:] for _, line in lines if line.startswith("#r")), "B3/S23")
    rule = next((line[6:] for _, line in lines if line.lower().startswith("!rule:")), rule)
    lines = [(number, line) for number, line in lines if not line.startswith("#")]
    body = [(number, line) for number, line in lines if line and not line.startswith("!")]
    if body and body[0][1][0] in "xX":
        number, first = body[0]
        if not (header := _HEADER.fullmatch(first)):
            raise _fault(
                number, f"expected a header like x = 3, y = 2, rule = B3/S23, not {first[:60]!r}"
            )
        check_size(int(header[2]), int(header[1]))
        rows = _from_rle([each for each in lines if each[0] > number])
        return _with_rule(rows, header[3] or rule, number)
    if any(re.search(r"[0-9b$!]", line) for _, line in body[:1]):
        return _with_rule(_from_rle([each for each in lines if each[0] >= body[0][0]]), rule, 1)
    if not body:
        raise GridsimError("pattern: there are no cells; expected RLE or .cells text")
    return _with_rule(_from_cells([each for each in lines if each[0] >= body[0][0]]), rule, 1)


def _fault(line: int, reason: str) -> GridsimError:
    return GridsimError(f"line {line} of the pattern: {reason}")


def _from_cells(lines: list[tuple[int, str]]) -> list[str]:
    rows = [(number, line) for number, line in lines if not line.startswith("!")]
    for number, line in rows:
        if stranger := re.search(r"[^.O*o]", line):
            raise _fault(number, f"expected . or O, not {stranger[0]!r}")
    return [line.translate(_ALIVE) for _, line in rows]


def _from_rle(lines: list[tuple[int, str]]) -> list[str]:
    parts = []
    for number, line in lines:
        runs, end, _ = line.partition("!")
        if stranger := re.search(r"[^0-9boBOA.$\s]", runs):
            raise _fault(number, f"expected b, o, $ or a count, not {stranger[0]!r}")
        parts.append("".join(runs.split()))
        if end:
            return expand("".join(parts)).translate(_ALIVE).rstrip("$").split("$")
    raise _fault(lines[-1][0] if lines else 1, "the pattern is cut off; RLE ends with !")


def _with_rule(rows: list[str], text: str, line: int) -> Pattern:
    rule, colon, space = "".join(text.lower().split()).partition(":")
    match = next(
        filter(None, (form.fullmatch("b3/s23" if rule == "life" else rule) for form in _RULES)),
        None,
    )
    if match is None:
        raise _fault(line, f"the rule {text.strip()[:60]!r} is malformed; write it like B3/S23")
    birth, survival = (sorted(set(map(int, match[part]))) for part in ("birth", "survival"))
    if 0 in birth:
        raise _fault(line, "a rule with B0 would fill the plane, and is not supported")
    if not colon:
        return Pattern(padded(rows, "."), birth, survival, torus=False)
    if not (torus := _TORUS.fullmatch(space)):
        raise _fault(
            line, f"{space[:60]!r} is not a torus; write its width and height like :T72,48"
        )
    width, height = int(torus[1]), int(torus[2] or torus[1])
    rows = [row.rstrip(".") for row in rows]
    if any(rows[height:]) or max(map(len, rows)) > width:
        raise _fault(line, f"the pattern does not fit its torus of {width} by {height}")
    return Pattern(padded(rows[:height], ".", height, width), birth, survival, torus=True)
