"""`rephrased fuzz`: bots play scenario lines, a referee checks each tick, and failures shrink."""
