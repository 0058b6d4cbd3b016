"""Reads an artist's models and textures. Nothing here needs OpenGL, so `check` uses it too."""
