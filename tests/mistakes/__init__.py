"""Right solutions to the judge puzzles, and plausible mistakes in them. All are model-written."""
