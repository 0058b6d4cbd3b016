"""The footage on the plaques of the Mind Palace: taking it, and playing it."""
