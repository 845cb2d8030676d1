"""For plugin authors: assertions, strategies and the plugin laws. The modules are private."""

from gridsim.testing.pictures import assert_action, assert_move
from gridsim.testing.strategies import cases, states
from gridsim.testing.verifying import assert_laws

__all__ = ["assert_action", "assert_laws", "assert_move", "cases", "states"]
