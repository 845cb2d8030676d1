"""The other twelve puzzles against plain solutions that share no code with them."""

from collections import Counter
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

import gridsim
from support.boards import CORNERS, SIDES, beside, box, cells_of, lines, parts, rows

load = cache(gridsim.load)
DELTAS = dict(zip("udlr", SIDES, strict=True))


def filled(board, empty="."):
    return {cell: x for cell, x in cells_of(board).items() if x != empty}


def fallen(cells, height):
    return {
        (height - 1 - sum(y > r and x == c for y, x in cells), c): k for (r, c), k in cells.items()
    }


def groups(cells):
    return [
        g for k in set(cells.values()) for g in parts([c for c in cells if cells[c] == k], beside)
    ]


def cascade(board, find):
    """How many cells go in each round."""
    cells = filled(board)
    while gone := find(cells):
        yield len(gone)
        cells = fallen({cell: x for cell, x in cells.items() if cell not in gone}, len(board))


@given(lines("AAAB"))
def test_friends4(board):
    def squares(cells):
        boxes = [box([(r, c), (r + 1, c + 1)]) for r, c in cells]
        return set().union(*(b for b in boxes if len({cells.get(cell) for cell in b}) == 1))

    assert load("friends4").answer(board=board) == sum(cascade(board, squares))


@given(lines("RRGB.", height=(1, 12)))
def test_puyo(board):
    rounds = cascade(board, lambda cells: set().union(*(g for g in groups(cells) if len(g) > 3)))
    assert load("puyo").answer(board=board) == len(list(rounds))


@given(rows([1, 1, 1, 0], height=(1, 9), width=(1, 10)))
def test_cheese(board):
    cheese, hours, room = set(filled(board, 0)), 0, box([(-1, -1), (len(board), len(board[0]))])
    while cheese:
        air = parts(room - cheese, beside)[0]
        cheese, hours = {c for c in cheese if len(air.intersection(beside(c))) < 2}, hours + 1
    assert load("cheese").answer(board=board) == hours


@given(lines("xx."), st.lists(st.integers(0, 99), max_size=8))
def test_mineral(board, throws):
    floor, cave, heights = len(board) - 1, set(filled(board)), []
    cave = set().union(*(part for part in parts(cave, beside) if max(part)[0] == floor))
    board = ["".join(".x"[(r, c) in cave] for c in range(len(row))) for r, row in enumerate(board)]
    for throw in throws:
        hit = sorted(
            (cell for cell in cave if cell[0] == throw % len(board)), reverse=len(heights) % 2
        )
        rest = cave - set(hit[:1])
        afloat = [part for part in parts(rest, beside) if max(part)[0] < floor]
        if len(afloat) > 1:  # the judge promises otherwise
            continue
        cluster = set().union(*afloat)
        rest -= cluster
        while cluster and all(r < floor and (r + 1, c) not in rest for r, c in cluster):
            cluster = {(r + 1, c) for r, c in cluster}
        cave = rest | cluster
        heights.append(len(board) - throw % len(board))
    assert set(filled(load("mineral").answer(board=board, heights=heights).split())) == cave


@given(rows([0, 2, 2, 4, 8], height=(1, 3), width=(1, 4)))
def test_2048(board):
    def left(row):
        tiles, merged = [x for x in row if x], []
        while tiles:
            tile = tiles.pop(0)
            merged.append(tile + tiles.pop(0) if tiles[:1] == [tile] else tile)
        return tuple(merged + [0] * (len(row) - len(merged)))

    boards = {tuple(map(tuple, board))}
    for _ in range(5):
        for _ in range(3):
            boards |= {tuple(zip(*b[::-1], strict=True)) for b in boards}
        boards = {tuple(map(left, b)) for b in boards}
    assert load("2048").answer(board=board) == max(max(map(max, b)) for b in boards)


@st.composite
def mazes(draw, kinds, pieces):
    board = draw(rows(kinds, height=(2, 6), width=(2, 7)))
    places = draw(st.permutations(list(cells_of(board))))
    for (r, c), piece in zip(places, pieces, strict=False):
        board[r][c] = piece
    return ["".join(row) for row in board]


def fewest(start, following, won):
    layer, seen, depth = {start}, {start}, 0
    while layer and not any(map(won, layer)):
        layer = {after for state in layer for after in following(state)} - seen
        seen, depth = seen | layer, depth + 1
    return depth if layer else -1


@given(mazes("....#", "RBO"))
def test_marbles(board):
    cells = cells_of(board)
    red, blue, hole = (next(c for c in cells if cells[c] == x) for x in "RBO")

    def tilts(marbles):
        for down, right in SIDES:
            now = list(marbles)
            for which in [0, 1] * 8:
                ahead = now[which] and (now[which][0] + down, now[which][1] + right)
                if cells.get(ahead, "#") != "#" and ahead not in now:
                    now[which] = None if ahead == hole else ahead
            if now[1]:
                yield tuple(now)

    tilted = fewest((red, blue), tilts, lambda marbles: marbles[0] is None)
    assert load("marbles").answer(board=board) == (tilted if tilted <= 10 else -1)


@given(mazes("...D", "RG"))
def test_ricochet(board):
    cells = cells_of(board)

    def slides(cell):
        for down, right in SIDES:
            r, c = cell
            while cells.get((r + down, c + right), "D") != "D":
                r, c = r + down, c + right
            yield r, c

    expected = fewest(next(c for c in cells if cells[c] == "R"), slides, lambda c: cells[c] == "G")
    run = load("ricochet").run(board=board)
    assert (run.answer, len(run.moves)) == (expected, max(expected, 0))


@given(lines("..**$aAbBC"), st.sampled_from(["", "a", "c"]))
def test_keys(board, keys):
    cells, held = cells_of(board), set(keys)
    for _ in range(4):
        shut = {c for c, x in cells.items() if x == "*" or (x.isupper() and x.lower() not in held)}
        walked = parts(box([(-1, -1), (len(board), len(board[0]))]) - shut, beside)[0]
        held |= (found := Counter(cells.get(cell) for cell in walked)).keys()
    assert load("keys").answer(board=board, keys=keys) == found["$"]


@given(rows([1, 1, 2, 3], height=(1, 4), width=(1, 5)), st.lists(st.integers(0, 999)))
def test_samegame(board, clicks):
    moves = [divmod(click % len(cells_of(board)), len(board[0])) for click in clicks]
    cells, score = filled(board), 0
    for move in moves:
        if len(group := next((g for g in groups(cells) if move in g), ())) > 1:
            cells = fallen({c: x for c, x in cells.items() if c not in group}, len(board))
            columns = sorted({c for _, c in cells})
            cells = {(r, columns.index(c)): x for (r, c), x in cells.items()}
            score += (len(group) - 2) ** 2 + 1000 * (not cells)
    assert load("samegame").answer(board=board, moves=moves) == score


@given(
    lines(".O"),
    st.sets(st.integers(1, 8)),
    st.sets(st.integers(0, 8)),
    st.booleans(),
    st.integers(0, 6),
)
def test_life(board, birth, survival, torus, generations):
    alive, height, width = set(filled(board)), len(board), len(board[0])
    for _ in range(generations):
        near = [n for cell in alive for n in beside(cell, SIDES + CORNERS)]
        counts = Counter((r % height, c % width) if torus else (r, c) for r, c in near)
        alive = {c for c in {*counts, *alive} if counts[c] in (survival if c in alive else birth)}
    rule = "B{}/S{}".format(*("".join(map(str, part)) for part in (birth, survival)))
    body = "$".join(board).replace(".", "b").replace("O", "o")
    pattern = f"x = {width}, y = {height}, rule = {rule}{f':T{width},{height}' * torus}\n{body}!"
    run = load("life").run(pattern=pattern, generations=generations)
    assert (run.answer, set(run.states[-1].grid.occupied)) == (len(alive), alive)


@given(mazes("    #", "@$."), st.lists(st.sampled_from("udlr")))
def test_sokoban(board, moves):
    board = ["#" * (len(board[0]) + 2), *(f"#{row}#" for row in board), "#" * (len(board[0]) + 2)]
    cells = cells_of(board)
    start = tuple(next(c for c in cells if cells[c] == x) for x in "@$")

    def step(state, delta):
        [ahead], crate = beside(state[0], [delta]), state[1]
        pushed = beside(crate, [delta])[0] if ahead == crate else crate
        return state if "#" in (cells[ahead], cells[pushed]) else (ahead, pushed)

    game, level = load("sokoban"), "\n".join(board)
    won = lambda state: cells[state[1]] == "."  # noqa: E731
    assert game.answer(level=level) == fewest(start, lambda s: [step(s, d) for d in SIDES], won)
    state, plain = game.start(level=level), start
    for move in moves:
        state, plain = game.step(state, move), step(plain, DELTAS[move])
    assert dict(state.grid) == dict(zip(plain, "@$", strict=True))


def test_rushhour_moves_and_a_won_position_that_still_has_some():
    game = load("rushhour")
    state = game.start(board="o.BoAAB...x.CC..")
    assert game.moves(state) == ["C+1", "C+2"]
    assert game.step(state, "B+1") == game.step(state, "Z+1") == state
    won = game.step(game.start(board="....\nAA..\n....\n...."), "A+2")
    assert (game.won(won), game.moves(won)) == (True, ["A-1", "A-2"])
