"""Mirrors and beams."""
