"""Rule-based grid puzzles and simulations. These are the public names; the modules are private."""

from gridsim import inputs
from gridsim.engine.game import Game, load
from gridsim.engine.plugins import modded
from gridsim.engine.puzzle import Puzzle
from gridsim.engine.run import Run
from gridsim.errors import GridsimError
from gridsim.formats.case import Case
from gridsim.formats.moves import Moves
from gridsim.graphs.access import (
    ANYWHERE,
    FROM_ABOVE,
    FROM_BELOW,
    FROM_LEFT,
    FROM_OUTSIDE,
    FROM_RIGHT,
    OUTSIDE,
    Access,
    Along,
    Flood,
    Ray,
)
from gridsim.graphs.reach import reach_graph, route
from gridsim.model.directions import DOWN, LEFT, RIGHT, UP, Direction
from gridsim.model.grid import Grid
from gridsim.model.region import Region
from gridsim.model.stack import Stack
from gridsim.model.state import State
from gridsim.rules.action import Action
from gridsim.rules.combinators import attempt, until_stable
from gridsim.rules.events import Event, Refusal, Turn
from gridsim.rules.falling import fall
from gridsim.rules.hand import drop, hold, pick
from gridsim.rules.hooks import Place, Top, hookimpl
from gridsim.rules.reaching import reach
from gridsim.rules.removing import matching_top, remove
from gridsim.rules.selector import Selector
from gridsim.rules.selectors import EMPTY, OCCUPIED, at, column, kind, pieces, row, terrain

__all__ = [
    "ANYWHERE",
    "DOWN",
    "EMPTY",
    "FROM_ABOVE",
    "FROM_BELOW",
    "FROM_LEFT",
    "FROM_OUTSIDE",
    "FROM_RIGHT",
    "LEFT",
    "OCCUPIED",
    "OUTSIDE",
    "RIGHT",
    "UP",
    "Access",
    "Action",
    "Along",
    "Case",
    "Direction",
    "Event",
    "Flood",
    "Game",
    "Grid",
    "GridsimError",
    "Moves",
    "Place",
    "Puzzle",
    "Ray",
    "Refusal",
    "Region",
    "Run",
    "Selector",
    "Stack",
    "State",
    "Top",
    "Turn",
    "at",
    "attempt",
    "column",
    "drop",
    "fall",
    "hold",
    "hookimpl",
    "inputs",
    "kind",
    "load",
    "matching_top",
    "modded",
    "pick",
    "pieces",
    "reach",
    "reach_graph",
    "remove",
    "route",
    "row",
    "terrain",
    "until_stable",
]
