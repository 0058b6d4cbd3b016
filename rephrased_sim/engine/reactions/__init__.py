"""The verbs that the world says itself."""
