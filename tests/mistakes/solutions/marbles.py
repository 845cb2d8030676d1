def solution(board):
    where = {x: (r, c) for r, row in enumerate(board) for c, x in enumerate(row)}
    hole = where["O"]

    def roll(cell, dr, dc):
        (r, c), far = cell, 0
        while board[r + dr][c + dc] != "#" and (r, c) != hole:
            r, c, far = r + dr, c + dc, far + 1
        return (r, c), far

    front, seen = [(where["R"], where["B"])], set()
    for tilts in range(1, 11):
        found = []
        for marbles in front:
            for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
                (red, a), (blue, b) = (roll(cell, dr, dc) for cell in marbles)
                if blue == hole:
                    continue
                if red == hole:
                    return tilts
                if red == blue and a > b:
                    red = red[0] - dr, red[1] - dc
                elif red == blue:
                    blue = blue[0] - dr, blue[1] - dc
                if (key := (red, blue)) not in seen:
                    seen.add(key)
                    found.append((red, blue))
        front = found
    return -1


MISTAKES = {
    "nine tilts": ("range(1, 11)", "range(1, 10)"),
    "eleven tilts": ("range(1, 11)", "range(1, 12)"),
    "no limit": ("range(1, 11)", "range(1, 200)"),
    "blue may follow red": ("if blue == hole:", "if blue == hole and (red != hole or b < a):"),
    "blue dropping ends the tilts": ("continue", "break"),
    "only red is remembered": ("key := (red, blue)", "key := red"),
    "marbles share a cell": ("red == blue and a > b", "False", "elif red == blue", "elif False"),
    "the wrong marble steps back": ("a > b", "a < b"),
    "red always steps back": (" and a > b", ""),
    "passing over the hole": (" and (r, c) != hole", ""),
}
