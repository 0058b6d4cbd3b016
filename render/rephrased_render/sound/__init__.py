"""Cues, motifs and music, all made by code."""
