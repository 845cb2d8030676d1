"""Views of states and runs. Each is written once, from states and events."""
