"""How far cells spread: by flood, and in straight lines."""

from collections.abc import Iterator

from gridsim.model.bits import from_flags, offset, to_flags, to_indexes, without
from gridsim.model.directions import DELTAS
from gridsim.model.frame import Frame

_ROUNDS_BETWEEN_CHECKS = 32
# A round of growth costs about what visiting one cell in this many does.
_CELLS_PER_VISIT = 2000


def flood(frame: Frame, seeds: int, passable: int, neighbours: int) -> int:
    """The passable cells that are joined to a passable seed.

    Growing the whole mask moves a wide front fast, but is quadratic in a winding corridor. Once
    the front is too thin to pay for a round, a plain search takes over.
    """
    front = seeds & passable
    ahead = passable ^ front
    grown, left = frame.grown, None
    while True:
        for _ in range(_ROUNDS_BETWEEN_CHECKS):
            if not (front := grown(front, neighbours) & ahead):
                return passable ^ ahead
            ahead ^= front
        before, left = left or passable.bit_count(), ahead.bit_count()
        if (before - left) * _CELLS_PER_VISIT < frame.size * _ROUNDS_BETWEEN_CHECKS:
            return passable ^ _unvisited(frame, front, ahead, neighbours)


def _unvisited(frame: Frame, front: int, ahead: int, neighbours: int) -> int:
    """What is left of `ahead` after a search from `front`, one cell at a time."""
    stride, height, width = frame.stride, frame.height, frame.width
    # The padding stops steps off the bottom and, by negative indexes, off the top.
    unseen = bytearray(to_flags(ahead, frame.size + stride + 1))
    steps = [down * stride + right for down, right in DELTAS[neighbours]]
    wraps = to_flags(frame.edge(1, 1) | frame.edge(-1, -1) if frame.torus else 0, frame.size)
    todo = to_indexes(front)
    for here in todo:
        near = steps
        if wraps[here]:
            row, col = divmod(here, stride)
            near = [
                (row + down) % height * stride + (col + right) % width - here
                for down, right in DELTAS[neighbours]
            ]
        for step in near:
            if unseen[there := here + step]:
                unseen[there] = 0
                todo.append(there)
    return from_flags(unseen)


def components(frame: Frame, bits: int, neighbours: int) -> Iterator[int]:
    """The connected parts of a mask, in the reading order of their first cells."""
    while bits:
        part = flood(frame, bits & -bits, bits, neighbours)
        yield part
        bits ^= part


def beam(frame: Frame, seeds: int, passable: int, down: int, right: int) -> int:
    """The passable seeds, and the unbroken line of passable cells that follows each.

    Each round doubles the distance covered, and `passable` becomes the cells that a jump of that
    length can land on. The spare bit is never passable, so no jump leaves its row.
    """
    lit, distance = seeds & passable, 1
    while passable and distance < frame.size:
        if frame.torus:
            lit |= frame.shifted(lit, down * distance, right * distance) & passable
            passable &= frame.shifted(passable, down * distance, right * distance)
        else:
            jump = (down * frame.stride + right) * distance
            lit |= offset(lit, jump) & passable
            passable &= offset(passable, jump)
        distance *= 2
    return lit


def seen_from_beyond(frame: Frame, blocked: int, down: int, right: int) -> int:
    """The cells that lines from beyond the border get to, up to the first blocked one of each."""
    if right:
        edge = frame.edge(down, right)
        lit = beam(frame, edge, frame.full ^ blocked, down, right)
        return edge | frame.slid(lit, down, right)
    jump, size = frame.stride, frame.size
    if down > 0:
        shadow = blocked << jump
        while jump < size:
            shadow, jump = shadow | shadow << jump, jump * 2
    else:
        shadow = blocked >> jump
        while jump < size:
            shadow, jump = shadow | shadow >> jump, jump * 2
    return without(frame.full, shadow)
