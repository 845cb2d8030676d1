"""Puzzles that are answered by search, and the graph of states."""

import random

import attrs
import pytest

import gridsim
from gridsim import GridsimError
from gridsim_plugins.files import xsb

STAIRS = [
    "##########",
    "#R.#######",
    "##..######",
    "###..#####",
    "####..####",
    "#####..###",
    "#B####..O#",
    "##########",
]


def test_the_cap_is_on_the_answer_and_not_on_solve():
    game = gridsim.load("marbles")
    assert game.answer(board=STAIRS) == -1
    assert game.run(board=STAIRS).moves == []
    assert len(game.solve(game.start(board=STAIRS)).moves) == 11


@pytest.mark.parametrize("name", ["sokoban", "rushhour", "marbles", "ricochet"])
def test_a_run_replays_the_fewest_moves(name):
    game = gridsim.load(name)
    run = game.run(**game.example)
    assert run.answer == len(run.moves) == game.answer(**game.example)
    assert game.won(run.states[-1])


def test_a_run_replays_the_best_score():
    game = gridsim.load("2048")
    run = game.run(board=[[2] * 64])
    assert (run.answer, game.score(run.states[-1]), len(run.moves)) == (64, 64, 5)


def test_bad_aims_are_refused():
    puzzle = gridsim.load("2048").puzzle
    with pytest.raises(GridsimError, match="must say when it is won"):
        attrs.evolve(puzzle, play=gridsim.fewest_moves())
    with pytest.raises(GridsimError, match="within must be a whole number"):
        gridsim.best_score(within=-1)
    with pytest.raises(GridsimError, match="with its brackets"):
        attrs.evolve(puzzle, play=gridsim.best_score)


def test_the_graph_has_every_move_and_a_limit():
    game = gridsim.load("rushhour")
    start = game.start(board="o" * 12 + "AAoooo" + "o" * 18)
    graph = game.state_graph(start, limit=5)
    assert (len(graph), graph.number_of_edges()) == (5, 20)
    assert all(game.step(a, move) == b for a, b, move in graph.edges(data="move"))
    with pytest.raises(GridsimError, match="more than 4 states"):
        game.state_graph(start, limit=4)


def test_rush_hour_matches_the_database(shared):
    game = gridsim.load("rushhour")
    lines = map(str.split, (shared / "data/rushhour/rush_18k.txt").read_text("utf-8").splitlines())
    small = [line for line in lines if int(line[2]) < 600]
    for fewest, board, states in random.Random(0).sample(small, 8):
        assert game.answer(board=board) == int(fewest)
        assert len(game.state_graph(game.start(board=board))) == int(states)


def test_microban_matches_its_table(shared):
    game, folder = gridsim.load("sokoban"), shared / "data/sokoban"
    levels = list(xsb.read((folder / "microban_155.xsb").read_text("utf-8")))
    for line in (folder / "microban_moves.tsv").read_text("utf-8").splitlines()[1:31]:
        number, fewest = map(int, line.split())
        inputs = levels[number - 1].inputs
        assert game.answer(**inputs) == fewest
        assert game.solve(game.start(**inputs), shortest=False).verdict == "found"
