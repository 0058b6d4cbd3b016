"""`rephrased fuzz --duel`: bots with real input try to beat what the solver says of a room."""
