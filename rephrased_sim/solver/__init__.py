"""Finds a level's shortest solution and its dead ends, or proves that it has no solution."""
