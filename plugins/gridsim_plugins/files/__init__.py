"""Readers of the file formats that some puzzles have of their own."""
