SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def solution(storage, requests):
    h, w = len(storage), len(storage[0])
    left = {(r, c): storage[r][c] for r in range(h) for c in range(w)}

    def flood(cell):
        todo = [cell]
        for r, c in todo:
            for dr, dc in SIDES:
                near = r + dr, c + dc
                inside = -1 <= near[0] <= h and -1 <= near[1] <= w
                if inside and near not in air and near not in left:
                    air.add(near)
                    todo.append(near)

    for request in requests:
        air = set()
        flood((-1, -1))
        for r, c in [cell for cell in left if left[cell] == request[0]]:
            if len(request) == 2 or any((r + y, c + x) in air for y, x in SIDES):
                del left[r, c]
    return len(left)


TOUCHES = "(r + y, c + x) in air"
MISTAKES = {
    "a cascade inside one request": (
        "del left[r, c]",
        "del left[r, c]; len(request) == 1 and air.add((r, c))",
    ),
    "a cavity is outside": (
        TOUCHES,
        "(r + y, c + x) not in full",
        "air = set()",
        "air = set(); full = set(left)",
    ),
    "a diagonal leak": ("dc in SIDES", "dc in [*SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1)]"),
    "an opened cavity stays shut": (
        "air = set()",
        "air = set(); flood((-1, -1)) if not dug else air.update(dug)",
        "    def flood",
        "    dug = set()\n    def flood",
        "        flood((-1, -1))\n",
        "",
        "        for r, c in [cell",
        "        dug |= air\n        for r, c in [cell",
        "del left[r, c]",
        f"del left[r, c]; any({TOUCHES} for y, x in SIDES) and dug.add((r, c))",
    ),
    "swapped axes": ("<= h and -1 <= near[1] <= w", "<= w and -1 <= near[1] <= h"),
    "a repeated request is skipped": ("in requests", "in dict.fromkeys(requests)"),
    "no room for Z": ("== request[0]", "== request[0] < 'Z'"),
    "a recursive flood": ("todo.append(near)", "flood(near)"),
}
