"""A maker whose cases can shrink."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

import attrs


@attrs.frozen
class Maker:
    """A `generate` that also `allows` some cases that it did not make: by default, all."""

    make: Callable[[Random, int, int], dict[str, Any]]
    allows: Callable[[Mapping[str, Any]], bool] = lambda inputs: True

    def __call__(self, random: Random, height: int, width: int) -> dict[str, Any]:
        return self.make(random, height, width)
