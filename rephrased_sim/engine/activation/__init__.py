"""From a rune in the world to a sentence."""
