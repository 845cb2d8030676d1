import json
import sys

import pytest

import gridsim
from gridsim import GridsimError

SWEEP = '''
    """Sweeps letters away."""
    import attrs, gridsim

    @attrs.frozen
    class Input:
        board: list = gridsim.inputs.board("AB")

    puzzle = gridsim.Puzzle(inputs=Input, rules=gridsim.remove(gridsim.kind("A"), count="score"))
'''


@pytest.fixture
def install(write, tmp_path, monkeypatch):
    def install(package, name, source):
        write(f"{package}.py", source)
        write(f"{package}-1.dist-info/METADATA", f"Name: {package}\nVersion: 1\n")
        write(f"{package}-1.dist-info/entry_points.txt", f"[gridsim.puzzles]\n{name} = {package}\n")
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.delitem(sys.modules, package, raising=False)

    return install


def test_by_entry_point_and_by_path(install, write):
    install("sweeper", "sweep", SWEEP)
    for source in ("sweep", write("loose.py", SWEEP)):
        run = gridsim.load(source).run(board=["ABA"])
        assert (run.answer, run.moves) == (2, ["tick"])


@pytest.mark.parametrize("source", ["import no_such_module", "raise SystemExit", "x = 1"])
def test_a_broken_plugin_is_named_and_harms_no_other(install, cli, source):
    install("wreck", "wrecked", source)
    with pytest.raises(GridsimError, match="the puzzle wrecked is broken"):
        gridsim.load("wrecked")
    result = cli("list", "--json")
    assert result.exit_code == 0
    assert "wrecked is broken" in result.stderr
    assert "crane" in [json.loads(line)["name"] for line in result.stdout.splitlines()]


def test_installing_a_package_never_changes_what_a_name_means(install):
    install("usurper", "crane", SWEEP)
    assert gridsim.load("crane").answer(board=[[1, 1]], moves=[1, 2]) == 2
    install("one", "twin", SWEEP)
    install("other", "twin", SWEEP)
    with pytest.raises(GridsimError, match="each have a puzzle twin"):
        gridsim.load("twin")


@pytest.mark.parametrize(
    ("puzzle", "mods", "message"),
    [
        ("crain", [], "no puzzle 'crain'; did you mean crane"),
        ("crane", ["wind"], "no mod 'wind'; there are blast, diagonal and gravity"),
        ("crane", ["blocks"], "blocks is a puzzle, not a mod"),
        ("crane", ["blast", "blast"], "blast is given twice"),
        ("nowhere.py", [], "cannot read the puzzle nowhere.py"),
        (None, [], "a name or the path"),
    ],
)
def test_unknown_plugins(puzzle, mods, message):
    with pytest.raises(GridsimError, match=message):
        gridsim.load(puzzle, mods)
