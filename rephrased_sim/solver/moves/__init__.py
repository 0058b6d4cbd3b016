"""The moves from a situation, and how each is played with real input."""
