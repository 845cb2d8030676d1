"""Many cases in parallel, on local processes or a Dask cluster. The modules are private."""

from gridsim.batch.result import Result
from gridsim.batch.running import run, solve

__all__ = ["Result", "run", "solve"]
