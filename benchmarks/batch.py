"""Times `gridsim batch` on Sokoban levels with one job and with two, start-up included.

python benchmarks/batch.py boxoban_test_000.txt
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import gridsim

TARGET = 1.6


def timed(cases: Path, jobs: int) -> tuple[float, str]:
    command = [sys.executable, "-m", "gridsim", "batch", "sokoban", cases, "--jobs", str(jobs)]
    began = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    return time.perf_counter() - began, done.stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("collection", type=Path)
    parser.add_argument("--levels", type=int, default=200, help="how many, from the first")
    parser.add_argument("--rounds", type=int, default=3, help="the median of which counts")
    options = parser.parse_args()

    levels = gridsim.load("sokoban").read(options.collection.read_bytes())[: options.levels]
    times, outputs = {1: [], 2: []}, set()
    with tempfile.TemporaryDirectory() as folder:
        cases = Path(folder, "levels.jsonl")
        cases.write_text("".join(json.dumps(case.inputs) + "\n" for case in levels), "utf-8")
        for jobs in (1, 2) * options.rounds:
            seconds, output = timed(cases, jobs)
            print(
                f"--jobs {jobs}: {len(output.splitlines())} levels in {seconds:.2f} s", flush=True
            )
            times[jobs].append(seconds)
            outputs.add(output)
    if len(outputs) != 1:
        print("the answers differ between runs")
        return 1
    gain = statistics.median(one / two for one, two in zip(times[1], times[2], strict=True))
    print(f"two jobs are {gain:.2f} times as fast as one; the target is {TARGET}")
    return 0 if gain >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
