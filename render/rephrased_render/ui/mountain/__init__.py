"""The map of the mountain: where each room lies on it, and its picture."""
