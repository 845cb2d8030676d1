"""Declared inputs, the text forms of moves, and text to cases and back."""
