"""`gridsim show`."""

import sys

import click
from rich.console import Console

from gridsim.cli.common import Job, takes_cases
from gridsim.views.terminal import show_run


@click.command("show")
@takes_cases
def command(job: Job) -> None:
    """Show a case step by step, with reasons.

    PUZZLE is a name or a .py file. FILE left out or - is stdin.
    """
    console, agreed = Console(), True
    for number, (case, run) in enumerate(job.each(job.game.run), 1):
        if len(job.cases) > 1:
            click.echo("\n" * (number > 1) + f"== case {number}: {case._place()}\n")
        show_run(run, console)
        agreed &= job.agrees(case, run.answer)
    sys.exit(0 if agreed else 1)
