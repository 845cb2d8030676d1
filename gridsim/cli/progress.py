"""Showing that long work is going on, on stderr and only in a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def spinner(text: str = "") -> Iterator[Callable[[str], None]]:
    """A spinner and the time so far, beside a line that the function given replaces."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import console, progress

    line = progress.TextColumn("{task.description}", markup=False)
    columns = progress.SpinnerColumn(), progress.TimeElapsedColumn(), line
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(text, total=None)
        yield lambda text: bar.update(task, description=text)
