"""The bundled mods. Each changes one hook and works with any puzzle."""
