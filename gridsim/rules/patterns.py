"""Finding small pictures on the grid, and rewriting them."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

import attrs

from gridsim.errors import GridsimError, shown
from gridsim.graphs.access import Cells
from gridsim.model import pictures
from gridsim.model.bits import without
from gridsim.model.frame import Cell
from gridsim.model.planes import Kind
from gridsim.model.rows import Rows, measure, rotated_rows
from gridsim.model.terrain import WALL
from gridsim.rules.action import Action, told
from gridsim.rules.draft import Draft
from gridsim.rules.selector import Selector, as_selector, call_text
from gridsim.rules.selectors import EMPTY, OCCUPIED, kind, terrain
from gridsim.rules.simultaneous import Write, write_all

_ANY = "?"
# Each place in a picture, with its symbol before and after.
_Layout: TypeAlias = tuple[tuple[Cell, Kind, Kind], ...]


@attrs.frozen
class _Pattern:
    layouts: tuple[_Layout, ...]  # one for each distinct rotation and mirror image
    meanings: dict[Kind, Selector]
    alike: frozenset[Kind]
    # For each layout, the places that must hold the same kind as an earlier one, with that one.
    twins: list[list[tuple[Cell, Cell]]] = attrs.field(init=False)

    @twins.default
    def _find_twins(self) -> list[list[tuple[Cell, Cell]]]:
        found = []
        for layout in self.layouts:
            first = {symbol: place for place, symbol, _ in reversed(layout) if symbol in self.alike}
            found.append([(at, first[x]) for at, x, _ in layout if first.get(x, at) != at])
        return found

    def matches(self, draft: Draft) -> Iterator[tuple[_Layout, int]]:
        """Each layout that occurs, and the mask of its top left cells."""
        shifted = draft.frame.shifted
        masks = {symbol: meaning._mask(draft) for symbol, meaning in self.meanings.items()}
        for layout, twins in zip(self.layouts, self.twins, strict=True):
            corners = draft.frame.full
            for (down, right), symbol, _ in layout:
                corners &= shifted(masks[symbol], -down, -right)
            for (down, right), (row, col) in twins:
                unlike = 0
                for plane in draft.planes:
                    unlike |= plane ^ shifted(plane, row - down, col - right)
                corners = without(corners, shifted(unlike, -row, -col) if row or col else unlike)
            if corners:
                yield layout, corners


def _parse(
    before: str,
    after: str,
    where: Mapping[str, Cells] | None,
    alike: str,
    rotations: bool,
    mirrors: bool,
) -> _Pattern:
    old, new = (pictures.read(picture.replace("/", "\n"), ".")[0] for picture in (before, after))
    if measure(old) != measure(new) or not old:
        raise GridsimError(
            f"a pattern needs pictures of one size, not {shown(before)} and {shown(after)}"
        )
    views: list[tuple[Rows, Rows]] = [(old, new)]
    if mirrors:
        views.append(([row[::-1] for row in old], [row[::-1] for row in new]))
    if rotations:
        views = [(rotated_rows(a, n), rotated_rows(b, n)) for a, b in views for n in range(4)]
    layouts = [
        tuple(((r, c), a[r][c], b[r][c]) for r in range(len(a)) for c in range(len(a[0])))
        for a, b in views
    ]
    same = frozenset(map(pictures.kind_of, alike))
    given = {
        pictures.kind_of(symbol): as_selector(cells) for symbol, cells in (where or {}).items()
    }
    symbols = dict.fromkeys(symbol for row in old for symbol in row)
    if unused := (same | given.keys()) - symbols.keys():
        raise GridsimError(f"{shown(min(unused, key=str))} is not in the pattern {shown(before)}")
    usual: dict[Kind, Selector] = {".": EMPTY, "#": terrain(WALL), _ANY: EMPTY | ~EMPTY}
    usual |= given | {symbol: OCCUPIED & given.get(symbol, OCCUPIED) for symbol in same}
    meanings = {symbol: usual[symbol] if symbol in usual else kind(symbol) for symbol in symbols}
    return _Pattern(tuple(dict.fromkeys(layouts)), meanings, same)


def pattern(
    picture: str,
    *,
    where: Mapping[str, Cells] | None = None,
    alike: str = "",
    rotations: bool = False,
    mirrors: bool = False,
) -> Selector:
    """The cells of every occurrence of a picture, whose rows may be parted by `/`.

    `.` is empty, `#` a wall, and `?` any cell, which is not selected. A symbol in `where` stands
    for that selection, and all the cells of a symbol in `alike` hold one kind, whichever. Any other
    symbol is a kind.
    """
    wanted = _parse(picture, picture, where, alike, rotations, mirrors)

    def mask(draft: Draft) -> int:
        cells = 0
        for layout, corners in wanted.matches(draft):
            for place, symbol, _ in layout:
                if symbol != _ANY:
                    cells |= draft.frame.shifted(corners, *place)
        return cells

    text = call_text(
        "pattern", picture, where=where, alike=alike or None, rotations=rotations, mirrors=mirrors
    )
    return Selector(mask, text, f"in the pattern {'/'.join(pictures.lines_of(picture))}")


def rewrite(
    before: str,
    after: str,
    *,
    where: Mapping[str, Cells] | None = None,
    alike: str = "",
    rotations: bool = False,
    mirrors: bool = False,
) -> Action:
    """Turns every occurrence of the pattern `before` into `after`, all at once.

    In `after`, `?` or an unchanged symbol leaves its cell alone, and another symbol of `before`
    copies what its first cell held. Refuses if two occurrences disagree about a cell.
    """
    wanted = _parse(before, after, where, alike, rotations, mirrors)
    if any(old != new != _ANY and "#" in (old, new) for _, old, new in wanted.layouts[0]):
        raise GridsimError(f"walls are fixed, so {shown(before)} cannot become {shown(after)}")

    def writes(draft: Draft) -> Iterator[Write]:
        shifted = draft.frame.shifted
        for layout, corners in wanted.matches(draft):
            for (down, right), old, new in layout:
                if new in (old, _ANY):
                    continue
                cells = shifted(corners, down, right)
                source = next((place for place, symbol, _ in layout if symbol == new), None)
                if new == "." or source is None:
                    yield cells, None if new == "." else new
                    continue
                for held, part in draft.by_kind(shifted(corners, *source) & draft.occupied).items():
                    yield (copies := shifted(part, down - source[0], right - source[1])), held
                    cells ^= copies
                yield cells, None

    def run(draft: Draft) -> None:
        walls = draft.terrain.walls
        write_all(draft, "rewrite", [(without(cells, walls), new) for cells, new in writes(draft)])

    text = call_text(
        "rewrite",
        before,
        after,
        where=where,
        alike=alike or None,
        rotations=rotations,
        mirrors=mirrors,
    )
    return Action(
        told("rewrite", run, "rewrote {changed}", f"{shown(before)} changes no cell"), text
    )
