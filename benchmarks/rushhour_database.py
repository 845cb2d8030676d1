"""Checks fewest moves and reachable states against random lines of a Rush Hour database.

python benchmarks/rushhour_database.py rush_18k.txt
"""

import argparse
import random
import sys
import time
from pathlib import Path

import gridsim


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("database", type=Path, help="lines of fewest moves, board and states")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    game, matched, began = gridsim.load("rushhour"), 0, time.perf_counter()
    lines = options.database.read_text("utf-8").splitlines()
    for line in random.Random(options.seed).sample(lines, options.count):
        fewest, board, states = line.split()
        got = game.answer(board=board), len(game.state_graph(game.start(board=board), limit=10**6))
        matched += got == (int(fewest), int(states))
        print(line, *got, flush=True)
    print(f"{matched} of {options.count} match, in {time.perf_counter() - began:.0f} s")
    return 0 if matched == options.count else 1


if __name__ == "__main__":
    sys.exit(main())
