"""`rephrased check`: what is wrong with content and scenarios, all of it at once."""
