def solution(m, n, board):
    columns = [[board[r][c] for r in reversed(range(m))] for c in range(n)]
    removed = 0
    for _ in range(m * n):
        gone = set()
        for c in range(n - 1):
            a, b = columns[c], columns[c + 1]
            for r in range(min(len(a), len(b)) - 1):
                square = {(r, c), (r + 1, c), (r, c + 1), (r + 1, c + 1)}
                if a[r] == a[r + 1] == b[r] == b[r + 1]:
                    gone |= square
        if not gone:
            break
        removed += len(gone)
        for c in range(n):
            columns[c] = [x for r, x in enumerate(columns[c]) if (r, c) not in gone]
    return removed


MISTAKES = {
    "a single pass": ("range(m * n)", "range(1)"),
    "three passes": ("range(m * n)", "range(3)"),
    "five passes": ("range(m * n)", "range(5)"),
    "squares may not overlap": ("== b[r + 1]:", "== b[r + 1] and not gone & square:"),
    "one square a round": ("gone |= square", "gone = gone or square"),
    "swapped axes": ("range(n - 1)", "range(min(m, n) - 1)"),
    "a corner is not compared": (" == b[r + 1]:", ":"),
    "Z marks a removed cell": ("== b[r + 1]:", "== b[r + 1] != 'Z':"),
    "only one gap closes": (
        "[x for r, x in enumerate(columns[c]) if (r, c) not in gone]",
        "[x if (r, c) not in gone else object() for r, x in enumerate(columns[c])"
        " if (r, c) not in gone or not all((y, c) in gone for y in range("
        "min(y for y, z in gone if z == c), r))]",
    ),
}
