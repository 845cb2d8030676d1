"""Puzzles, games and runs, and finding plugins."""
