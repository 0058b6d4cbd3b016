"""Timelines as the eye sees them. Each part is a function of the state and the instant alone."""
