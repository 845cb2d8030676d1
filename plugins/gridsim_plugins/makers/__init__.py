"""Makers of random cases, for the puzzles whose declared input cannot describe a valid one."""
