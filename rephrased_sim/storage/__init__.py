"""Checkpoint saves and clip slots."""
