"""Draws the world from state and events. `view.WorldView` is the way in."""
