import pytest

import gridsim
from support.pastes import ANSWERED, CRANE, STDIN, UNANSWERED


def read(puzzle, text):
    return [(case.inputs, case.expected) for case in gridsim.load(puzzle).read(text)]


@pytest.mark.parametrize("text", UNANSWERED, ids=range(len(UNANSWERED)))
def test_without_an_answer(text):
    assert read("crane", text) == [(CRANE, None)]


@pytest.mark.parametrize("text", ANSWERED, ids=range(len(ANSWERED)))
def test_with_an_answer_alone_and_twice(text):
    assert read("crane", text) == [(CRANE, 2)]
    if not text.startswith(STDIN):
        assert read("crane", f"{text}\n\n{text}") == [(CRANE, 2)] * 2


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949"]
)
def test_encodings(encoding):
    assert read("crane", f"예제 입력\n{STDIN}예제 출력\n2".encode(encoding)) == [(CRANE, 2)]


FORKLIFT = {"storage": ["ABC", "CBA"], "requests": ["A", "BB"]}
MARBLES = {"board": ["#####", "#RB.#", "#.O.#", "#####"]}
LEVEL = "  ####\n###  #\n#@$ .#\n######"


@pytest.mark.parametrize(
    ("puzzle", "text", "inputs", "expected"),
    [
        ("forklift", "[ABC, CBA] [A, BB] 2", FORKLIFT, 2),
        ("forklift", "['ABC' 'CBA'] ['A' 'BB']", FORKLIFT, None),
        (
            "forklift",
            "[\u2018ABC\u2019, \u2018CBA\u2019], [\u2018A\u2019, \u2018BB\u2019]".encode("cp1252"),
            FORKLIFT,
            None,
        ),
        ("forklift", "{{'A','B','C'},{'C','B','A'}}, {\"A\",\"BB\"}", FORKLIFT, None),
        ("forklift", '[["ABC","CBA"],["A","BB"],2]', FORKLIFT, 2),
        ("forklift", 'vec!["ABC".to_string(), String::from("CBA")], %w[A BB]', FORKLIFT, None),
        ("forklift", 'storage,requests\n"[""ABC"",""CBA""]","[""A"",""BB""]"', FORKLIFT, None),
        (
            "forklift",
            "<td>[<q>ABC</q>,<q>CBA</q>]</td><td>[&quot;A&quot;,&quot;BB&quot;]</td>",
            FORKLIFT,
            None,
        ),
        ("forklift", "Hidden test 7\nABC\nCBA\nA BB", FORKLIFT, None),
        ("forklift", "A B C\nC B A\n\nA\nBB", FORKLIFT, None),
        ("forklift", "A,B,C\nC,B,A\n,,\nA,BB,", FORKLIFT, None),
        ("forklift", "#ABC\n#CBA\n#\n#A BB", FORKLIFT, None),
        ("forklift", "2 3\nABC\nCBA\n2\nA\nBB", FORKLIFT, None),
        ("friends4", '2\t3\t["AAB","AAB"]\t4', {"m": 2, "n": 3, "board": ["AAB"] * 2}, 4),
        ("friends4", 'solution(2, 3, ["AAB","AAB"])', {"m": 2, "n": 3, "board": ["AAB"] * 2}, None),
        ("friends4", '["AAB","AAB"] 4', {"m": 2, "n": 3, "board": ["AAB"] * 2}, 4),
        ("friends4", "2\n3\nAAB\nAAB", {"m": 2, "n": 3, "board": ["AAB"] * 2}, None),
        ("marbles", "# A title\n4 5\n#####\n#RB.#\n#.O.#\n#####", MARBLES, None),
        ("marbles", "# 4 5\n# #####\n# #RB.#\n# #.O.#\n# #####", MARBLES, None),
        ("marbles", "# # # # #\n# R B . #\n# . O . #\n# # # # #", MARBLES, None),
        ("marbles", "[#####, #RB.#, #.O.#, #####]", MARBLES, None),
        ("marbles", "> #####\n> #RB.#\n> #.O.#\n> #####", MARBLES, None),
        ("keys", "1\n2 3\n***\n*$.\n0", {"board": ["***", "*$."], "keys": ""}, None),
        ("keys", "2 3\n***\n*$.\nab\n\n답: 1", {"board": ["***", "*$."], "keys": "ab"}, 1),
        ("keys", '["***", "*$."], "0", 1', {"board": ["***", "*$."], "keys": ""}, 1),
        ("keys", "board\tkeys\n[***,*$.]\tab", {"board": ["***", "*$."], "keys": "ab"}, None),
        ("2048", "1\n4", {"board": [[4]]}, None),
        ("2048", "[[4]]\nspawn = true", {"board": [[4]], "spawn": True}, None),
        ("blocks", "2;;\n2;2;\n;;", {"board": [[2, 0, 0], [2, 2, 0], [0, 0, 0]]}, None),
        ("blocks", "My export;\n;\nSaved today;\n1;\n1;1", {"board": [[1, 0], [1, 1]]}, None),
        ("friends4", "M,N\nN,M", {"m": 2, "n": 2, "board": ["MN", "NM"]}, None),
        (
            "marbles",
            "#####\n#RB.#\n#.O.#\n#####\n예제 출력 1 〉복사",
            MARBLES,
            None,
        ),  # found by fuzzing
        ("blocks", "A,B\n1,0\n1,1\n,", {"board": [[1, 0], [1, 1]]}, None),
        (
            "samegame",
            "112\n122\n\n0,0 1,1",
            {"board": [[1, 1, 2], [1, 2, 2]], "moves": [[0, 0], [1, 1]]},
            None,
        ),
        (
            "mineral",
            "2 1\nx\nx\n1\n1\n예제 출력\n.\nx",
            {"board": ["x", "x"], "heights": [1]},
            ".\nx",
        ),
        ("sokoban", f"```\n{LEVEL}\n```", {"level": LEVEL}, None),
        ("sokoban", "> " + LEVEL.replace("\n", "\n> "), {"level": LEVEL}, None),
        ("sokoban", "// " + LEVEL.replace("\n", "\n// "), {"level": LEVEL}, None),
        ("sokoban", f'level = """\\\n{LEVEL}"""', {"level": LEVEL}, None),
        ("sokoban", "level = " + repr(LEVEL.split("\n")), {"level": LEVEL}, None),
        ("sokoban", f"{LEVEL}\nAnswer: 2", {"level": LEVEL}, 2),
        ("sokoban", f"const level = `\n{LEVEL}`;", {"level": f"\n{LEVEL}"}, None),
        ("forklift", '("ABC", "CBA"), ("A", "BB")', FORKLIFT, None),
        ("forklift", "| [&quot;ABC&quot;, &quot;CBA&quot;] | [A, BB] |", FORKLIFT, None),
        ("forklift", 'ABC\nCBA\n\n["A", "BB"]', FORKLIFT, None),
        ("forklift", "['A', 'B', 'C']\n['C', 'B', 'A']\n\nA BB", FORKLIFT, None),
        ("forklift", "TEST\n\nABC\nCBA\n\nA BB", FORKLIFT, None),
        ("forklift", 'No\tstorage\trequests\n1\t["ABC","CBA"]\t["A","BB"]', FORKLIFT, None),
        ("marbles", "BOJ 13460\n예제 입력\n복사\n4 5\n#####\n#RB.#\n#.O.#\n#####", MARBLES, None),
        ("friends4", '>>> solution(1, 2, ["AB"])\n0', {"m": 1, "n": 2, "board": ["AB"]}, 0),
        ("friends4", 'cases = [(1, 2, ["AB"], 0)]', {"m": 1, "n": 2, "board": ["AB"]}, 0),
        ("friends4", 'm, n, board = 1, 2, ["AB"]', {"m": 1, "n": 2, "board": ["AB"]}, None),
        ("ricochet", '["R.G"] -1', {"board": ["R.G"]}, -1),
        ("2048", "<table><tr><td>2</td><td>4</td></tr></table>", {"board": [[2, 4]]}, None),
        (
            "keys",
            "/*\n  1\n  2 3\n  ***\n  *$.\n  ans\n*/",
            {"board": ["***", "*$."], "keys": "ans"},
            None,
        ),
        ("rushhour", "| AAoooooooooooooo | 1 |", {"board": "AAoooooooooooooo"}, 1),
        ("life", "3o!\n\n4", {"pattern": "3o!", "generations": 4}, None),
        ("life", 'solution("3o!", 4)', {"pattern": "3o!", "generations": 4}, None),
    ],
    ids=lambda value: repr(value)[:24] if isinstance(value, str) else "",
)
def test_other_puzzles(puzzle, text, inputs, expected):
    assert read(puzzle, text) == [(inputs, expected)]


def test_rows_without_answers_are_told_from_rows_with():
    rows = ['2 2 ["AA","AA"]', '1 2 ["AB"]']
    for joint in ("\n", " 4\n", "\n4\n"):
        cases = read("friends4", joint.join(rows))
        assert [(inputs["m"], answer) for inputs, answer in cases] == [
            (2, 4 if "4" in joint else None),
            (1, None),
        ]


def test_an_output_has_a_line_for_each_counted_case():
    text = "예제 입력 1\n2\n1 1\n$\n0\n1 1\n*\na\n예제 출력 1\n1\n0"
    assert [answer for _, answer in read("keys", text)] == [1, 0]
