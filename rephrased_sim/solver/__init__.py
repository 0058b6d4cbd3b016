"""Searches a level by whole moves, on the real engine."""
