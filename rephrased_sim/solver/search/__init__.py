"""The search through situations, for a solution and for dead ends."""
