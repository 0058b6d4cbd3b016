"""The graph of situations, its dead ends, and the playing of a path through it."""
