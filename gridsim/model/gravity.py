"""Cells falling as far as they can, in a number of steps that is the logarithm of the distance."""

from operator import lshift, rshift

from gridsim.model.frame import Frame
from gridsim.model.planes import Planes


def carry(planes: Planes, cells: int, landed: int, step: int) -> Planes:
    """`planes` after `cells` move by `step` bits to `landed`. What they leave is not cleared."""
    moved: Planes = ()
    for plane in planes:
        own = plane & cells
        moved += (plane ^ (plane & landed) | (own << step if step >= 0 else own >> -step),)
    return moved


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
    on, back = (lshift, rshift) if step > 0 else (rshift, lshift)
    jumps, jump = [], (unit := abs(step))
    if not on(loose, unit) & gaps:
        return loose, planes
    is_open = step == frame.stride and not right and passable == frame.full  # nothing but a floor
    clear = 0 if is_open else passable & back(passable, jump)
    while clear:  # the cells from which the way is clear for 1, 2, 4... steps
        jumps.append((jump, clear))
        clear, jump = clear & back(clear, jump), jump * 2
    marks, length, size = back(gaps, unit) & passable, unit, frame.size
    while True:
        odd, jump = marks, unit
        while is_open and jump < size:
            odd ^= odd >> jump
            jump += jump
        for jump, clear in jumps:
            odd ^= back(odd, jump) & clear
        if moving := odd & loose:
            landed = on(moving, length)
            loose, planes = loose ^ moving | landed, carry(planes, moving, landed, step)
            if not on(loose, unit) & (passable ^ loose):
                return loose, planes
        marks, step, length = marks ^ (marks & odd), step * 2, length * 2
