import copy
import pickle

import attrs
import pytest

import gridsim
from gridsim import Grid, GridsimError, Stack, State

FULL = State.from_rows(
    ["#A.o", "B*.#"],
    terrain={"wall": "#", "goal": "o*"},
    kinds={"*": "A"},
    hand=Grid.from_text("C.\nCC"),
    stacks={"basket": [4, "x"]},
    bags={"keys": "ba"},
    counters={"score": 3},
    settings={"rule": [2, 3]},
    seed=7,
)


def test_round_trips():
    for other in (
        pickle.loads(pickle.dumps(FULL)),
        copy.deepcopy(FULL),
        State.from_json(FULL.to_json()),
    ):
        assert other == FULL
        assert hash(other) == hash(FULL)
        assert str(other) == str(FULL)
    assert eval(repr(FULL), vars(gridsim).copy()) == FULL


def test_picture():
    assert str(FULL) == "#A.o\nB*.#\nhand: C. / CC\nbasket: 4 x\nkeys: a b\nscore: 3"


@pytest.mark.parametrize(
    "change",
    [
        {"terrain": {}},
        {"hand": None},
        {"stacks": {"basket": ["x", 4]}},
        {"bags": {"keys": "abb"}},
        {"counters": {}},
        {"settings": {}},
        {"seed": 8},
    ],
)
def test_every_field_is_content(change):
    assert attrs.evolve(FULL, **change) != FULL


def test_what_is_empty_equals_what_is_absent():
    bare = State.from_text("A.")
    assert State.from_text("A.", stacks={"s": []}, bags={"b": []}, counters={"n": 0}) == bare
    assert (bare.counters["n"], bare.bags["b"], list(bare.stacks["s"])) == (0, (), [])


def test_nothing_can_be_changed():
    with pytest.raises(AttributeError):
        FULL.seed = 1
    with pytest.raises(TypeError):
        FULL.counters["score"] = 1
    with pytest.raises(TypeError):
        FULL.stacks.clear()


def test_a_tall_stack_compares_and_pickles():
    tall = State.from_text(".", stacks={"basket": range(100_000)})
    assert pickle.loads(pickle.dumps(tall)) == tall
    assert tall.stacks["basket"] != Stack([-1, *range(1, 100_000)])
    assert tall.stacks["basket"].popped(99_998) == Stack([0, 1])


@pytest.mark.parametrize(
    "fields",
    [
        {"counters": {"n": "x"}},
        {"settings": {"s": {}}},
        {"hand": "A"},
        {"seed": None},
        {"colour": 1},
        {"stacks": {"s": [None]}},
    ],
)
def test_bad_fields(fields):
    with pytest.raises(GridsimError):
        State.from_text("A", **fields)


def test_control_characters_are_shown_not_obeyed():
    assert "\x1b" not in str(State.from_rows([["\x1b[2J"]], stacks={"\x1b": ["\x1b"]}))
