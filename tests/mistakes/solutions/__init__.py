"""A module a puzzle: a right `solution`, and `MISTAKES`, each some old and new text in turn."""
