"""crane, blocks and forklift against plain solutions that share no code with them."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridsim
from support.boards import CORNERS, SIDES, beside, box, cells_of, lines, parts, rows

MODS = st.lists(st.sampled_from(["gravity", "blast", "diagonal"]), unique=True).map(tuple)
load = cache(gridsim.load)


def take(cells, gone, height, mods):
    """Removes `gone` from a dict of cells, and applies the mods."""
    cells = {cell: x for cell, x in cells.items() if cell not in gone}
    for mod in mods if gone else ():
        if mod == "blast":
            ring = {near for cell in gone for near in beside(cell)} - gone
            cells = {cell: x for cell, x in cells.items() if cell not in ring}
        elif mod == "gravity":
            below = {(r, c): sum(y > r and x == c for y, x in cells) for r, c in cells}
            cells = {(height - 1 - below[r, c], c): x for (r, c), x in cells.items()}
    return cells


@settings(max_examples=300)
@given(lines("AABC."), st.lists(st.sampled_from(["A", "B", "C", "BB", "CC", "Z"])), MODS)
def test_forklift(storage, requests, mods):
    cells = {cell: x for cell, x in cells_of(storage).items() if x != "."}
    deltas = SIDES + CORNERS * ("diagonal" in mods)
    yard = box([(-1, -1), (len(storage), len(storage[0]))])
    for request in requests:
        outside = parts(yard - set(cells), lambda cell: beside(cell, deltas))[0]
        wanted = {cell for cell, x in cells.items() if x == request[0]}
        gone = {c for c in wanted if len(request) == 2 or outside.intersection(beside(c, deltas))}
        cells = take(cells, gone, len(storage), mods)
    game = load("forklift", mods)
    run = game.run(storage=storage, requests=requests)
    assert game.answer(storage=storage, requests=requests) == run.answer == len(cells)
    assert dict(run.states[-1].grid) == cells


@given(rows([0, 1, 1, 2, 300]), st.lists(st.integers(0, 99), max_size=30), MODS)
def test_crane(board, picks, mods):
    moves = [pick % len(board[0]) + 1 for pick in picks]
    left, basket, popped = [list(row) for row in board], [], 0
    for move in moves:
        if row := next((row for row in left if row[move - 1]), None):
            basket.append(row[move - 1])
            row[move - 1] = 0
            if basket[-2:] == basket[-1:] * 2:
                basket, popped = basket[:-2], popped + 2
    game = load("crane", mods)
    run = game.run(board=board, moves=moves)
    assert game.answer(board=board, moves=moves) == run.answer == popped
    assert (run.states[-1].grid.to_rows(), list(run.states[-1].stacks["basket"])) == (left, basket)


@st.composite
def blocks(draw, least=1):
    """Boards of connected pieces of any shape."""
    height, width = draw(st.integers(2, 7)), draw(st.integers(2, 8))
    random, board = draw(st.randoms(use_true_random=True)), [[0] * width for _ in range(height)]
    for number in range(1, draw(st.integers(1, 12))):
        free = {cell for cell, x in cells_of(board).items() if not x}
        piece = set(random.sample(sorted(free), min(1, len(free))))
        for _ in range(random.randint(least, 5) - 1):
            near = sorted({n for cell in piece for n in beside(cell)} & free - piece)
            piece.update(random.sample(near, min(1, len(near))))
        if least == 1 or (piece and box(piece) != piece):
            for r, c in piece:
                board[r][c] = number
    return board


def plain_blocks(board, mods):
    cells = {cell: x for cell, x in cells_of(board).items() if x}
    before = len(set(cells.values()))
    while True:
        gone = set()
        for number in set(cells.values()):
            for piece in parts([cell for cell, x in cells.items() if x == number], beside):
                if not any((y, c) in cells for r, c in box(piece) - piece for y in range(r + 1)):
                    gone |= piece
        if not gone:
            return before - len(set(cells.values()))
        cells = take(cells, gone, len(board), mods)


@settings(max_examples=200)
@given(blocks(least=3), MODS)
def test_blocks(board, mods):
    game = load("blocks", mods)
    assert game.answer(board=board) == game.run(board=board).answer == plain_blocks(board, mods)


@settings(max_examples=300)
@given(blocks())
def test_the_real_drops_remove_exactly_the_answer(board):
    game = load("blocks", ())
    run = game.run(board=board)
    assert game.score(run.states[-1]) == run.answer == plain_blocks(board, ())
    assert "*" not in run.states[-1].grid.kinds
    assert not any(turn.refused for turn in run.turns)


def test_one_number_on_two_pieces_is_refused():
    with pytest.raises(gridsim.GridsimError, match=r"7 is on two separate pieces, at \(0, 0\)"):
        load("blocks", ()).answer(board=[[7, 0, 0], [0, 7, 7]])
