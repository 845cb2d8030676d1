"""How one cell is drawn: its floor or terrain, its piece or ghost, and its mark."""

from collections.abc import Iterator
from typing import NamedTuple

from gridsim.model.frame import Cell
from gridsim.views.marks import Mark
from gridsim.views.shapes import (
    ALARM,
    FLOOR,
    INK,
    PAPER,
    REACHED,
    ROUTE,
    Box,
    Line,
    Point,
    Shape,
    Text,
    Tile,
    blend,
    clipped,
    length,
)
from gridsim.views.theme import ink_on

GHOSTLY = 0.8  # how much paper is in the colour of a ghost
SMALLEST_LETTERED = 12  # the side of the smallest cell that has room for a glyph
_SMALLEST_BADGED = 20

# The strokes on a badge, in a square from -1 to 1.
_SIGNS: dict[Mark | None, tuple[tuple[Point, ...], ...]] = {
    "removed": (((-0.8, -0.8), (0.8, 0.8)), ((-0.8, 0.8), (0.8, -0.8))),
    "picked": (((0, 1), (0, -1)), ((-0.9, -0.1), (0, -1), (0.9, -0.1))),
    "dropped": (((0, -1), (0, 1)), ((-0.9, 0.1), (0, 1), (0.9, 0.1))),
    "refused": (((0, -1), (0, 0.1)), ((0, 0.95), (0, 1))),
}


class Face(NamedTuple):
    """The colour and the glyph of a piece or a terrain."""

    colour: str
    glyph: str


class Look(NamedTuple):
    """All that decides how a cell is drawn."""

    piece: Face | None = None
    ghost: bool = False
    joins: tuple[Cell, ...] = ()  # the steps to the cells around that are of the same piece
    mark: Mark | None = None
    terrain: Face | None = None
    wall: bool = False
    reached: bool = False
    floor: bool = True


def tile(look: Look, side: int) -> Tile:
    """The shapes of a cell."""
    return Tile(side, (*_ground(look, side), *_piece(look, side), *_badge(look.mark, side)))


def _square(side: float, inset: float, colour: str, roundness: float) -> Box:
    inner = side - 2 * inset
    return Box(inset, inset, inner, inner, colour, inner * roundness)


def _ground(look: Look, side: int) -> Iterator[Shape]:
    gap = 1 if side >= _SMALLEST_BADGED else 0.5 if side >= 6 else 0
    floor = REACHED if look.reached else FLOOR
    if look.terrain is None:
        if look.floor:
            yield _square(side, gap, floor, 0.12)
        if look.reached and look.piece is None:
            yield _square(side, side * 0.45, blend(REACHED, ROUTE, 0.5), 0.5)
        return
    colour, glyph = look.terrain
    if look.wall:
        yield _square(side, gap / 2, colour, 0.05)
        if glyph:
            yield from _label(glyph, side, side * 0.8, ink_on(colour))
        elif side >= SMALLEST_LETTERED:
            for start, end in ((0.2, 0.55), (0.2, 0.8), (0.45, 0.8)):
                hatch = (start * side, end * side), (end * side, start * side)
                yield Line(hatch, blend(colour, PAPER, 0.25), side / 28)
        return
    # The frame runs outside any piece, so that terrain shows under one.
    inside = floor if look.reached else blend(colour, PAPER, GHOSTLY)
    yield _square(side, gap, colour, 0.12)
    yield _square(side, gap + max(side * 0.06, 0.8), inside, 0.08)
    if look.piece is None and glyph:
        yield from _label(glyph, side, side * 0.7, INK)
    elif look.piece is None:
        yield _square(side, side * 0.3, colour, 0.5)
        yield _square(side, side * 0.39, inside, 0.5)


def _piece(look: Look, side: int) -> Iterator[Shape]:
    if look.piece is None:
        return
    colour, glyph = look.piece
    inset = side * (0.17 if look.terrain else 0.07)
    rim = max(side * 0.05, 0.8)
    if look.ghost:
        yield from _body(side, inset, blend(colour, PAPER, 0.25), look.joins, 0.4)
        yield from _body(side, inset + rim * 0.8, blend(colour, PAPER, GHOSTLY), look.joins, 1)
    elif look.mark and side >= 6:
        edge = ALARM if look.mark == "refused" else INK
        yield from _body(side, inset - rim * 0.4, edge, look.joins, 0.4)
        yield from _body(side, inset + rim * 0.8, colour, look.joins, 1)
    else:
        yield from _body(side, inset, colour, look.joins, 1)
    ink = blend(colour, INK, 0.5) if look.ghost else ink_on(colour)
    yield from _label(glyph, side, side - 2 * inset - side * 0.08, ink)


def _body(
    side: int, inset: float, colour: str, joins: tuple[Cell, ...], overlap: float
) -> Iterator[Box]:
    """A round square with a bridge to each joined cell. Bridges overlap, or a seam would show."""
    inner, half = side - 2 * inset, side / 2
    yield Box(inset, inset, inner, inner, colour, max(side * 0.24 - inset, side * 0.08))
    spans = {-1: (-overlap, half + overlap), 0: (inset, inner), 1: (half, half + overlap)}
    for down, right in joins:
        (x, width), (y, height) = spans[right], spans[down]
        yield Box(x, y, width, height, colour)


def _label(glyph: str, side: int, room: float, colour: str) -> Iterator[Text]:
    if not glyph.strip() or side < SMALLEST_LETTERED:
        return
    size = max(min(max(side * 0.46, 9), room / max(length(glyph, 1), 0.1)), min(side * 0.4, 8))
    text = clipped(glyph, size, room + 1)
    yield Text(side / 2, side / 2 + size * 0.355, text, size, colour, "middle", bold=size > 11)


def _badge(mark: Mark | None, side: int) -> Iterator[Shape]:
    if mark not in _SIGNS or (side < _SMALLEST_BADGED and mark != "refused"):
        return
    radius = side * (0.16 if side >= _SMALLEST_BADGED else 0.4)
    x, y, reach = side - radius - 0.5, radius + 0.5, radius * 0.48
    colour = ALARM if mark == "refused" else INK
    yield Box(x - radius, y - radius, 2 * radius, 2 * radius, colour, radius)
    for stroke in _SIGNS[mark]:
        yield Line(tuple((x + a * reach, y + b * reach) for a, b in stroke), PAPER, radius * 0.26)
