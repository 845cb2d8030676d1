"""Values: regions, grids and states. No hooks and no I/O."""
