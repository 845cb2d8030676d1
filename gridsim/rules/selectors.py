"""The basic selectors: by kind, by terrain and by place."""

from gridsim.errors import GridsimError, listed, ordinal, shown
from gridsim.graphs.access import Cells
from gridsim.model.frame import Cell
from gridsim.model.pieces import survey
from gridsim.model.planes import Kind, as_kind, select
from gridsim.rules.draft import Draft
from gridsim.rules.selector import Selector, as_selector, call_text

EMPTY = Selector(Draft.empty, "EMPTY", "empty")
OCCUPIED = Selector(lambda draft: draft.occupied, "OCCUPIED", "occupied")


def kind(*kinds: Kind) -> Selector:
    """The cells that hold any of `kinds`."""
    name = listed(map(as_kind, kinds), "or")

    def one(draft: Draft) -> int:
        code = draft.palette.codes.get(kinds[0])
        return 0 if code is None else select(draft.planes, draft.occupied, code)

    def several(draft: Draft) -> int:
        cells = 0
        for each in kinds:
            cells |= draft.where(each)
        return cells

    mask = one if len(kinds) == 1 else several
    return Selector(mask, call_text("kind", *kinds), f"of kind {name}", name)


def terrain(name: str) -> Selector:
    """The cells of the terrain `name`, whatever stands on them."""
    return Selector(
        lambda draft: draft.terrain.mask(name), call_text("terrain", name), f"on {name}"
    )


def at(*cells: Cell) -> Selector:
    """Just these cells."""
    return as_selector(cells)


def row(index: int) -> Selector:
    """A row, from 0 at the top or from -1 at the bottom. Past the end it has no cells."""

    def mask(draft: Draft) -> int:
        height = draft.frame.height
        return (
            draft.frame.rows(index % height, index % height + 1) if -height <= index < height else 0
        )

    return Selector(mask, call_text("row", index), _place(index, "row", "bottom"))


def column(index: int) -> Selector:
    """A column, from 0 at the left or from -1 at the right. Past the end it has no cells."""

    def mask(draft: Draft) -> int:
        width = draft.frame.width
        return draft.frame.first_column << index % width if -width <= index < width else 0

    return Selector(mask, call_text("column", index), _place(index, "column", "right"))


def _place(index: int, line: str, far_side: str) -> str:
    if type(index) is not int:
        raise GridsimError(f"a {line} is a whole number, not {shown(index)}")
    if index < 0:
        return f"in the {ordinal(~index)} {line} from the {far_side}"
    return f"in the {ordinal(index)} {line}"


def pieces(among: Cells = OCCUPIED, *, holes_within: Cells, with_holes: bool = False) -> Selector:
    """The pieces whose holes all lie in `holes_within`, and if `with_holes` those holes too.

    A piece is connected cells of one kind, taken from `among`. Its holes are the other cells of its
    bounding box.
    """
    among, within = as_selector(among), as_selector(holes_within)

    def mask(draft: Draft) -> int:
        cells = among._mask(draft) & draft.occupied
        found = survey(draft.frame, draft.palette, draft.planes, cells)
        own, holes = found.fitting(cells, within._mask(draft))
        return own | holes if with_holes else own

    text = call_text("pieces", among, holes_within=within, with_holes=with_holes)
    return Selector(mask, text, f"in a piece whose holes are all {within._phrase}")
