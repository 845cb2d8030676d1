"""One case, as many people would paste it."""

import pytest

import gridsim

CRANE = {"board": [[0, 0, 7], [3, 12, 7]], "moves": [3, 1, 3]}
B, M = "[[0,0,7],[3,12,7]]", "[3,1,3]"
CB, CM = "{{0, 0, 7}, {3, 12, 7}}", "{3, 1, 3}"
STDIN = "2 3\n0 0 7\n3 12 7\n3\n3 1 3\n"

UNANSWERED = [
    f"{B}, {M}",
    f"{B}\n\n{M}\n",
    f"[{B}, {M}]",
    f"({B}, {M})",
    f"moves = {M}\nboard = {B}",
    f"Input: moves = {M}, board = {B}",
    f"board\n{B}\nmoves\n{M}",
    f"moves\tboard\n{M}\t{B}",
    f"board: {B}\nmoves: {M}",
    f"{{board: {B}, moves: {M},}}",
    f"{{'moves': {M}, 'board': {B}, 'note': 'x'}}",
    f'{{"cases": [{{"inputs": {{"board": {B}, "moves": {M}}}}}]}}',
    f"solution(moves={M}, board={B})",
    f"solution(board: {B}, moves: {M})",
    f"console.log(solution({B}, {M}));",
    f'print("test", 1, solution({B}, {M}))',
    f"b = {B}\nm = {M}\nprint(solution(b, m))",
    f"print(\n    solution(\n        {B},\n        {M},\n    )\n)",
    f"def solution(board, moves):\n    stack = [0] * 5\n    for m in moves:\n        x = [r[m - 1] for r in board]\n"
    f"    return 0\n\nprint(solution({B}, {M}))",
    f"board: List[List[int]] = {B}\nmoves: list[int] = {M}",
    f"const board: number[][] = {B};\nlet moves: number[] = {M};",
    f"let board: [[Int]] = {B}\nvar moves: [Int] = {M}",
    f"int[][] board = {CB};\nint[] moves = new int[]{CM};",
    f"int [][] board={CB}; int [] moves={CM};",
    f"int n = 2;\nint board[2][3] = {CB};\nint moves[] = {CM};",
    f"int board[2][3] = {CB};\nint moves[] = {CM};\nsolution(board, 2, 3, moves, 3);",
    f"vector<vector<int>> board{CB};\nstd::vector<int> moves({CM});",
    f"int main() {{\n  cout << solution({CB}, {CM}) << endl;\n  return 0;\n}}",
    f"solution(vector<vector<int>>{CB}, vector<int>{CM})",
    f"var board = new int[,] {CB};\nvar moves = new[] {CM};",
    f"board := [][]int{CB}\nmoves := []int{CM}",
    f"fmt.Println(solution([][]int{{[]int{{0, 0, 7}}, []int{{3, 12, 7}}}}, []int{CM}))",
    "let board = vec![vec![0, 0, 7], vec![3, 12, 7]];\nlet moves: Vec<i32> = vec![3, 1, 3];",
    "List.of(List.of(0, 0, 7), List.of(3, 12, 7)), new ArrayList<>(Arrays.asList(3, 1, 3))",
    "val board: Array<IntArray> = arrayOf(intArrayOf(0, 0, 7), intArrayOf(3, 12, 7))\nval moves = listOf(3, 1, 3)",
    "$board = @(@(0,0,7), @(3,12,7))\n$moves = @(3,1,3)",
    f"board = np.array({B}, dtype=int)\nmoves = array({M})",
    "[[ 0  0  7]\n [ 3 12  7]]\n[3 1 3]",
    "((0, 0, 7), (3, 12, 7)), (3, 1, 3)",
    "board = [\n  [0, 0, 7],  # top\n  /* bottom */ [3, 12, 7],\n]\n# moves = [1]\nmoves = [3, 1, 3,]",
    f"[프로그래머스] 크레인 인형뽑기 (Lv. 1)\n\nKim's test 7 fails:\n```python\n{B}, {M}\n```",
    f"[Python] Crane game\n1. {B}, {M}",
    f"# Case 1\n# board = {B}\n# moves = {M}",
    f"/*\n * {B}\n * {M}\n */",
    f"> {B},\n> {M}",
    f"\ufeff{B},\u00a0\u200b{M}\r\n\x1a",
    f"`{B}` and `{M}`",
    f'"{B}","{M}"',
    STDIN,
    STDIN.replace("\n", "\r"),
    STDIN.replace("\n", " \n\n"),
    STDIN.replace("3 1 3", "3\n1\n3"),
    "예제 입력 1\n" + STDIN,
    "My case, from a blog\n\n```\n" + STDIN + "```\nWhy does it fail?",
    "".join(f"// {line}\n" for line in STDIN.splitlines()),
    "".join(f"# {line}\n" for line in STDIN.splitlines()),
    f'data = """{STDIN}"""',
    f'"""\n{STDIN}"""',
    '{"text": "' + STDIN.replace("\n", "\\n") + '"}',
    "0 0 7\n3 12 7\n\n3 1 3",
    "0 0 7\n3 12 7\n\n3\n3 1 3",
    " .  .  7\n 3 12  7\n\n3, 1, 3",
    "moves: 3 1 3\nboard:\n0 0 7\n3 12 7",
    "0,0,7\n3,12,7\n\n3,1,3",
    ",,7\n3,12,7\n,,\n3,1,3",
    "Sheet1;;;\n0;0;7;\n3;12;7;\n;;;\n3;1;3;\n;;;",
    "\t\t7\n3\t12\t7\n\n3\t1\t3",
    '"0","0","7"\n"3","12","7"\n\n"3","1","3"',
    "| 0 | 0 | 7 |\n|---|---|---|\n| 3 | 12 | 7 |\n\n3 1 3",
]

ANSWERED = [
    f"{B}\t{M}\t2",
    f"{B} {M} 2",
    f"board moves result\n{B} {M} 2",
    f"result\tmoves\tboard\n2\t{M}\t{B}",
    f"board\nmoves\nresult\n{B}\n{M}\n2",
    f"입출력 예\nboard\tmoves\treturn\n{B}\t{M}\t2\n\n입출력 예 설명\n입출력 예 #1\n\n인형이 2개 사라집니다.",
    f"| board | moves | result |\n| --- | --- | --- |\n| `{B}` | `{M}` | 2 |",
    f'board,moves,result\n"{B}","{M}",2',
    f"<table><tr><th>board</th><th>moves</th><th>result</th></tr><tr><td>{B}</td><td>{M}</td><td>2</td></tr></table>",
    f"테스트 1\n입력값 〉\t{B}, {M}\n기댓값 〉\t2\n실행 결과 〉\t실행한 결괏값 4이 기댓값 2과 다릅니다.\n"
    "출력 〉\t[7, 3]\n5\n테스트 결과 (~˘▾˘)~\n1개 중 0개 성공",
    f"Test 1\nParameters 〉\t{B}, {M}\nReturn 〉\t2\nResult 〉\tTest passed",
    f"Example 1:\nInput: board = {B}, moves = {M}\nOutput: 2",
    f"board = {B}\nmoves = {M}\nresult = 2",
    f'{{"board": {B},\n"moves": {M},\n"expected": 2}}',
    f"{{\n  board: {B},\n  moves: {M},\n  result: 2,\n}}",
    f"cases = [\n    ({B}, {M}, 2),\n]",
    f"assert solution({B}, {M}) == 2",
    f"assertEquals(2, new Solution().solution(new int[][]{CB}, new int[]{CM}));",
    f"assertEquals(\n  2,\n  solution({B}, {M})\n);",
    f"expect(solution({B}, {M})).toBe(2);",
    f"print(solution({B}, {M}))  # expected: 2",
    f">>> solution({B},\n...          {M})\n2",
    f"예제 입력 1 \n{STDIN}\n예제 출력 1 \n2",
    f"### Sample Input 1\n```\n{STDIN}```\n### Sample Output 1\n```\n2\n```",
    f"입력\n첫째 줄에 N (5 ≤ N ≤ 30)이 주어진다.\n출력\n개수를 출력한다.\n예제 입력 1\n복사\n{STDIN}예제 출력 1\n복사\n2\n출처\n대회",
    f"[입력]\n{STDIN}\n[출력]\n2",
    f"{STDIN}정답: 2\n내 출력: 4",
    f"{STDIN}\n2",
    f'<h2>예제 입력 1</h2><pre class="sampledata">{STDIN}</pre><h2>예제 출력 1</h2><pre>2\n</pre>',
]


def read(puzzle, text):
    return [(case.inputs, case.expected) for case in gridsim.load(puzzle).read(text)]


@pytest.mark.parametrize("text", UNANSWERED, ids=range(len(UNANSWERED)))
def test_without_an_answer(text):
    assert read("crane", text) == [(CRANE, None)]


@pytest.mark.parametrize("text", ANSWERED, ids=range(len(ANSWERED)))
def test_with_an_answer_alone_and_twice(text):
    assert read("crane", text) == [(CRANE, 2)]
    if not text.startswith(STDIN + "\n"):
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
