"""The ground, and how the player walks, rides and is pushed on it."""
