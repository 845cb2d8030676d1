"""Random Life patterns as RLE, under assorted rules, on the plane or a torus."""

import re
from random import Random
from typing import Any

_RULES = ("B3/S23", "B3/S23", "s23/b3", "23/3", "B36/S23", "B2/S", "B3678/S34678", "B1357/S1357")


def make(random: Random, height: int, width: int) -> dict[str, Any]:
    """A pattern within this size."""
    density = random.choice([0.15, 0.35, 0.35, 0.5, 0.9])
    rows = [
        "".join("o" if random.random() < density else "b" for _ in range(width)).rstrip("b")
        for _ in range(height)
    ]
    rule = random.choice(_RULES)
    if random.random() < 0.2:
        birth, survival = (
            "".join(n for n in counts if random.random() < 0.3)
            for counts in ("12345678", "012345678")
        )
        rule = f"B{birth}/S{survival}"
    if random.random() < 0.35:
        rule += f":T{width},{height}"
    runs = re.sub(r"(.)\1+", lambda run: f"{len(run[0])}{run[1]}", "$".join(rows).rstrip("$"))
    return {"pattern": f"x = {width}, y = {height}, rule = {rule}\n{runs or 'b'}!"}
