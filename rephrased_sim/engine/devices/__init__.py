"""How receivers stand and move: their shapes, bodies and performances."""
