"""What the REPL draws: things, the map and glyphs, as rows of styled text."""
