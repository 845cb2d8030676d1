import json

import pytest

EXAMPLES = {"crane": "4", "blocks": "2", "forklift": "11"}


@pytest.mark.parametrize(("puzzle", "answer"), EXAMPLES.items())
def test_the_judges_example(cli, puzzle, answer):
    assert cli("run", puzzle, "--example").stdout == answer + "\n"


@pytest.mark.parametrize("puzzle", EXAMPLES)
def test_the_outside_cases(cli, shared, puzzle):
    lines = (shared / "data" / "cases" / f"{puzzle}.jsonl").read_text("utf-8").splitlines()
    assert lines
    for case in map(json.loads, lines):
        result = cli("run", puzzle, stdin=case.get("text") or json.dumps(case["inputs"]))
        assert (result.exit_code, result.stdout) == (0, f"{case['answer']}\n"), case["note"]
