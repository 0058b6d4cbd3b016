"""Mind Drawing: the board on which learned words are drawn."""
