"""The Words workspace: a glyph on the rune base, and a noun's rules as its matrix."""
