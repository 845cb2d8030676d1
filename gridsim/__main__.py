"""`python -m gridsim`, for where the `gridsim` script is not on the path."""

from gridsim.cli.main import main

if __name__ == "__main__":
    main(prog_name="gridsim")
