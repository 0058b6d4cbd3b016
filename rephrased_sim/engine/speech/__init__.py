"""From a rune or a drawing to a sentence, its orb, and the answers to that."""
