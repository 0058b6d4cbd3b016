"""Meshes made by code, and batches of them. Nothing here knows OpenGL or the game."""
