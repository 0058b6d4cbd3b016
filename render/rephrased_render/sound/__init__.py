"""Sounds and music: made by code, or read from an artist's files."""
