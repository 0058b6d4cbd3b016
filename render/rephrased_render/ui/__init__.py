"""All that is drawn over the world: the board, the HUD and the menus."""
