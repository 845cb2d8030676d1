import io

from rich.console import Console

import gridsim
from gridsim.views.terminal import show_run

RUN = gridsim.load("crane").run(board=[[0, 12, 0], [3, 12, 0]], moves=[2, 3])


def shown(run, **options):
    console = Console(file=io.StringIO(), _environ={}, legacy_windows=False, **options)
    show_run(run, console)
    return console.file.getvalue()


def test_changed_cells_are_marked_and_the_basket_is_beside_the_board():
    text = shown(RUN, width=5)
    assert "1. 2: picked 12 at (0, 1); dropped 12 onto basket\n  . [ .]  .    basket: 12\n" in text
    assert "2. 3: refused: nothing to pick" in text
    assert text.endswith("answer: 0\n")
    assert "\x1b" not in text


def test_a_terminal_gets_colour():
    assert "\x1b[1;38;5;" in shown(RUN, force_terminal=True, color_system="256")


def test_in_a_narrow_terminal_the_basket_goes_below():
    assert "\nbasket: 12\n" in shown(RUN, force_terminal=True, color_system=None, width=14)


def test_markup_in_the_input_stays_text():
    run = gridsim.load("forklift").run(storage=["[b]"], requests=["b"])
    assert " [  b  ] \n" in shown(run)
