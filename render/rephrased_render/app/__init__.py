"""The running game: its window, its loop, and the play that they show."""
