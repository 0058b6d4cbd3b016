"""What the game remembers besides the save: the settings and the journal."""
