"""Small puzzles that can be won, or that cannot by a narrow margin."""
