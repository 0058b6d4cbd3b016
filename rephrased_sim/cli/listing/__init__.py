"""Tables of what the content holds: its words, its levels and its matrix."""
