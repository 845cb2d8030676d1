def solution(board, heights):
    h, w = len(board), len(board[0])
    rock = {(r, c) for r in range(h) for c in range(w) if board[r][c] == "x"}

    def flood(todo):
        for r, c in todo:
            for near in [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)]:
                if near in loose:
                    loose.remove(near)
                    todo.append(near)

    turn = 0
    for height in heights:
        hit = sorted(cell for cell in rock if cell[0] == h - height)
        turn += 1
        if not hit:
            continue
        rock.remove(hit[0] if turn % 2 else hit[-1])
        loose = set(rock)
        flood([(h, c) for c in range(w)])
        rock -= loose
        for _ in range(h if loose else 0):
            feet = loose
            if any(r == h - 1 or (r + 1, c) in rock for r, c in feet):
                break
            loose = {(r + 1, c) for r, c in loose}
        rock |= loose
    return "\n".join("".join(".x"[(r, c) in rock] for c in range(w)) for r in range(h))


MISTAKES = {
    "a miss keeps the side": ("turn += 1", "turn += bool(hit)"),
    "the lowest cell of a column only": (
        "feet = loose",
        "feet = {c: (r, c) for r, c in sorted(loose)}.values()",
    ),
    "the lowest row only": ("feet = loose", "feet = [x for x in loose if x[0] == max(loose)[0]]"),
    "a fall of one row": ("range(h if loose", "range(1 if loose"),
    "a side contact stops a fall": ("(r + 1, c) in rock", "{(r + 1, c), (r, c + 1)} & rock"),
    "diagonals hold": ("(r, c - 1)]", "(r, c - 1), (r - 1, c - 1), (r - 1, c + 1)]"),
    "nothing hangs": ("[(r + 1, c), (r, c + 1)", "[(r, c + 1)"),
    "a floor hit loosens nothing": ("loose = set(rock)", "loose = set(rock if height > 1 else ())"),
    "swapped axes": ("(h, c) for c in range(w)", "(h, c) for c in range(h)"),
    "a recursive flood": ("todo.append(near)", "flood([near])"),
}
