def solution(board):
    n, blocks = len(board), {}
    for r in range(n):
        for c in range(n):
            if board[r][c]:
                blocks.setdefault(board[r][c], []).append((r, c))

    def free(cells):
        rows, cols = {r for r, _ in cells}, {c for _, c in cells}
        holes = [(r, c) for r in rows for c in cols if (r, c) not in cells]
        return all(board[y][c] == 0 for r, c in holes for y in range(r + 1))

    removed = 0
    for _ in range(len(blocks)):
        before = removed
        for name in list(blocks):
            if free(blocks[name]):
                for r, c in blocks.pop(name):
                    board[r][c] = 0
                removed += 1
        if removed == before:
            break
    return removed


MISTAKES = {
    "a single pass": ("range(len(blocks))", "range(1)"),
    "two passes": ("range(len(blocks))", "range(2)"),
    "passes in order of number": (
        "range(len(blocks))",
        "range(3)",
        "list(blocks)",
        "sorted(blocks)",
    ),
    "a covered filled column": (
        "return all(",
        "return all(board[y][c] == 0 for c in cols for y in range(min(rows))) and all(",
    ),
    "only the cell above a hole": ("range(r + 1)", "range(max(r - 1, 0), r + 1)"),
    "the top row is no cover": ("range(r + 1)", "range(min(r, 1), r + 1)"),
    "a hole may be occupied": ("range(r + 1)", "range(r)"),
    "one open hole is enough": (
        "all(board[y][c] == 0 for r, c in holes for y in range(r + 1))",
        "any(all(board[y][c] == 0 for y in range(r + 1)) for r, c in holes)",
    ),
    "no room for block 200": ("if board[r][c]:", "if 0 < board[r][c] < 200:"),
}
