def solution(board):
    h, w = len(board), len(board[0])
    where = {x: (r, c) for r, row in enumerate(board) for c, x in enumerate(row)}
    moves, todo = {where["R"]: 0}, [where["R"]]
    while todo:
        cell = todo.pop(0)
        for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            r, c = cell
            while 0 <= r + dr < h and 0 <= c + dc < w and board[r + dr][c + dc] != "D":
                r, c = r + dr, c + dc
            if (r, c) not in moves:
                moves[r, c] = moves[cell] + 1
                todo.append((r, c))
    return moves.get(where["G"], -1)


MISTAKES = {
    "passing over the goal": ('!= "D":', '!= "D" and board[r][c] != "G":'),
    "the start is an obstacle": ('!= "D"', 'not in "DR"'),
    "depth first": ("pop(0)", "pop()"),
    "swapped axes": ("< h and 0 <= c + dc < w", "< min(h, w) and 0 <= c + dc < min(h, w)"),
    "a stop blocks later slides": ('!= "D":', '!= "D" and (r + dr, c + dc) not in moves:'),
    "at most ten moves": ("not in moves:", "not in moves and moves[cell] < 10:"),
    "no way gives 0": ('"G"], -1', '"G"], 0'),
}
