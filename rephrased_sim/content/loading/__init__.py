"""Reads content folders, each laid over the ones before it."""
