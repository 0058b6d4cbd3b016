"""What the search knows of a level: its ground, its sentences and its motions."""
