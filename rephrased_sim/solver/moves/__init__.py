"""The moves from a situation. Those against the clock are played with real input."""
