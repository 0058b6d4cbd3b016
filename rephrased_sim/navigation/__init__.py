"""Finds ways over the engine's ground, and walks them as `Input`."""
