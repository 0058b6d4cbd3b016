"""Ruins, built from the tile map."""
