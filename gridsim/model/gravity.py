"""Cells falling as far as they can, in a number of steps that is the logarithm of the distance."""

from gridsim.model.bits import offset, without
from gridsim.model.frame import Frame
from gridsim.model.planes import Planes


def carry(planes: Planes, cells: int, step: int) -> Planes:
    """`planes` after `cells` move by `step` bits, replacing whatever was where they land."""
    touched = cells | offset(cells, step)
    return tuple([p ^ (p & touched) | offset(p & cells, step) for p in planes])


def settle(
    frame: Frame, planes: Planes, loose: int, gaps: int, down: int, right: int
) -> tuple[int, Planes]:
    """Where the `loose` cells come to rest by falling through `gaps`, and their planes.

    A cell falls by the number of gaps between it and whatever stops it. Moving by that number's
    binary digits, lowest first, no cell ever overtakes another. Each digit is the parity of the
    gaps ahead, and dropping every other gap then halves the counts. (This is the "compress" of
    Hacker's Delight, along lines of a grid.) The border of a torus stops a fall too.
    """
    step, passable = down * frame.stride + right, loose | gaps
    jumps, clear, jump = [], passable & offset(passable, -step), -step
    while clear:  # the cells from which the way is clear for 1, 2, 4... steps
        jumps.append((jump, clear))
        clear, jump = clear & offset(clear, jump), jump * 2
    marks = offset(gaps, -step) & passable
    while marks:
        odd = marks
        for jump, clear in jumps:
            odd ^= offset(odd, jump) & clear
        if moving := odd & loose:
            loose = loose ^ moving | offset(moving, step)
            planes = carry(planes, moving, step)
        marks, step = without(marks, odd), step * 2
    return loose, planes
