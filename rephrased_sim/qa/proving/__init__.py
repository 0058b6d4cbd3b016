"""Holds rooms, and a campaign of them, to what a player may expect of a good puzzle."""
