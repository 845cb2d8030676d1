"""A flood passes through, and touches, all eight neighbours."""

import attrs

import gridsim
from gridsim import Access, Flood, Region, State


@gridsim.hookimpl
def reach(state: State, access: Access) -> Region | None:
    if isinstance(access, Flood):
        return gridsim.reach(attrs.evolve(access, neighbours=8))(state)
    return None
