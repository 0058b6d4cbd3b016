"""What `build_game.py` needs: the recipe of the bundle, and the licences of all that is in it."""
