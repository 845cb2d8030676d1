from functools import cache


def solution(board):
    @cache
    def slid(line):
        tiles, out = [x for x in line if x], []
        while tiles:
            tile = tiles.pop(0)
            if tiles and tiles[0] == tile:
                tile += tiles.pop(0)
            out.append(tile)
        return (*out, *[0] * (len(line) - len(out)))

    def moved(rows):
        for lines in (rows, tuple(zip(*rows, strict=True))):
            yield tuple(slid(line) for line in lines)
            yield tuple(slid(line[::-1])[::-1] for line in lines)

    boards = {tuple(map(tuple, board))}
    for _ in range(5):
        boards = {after for rows in boards for after in moved(rows)}
    return max(max(map(max, rows)) for rows in boards)


MISTAKES = {
    "four moves": ("range(5)", "range(4)"),
    "six moves": ("range(5)", "range(6)"),
    "a merged tile merges again": (
        "out.append(tile)",
        "out.append(tile + out.pop() if out[-1:] == [tile] else tile)",
    ),
    "pairing from the wrong side": ("in line if x", "in line[::-1] if x", "(*out,", "(*out[::-1],"),
    "one way pairs from the wrong side": (
        "slid(line[::-1])[::-1]",
        "tuple(sorted(slid(line), key=bool))",
    ),
    "no merge across a gap": (
        "[x for x in line if x]",
        "list(line)",
        "out.append(tile)",
        "tile and out.append(tile)",
    ),
    "only left and up": ("yield tuple(slid(line[::-1])[::-1] for line in lines)", "pass"),
    "nothing above 2048": ("tiles[0] == tile", "tiles[0] == tile < 2048"),
    "a move must change the board": (
        "in moved(rows)}",
        "in moved(rows) if after != rows}",
    ),
}
