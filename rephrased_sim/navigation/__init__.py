"""Paths, as `Input`, found with the engine's own movement test."""
