def solution(board, moves):
    basket, popped = [], 0
    for move in moves:
        for r in range(len(board)):
            if doll := board[r][move - 1]:
                board[r][move - 1] = 0
                if basket and basket[-1] == doll:
                    basket.pop()
                    popped += 2
                else:
                    basket.append(doll)
                break
    return popped


MISTAKES = {
    "the top row is skipped": ("range(len(board))", "range(1, len(board))"),
    "only five rows": ("range(len(board))", "range(5)"),
    "a pair empties the basket": ("basket.pop()", "basket.clear()"),
    "a third alike pops too": ("basket.pop()", "pass"),
    "an empty column gives a 0": (
        "    break",
        "    break\n        else:\n            basket += [0]",
    ),
    "the first pair is missed": ("if basket and", "if len(basket) > 1 and"),
    "kinds compared by a digit": ("basket[-1] == doll", "basket[-1] % 10 == doll % 10"),
    "no room for kind 100": ("basket.append(doll)", "basket.append(range(100)[doll])"),
}
