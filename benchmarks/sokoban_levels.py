"""Solves each level of a Sokoban collection, in one process, and counts those solved in budget.

python benchmarks/sokoban_levels.py microban_155.xsb
python benchmarks/sokoban_levels.py microban_155.xsb --fewest microban_moves.tsv --seconds 60
"""

import argparse
import sys
import time
from pathlib import Path

import gridsim
from gridsim_plugins.files import xsb


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("collection", type=Path)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--megabytes", type=float, default=1000)
    parser.add_argument(
        "--fewest", type=Path, help="a header, then lines of a level's number and its fewest moves"
    )
    options = parser.parse_args()

    game = gridsim.load("sokoban")
    levels = dict(enumerate(xsb.read(options.collection.read_text("utf-8")), 1))
    known = {}
    if options.fewest:
        lines = options.fewest.read_text("utf-8").splitlines()[1:]
        known = dict(map(int, line.split()) for line in lines)
    unsolved, wrong, times = [], [], []
    print("level\tverdict\tmoves\tstates\tseconds")
    for number in known or levels:
        state, began = game.start(**levels[number].inputs), time.perf_counter()
        solution = game.solve(
            state, shortest=bool(known), seconds=options.seconds, megabytes=options.megabytes
        )
        times.append(time.perf_counter() - began)
        row = number, solution.verdict, len(solution.moves), solution.seen, f"{times[-1]:.2f}"
        print(*row, sep="\t", flush=True)
        if solution.stopped == "interrupt":
            break
        if solution.stopped or times[-1] > options.seconds:
            unsolved.append(number)
        elif solution.verdict == "impossible" or (known and len(solution.moves) != known[number]):
            wrong.append(number)
    print(f"solved {len(times) - len(unsolved) - len(wrong)} of {len(times)} in {sum(times):.1f} s")
    print(f"out of budget: {unsolved}; impossible or not the fewest: {wrong}")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
