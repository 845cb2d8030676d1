"""Strategies for boards, and the obvious set-based geometry to compare with."""

from hypothesis import strategies as st

from gridsim import State

SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


@st.composite
def rows(draw, kinds, height=(1, 6), width=(1, 7)):
    """Nested lists. Repeat a kind to make it common."""
    tall, wide = draw(st.integers(*height)), draw(st.integers(*width))
    random = draw(st.randoms(use_true_random=True))
    return [random.choices(kinds, k=wide) for _ in range(tall)]


def lines(kinds, **size):
    return rows(kinds, **size).map(lambda board: ["".join(row) for row in board])


@st.composite
def states(draw, kinds="...AAB#", *, joins=True, **size):
    """States with walls, and with `joins` any neighbourhood, bounded or torus."""
    options = {}
    if joins:
        options = {"neighbours": draw(st.sampled_from([4, 8])), "torus": draw(st.booleans())}
    return State.from_rows(draw(lines(kinds, **size)), terrain={"wall": "#"}, **options)


def cells_of(board):
    return {(r, c): x for r, row in enumerate(board) for c, x in enumerate(row)}


def where(state, symbols):
    return {cell for cell, x in cells_of(state.to_rows()).items() if x in symbols}


def stepped(grid, cell, delta):
    """The cell one `delta` on, or None beyond the border."""
    r, c = cell[0] + delta[0], cell[1] + delta[1]
    if grid.torus:
        return r % grid.height, c % grid.width
    return (r, c) if 0 <= r < grid.height and 0 <= c < grid.width else None


def around(grid, cell):
    deltas = SIDES + CORNERS * (grid.neighbours == 8)
    return [near for delta in deltas if (near := stepped(grid, cell, delta))]


def parts(cells, near):
    """The connected parts of a set of cells, in reading order."""
    left, found = set(cells), []
    while left:
        part = [min(left)]
        left.remove(part[0])
        for cell in part:
            part += (joined := left.intersection(near(cell)))
            left -= joined
        found.append(set(part))
    return found


def beside(cell, deltas=SIDES):
    return [(cell[0] + down, cell[1] + right) for down, right in deltas]


def box(cells):
    rs, cs = zip(*cells, strict=True)
    return {(r, c) for r in range(min(rs), max(rs) + 1) for c in range(min(cs), max(cs) + 1)}
