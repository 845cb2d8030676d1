def solution(board, keys):
    h, w = len(board), len(board[0])
    cells = {(r, c): "." for r in range(-1, h + 1) for c in range(-1, w + 1)}
    cells |= {(r, c): board[r][c] for r in range(h) for c in range(w)}
    held = set(keys)

    def flood(todo):
        for r, c in todo:
            for near in [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)]:
                x = cells.get(near, "*")
                if near in seen or x == "*" or (x.isupper() and x.lower() not in held):
                    continue
                if x.islower():
                    held.add(x)
                seen.add(near)
                todo.append(near)

    for _ in range(27):
        seen, before = set(), len(held)
        flood([(-1, -1)])
        if len(held) == before:
            break
    return sum(cells[cell] == "$" for cell in seen)


INNER = "0 < {0}[0] < h - 1 and 0 < {0}[1] < w - 1"
MISTAKES = {
    "a door met before its key": ("range(27)", "range(1)"),
    "two passes": ("range(27)", "range(2)"),
    "four passes": ("range(27)", "range(4)"),
    "keys on the border are missed": ("x.islower()", "x.islower() and " + INNER.format("near")),
    "documents on the border are missed": ("in seen)", f"in seen if {INNER.format('cell')})"),
    "doors on the border are open": ("x.isupper()", "x.isupper() and " + INNER.format("near")),
    "a corner counts twice": (
        'cells[cell] == "$"',
        '(cells[cell] == "$") * (1 + (cell[0] in (0, h - 1) and cell[1] in (0, w - 1)))',
    ),
    "a document blocks the way": ("todo.append(near)", "x == '$' or todo.append(near)"),
    "only the first key held": ("set(keys)", "set(keys[:1])"),
    "no room for z": ("x.islower()", "'a' <= x < 'z'"),
    "a recursive flood": ("todo.append(near)", "flood([near])"),
}
