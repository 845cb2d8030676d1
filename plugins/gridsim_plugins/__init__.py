"""The bundled puzzles. They use public names only, as any other plugin would."""
