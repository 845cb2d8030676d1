import subprocess
import sys
import tomllib
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_project_works(cli):
    assert cli("new", "15-pop").exit_code == 0
    project = tomllib.loads(Path("15-pop/pyproject.toml").read_text("utf-8"))["project"]
    assert project["entry-points"]["gridsim.puzzles"] == {"15-pop": "puzzle_15_pop"}
    assert "gridsim-framework" in project["dependencies"]
    assert cli("run", "15-pop/puzzle_15_pop.py", "--example").stdout == "3\n"
    tests = subprocess.run([sys.executable, "-m", "pytest"], cwd="15-pop", capture_output=True)
    assert tests.returncode == 0, tests.stdout


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("", "cannot name"),
        ("a b", "cannot name"),
        ("a/b", "cannot name"),
        ("class", "keyword"),
        ("json", "standard library"),
        ("Crane", "already a puzzle"),
        ("2048", "already a puzzle"),
        ("gravity", "already a mod"),
        ("gridsim", "installed module"),
        ("nul", "reserved"),
    ],
)
def test_bad_names(cli, name, message):
    result = cli("new", name)
    assert (result.exit_code, list(Path().iterdir())) == (2, [])
    assert message in result.stderr


def test_a_folder_in_use_needs_force(cli, write):
    notes, readme = Path(write("pop/notes", "mine")), Path(write("pop/README.md", "old"))
    assert "--force" in cli("new", "pop").stderr
    assert readme.read_text("utf-8") == "old"
    assert cli("new", "pop", "--force").exit_code == 0
    assert readme.read_text("utf-8").startswith("# pop")
    assert notes.read_text("utf-8") == "mine"


def test_a_failure_leaves_nothing_half_written(cli, write):
    write("pop/tests", "a file where a folder is needed")
    result = cli("new", "pop", "--force")
    assert result.exit_code == 2
    assert "cannot write" in result.stderr
    assert [path.name for path in Path("pop").iterdir()] == ["tests"]
