"""Ways of reaching cells, their networkx graphs, and routes."""
