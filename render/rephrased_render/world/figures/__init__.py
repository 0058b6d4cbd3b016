"""What stands on the terrain, drawn from the state of one moment."""
