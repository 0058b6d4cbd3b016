"""For those who test the game: goldens, coverage, fuzzing, and spreading that work."""
