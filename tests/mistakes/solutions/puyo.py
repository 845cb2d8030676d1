def solution(board):
    columns = [[row[c] for row in reversed(board) if row[c] != "."] for c in range(6)]
    chain = 0
    for _ in range(72):
        cells = {(r, c): x for c in range(6) for r, x in enumerate(columns[c])}
        seen, groups = set(), []
        for cell in cells:
            group = [] if cell in seen else [cell]
            seen.add(cell)
            for r, c in group:
                for near in [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)]:
                    if near not in seen and cells.get(near) == cells[cell]:
                        seen.add(near)
                        group.append(near)
            if len(group) >= 4:
                groups.append(group)
        if not groups:
            break
        chain += 1
        gone = {cell for group in groups for cell in group}
        for c in range(6):
            columns[c] = [x for r, x in enumerate(columns[c]) if (r, c) not in gone]
    return chain


MISTAKES = {
    "groups are counted for rounds": ("chain += 1", "chain += len(groups)"),
    "one group a round": ("in groups for", "in groups[:1] for"),
    "only four of a group go": ("groups.append(group)", "groups.append(group[:4])"),
    "exactly four": (">= 4", "== 4"),
    "diagonals join": ("(r, c - 1)]", "(r, c - 1), (r + 1, c + 1), (r - 1, c - 1)]"),
    "no step to the left": (", (r, c - 1)]", "]"),
    "the top row is skipped": ("reversed(board)", "reversed(board[1:])"),
    "five rounds": ("range(72)", "range(5)"),
    "eight rounds": ("range(72)", "range(8)"),
    "purple is forgotten": (">= 4", ">= 4 and cells[cell] != 'P'"),
}
