"""Deciphering: what the player has read, and the sets of glyphs whose names they can earn."""
