"""Solvers and the graph of states, over a small protocol."""
