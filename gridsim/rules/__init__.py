"""Selectors, actions and combinators; the four hooks and their defaults."""
