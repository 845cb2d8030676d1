"""The geometry of pushing boxes one at a time, on masks."""

from collections.abc import Callable, Iterator

from gridsim.model.bits import lowest, offset, to_indexes, without
from gridsim.model.directions import SIDES, Direction
from gridsim.model.frame import Frame
from gridsim.model.spread import flood

_SMALL = 2000  # cells, up to which a flood is not worth any cleverness


class Floor:
    """The cells that a pusher and boxes may stand on, and the goals among them.

    With `pulling`, time runs backwards: boxes follow the pusher. `tick` is called in long loops.
    """

    def __init__(
        self, frame: Frame, cells: int, goals: int, tick: Callable[[], None], pulling: bool = False
    ) -> None:
        self.frame, self.cells, self.goals, self.tick = frame, cells, goals, tick
        self.stride = stride = frame.stride
        self.jumps = (-stride, stride, -1, 1)  # in the order of SIDES
        # For each jump, the cells from which a box that is alone can make it.
        self._ways = [
            (jump, cells & offset(cells, -jump) & offset(cells, -2 * jump if pulling else jump))
            for jump in self.jumps
        ]
        self.distances: dict[int, int] = {}  # from a cell to its nearest goal, in pushes
        self.live = ring = goals & cells  # all other cells are dead squares
        distance = 0
        while ring:
            tick()
            self.distances.update(dict.fromkeys(indexes(ring), distance))
            before = 0
            for jump, able in self._ways:
                before |= offset(ring, -jump) & able
            ring, distance = without(before, self.live), distance + 1
            self.live |= ring
        self._across = self.live << 1 | self.live >> 1
        self._along = self.live << stride | self.live >> stride

    def goals_from(self, index: int) -> list[tuple[int, int]]:
        """The distance and index of each goal that a lone box can get to, the nearest first."""
        found: list[tuple[int, int]] = []
        seen = ring = 1 << index
        distance = 0
        while ring:
            self.tick()
            found += [(distance, goal) for goal in indexes(ring & self.goals)]
            after = 0
            for jump, able in self._ways:
                after |= offset(ring & able, jump)
            ring, distance = without(after, seen), distance + 1
            seen |= ring
        return found

    def pushes_left(self, boxes: int) -> int:
        """The pushes that take each box to its nearest goal, as if it were alone."""
        return sum([self.distances.get(box, 0) for box in indexes(without(boxes, self.goals))])

    def is_frozen(self, boxes: int) -> bool:
        """Whether a box that is off the goals can never move again.

        Boxes that could move are taken away until none can. Those left hold each other in place.
        """
        stride, astray = self.stride, without(boxes, self.goals)
        while boxes & astray:
            room = self.cells ^ boxes
            loose = boxes & (
                room << 1 & room >> 1 & self._across | room << stride & room >> stride & self._along
            )
            if not loose:
                return True
            boxes ^= loose
        return False

    def is_dead(self, boxes: int) -> bool:
        """Whether a box is on a dead square or frozen."""
        return bool(without(boxes, self.live)) or self.is_frozen(boxes)

    def around(self, pusher: int, boxes: int) -> int:
        """The cells that the pusher can walk to from the index `pusher`."""
        free, front, stride = self.cells ^ boxes, 1 << pusher, self.stride
        if self.frame.size > _SMALL:
            return flood(self.frame, front, free, 4)
        ahead = free ^ front
        while front := (front << 1 | front >> 1 | front << stride | front >> stride) & ahead:
            ahead ^= front
        return free ^ ahead

    def rings(self, pusher: int, boxes: int) -> Iterator[int]:
        """The cells that are 0, 1, 2... steps of a walk from the index `pusher`."""
        front, stride, large = 1 << pusher, self.stride, self.frame.size > _SMALL
        ahead = self.cells ^ boxes
        while front:
            if large:
                self.tick()
            yield front
            ahead ^= front
            front = (front << 1 | front >> 1 | front << stride | front >> stride) & ahead

    def stands(self, boxes: int) -> list[tuple[int, int]]:
        """Each jump, and the cells from which it would push a box onto a free live square."""
        room, stride = without(self.live, boxes), self.stride
        return [
            (-stride, (boxes & room << stride) << stride),
            (stride, (boxes & room >> stride) >> stride),
            (-1, (boxes & room << 1) << 1),
            (1, (boxes & room >> 1) >> 1),
        ]

    def walk(self, pusher: int, boxes: int, to: int) -> list[Direction]:
        """A shortest walk between two indexes that are joined."""
        # A neighbour is one step nearer, as near or one further, so distances modulo 3 will do.
        thirds, distance = [0, 0, 0], 0
        for distance, ring in enumerate(self.rings(to, boxes)):
            thirds[distance % 3] |= ring
            if ring >> pusher & 1:
                break
        moves = []
        for left in reversed(range(distance)):
            for side, jump in zip(SIDES, self.jumps, strict=True):
                if pusher + jump >= 0 and thirds[left % 3] >> pusher + jump & 1:
                    moves.append(side)
                    pusher += jump
                    break
        return moves

    def rooms(self, within: int, boxes: int) -> Iterator[int]:
        """The first index of each part into which boxes divide the cells `within`."""
        left = without(within, boxes)
        while left:
            yield (first := lowest(left))
            left = without(left, self.around(first, boxes))


def indexes(bits: int) -> list[int]:
    """The places of the set bits, in any order. For a few, it is quicker than `to_indexes`."""
    if bits.bit_count() > 100:
        return to_indexes(bits)
    found = []
    while bits:
        found.append(top := bits.bit_length() - 1)
        bits ^= 1 << top
    return found
