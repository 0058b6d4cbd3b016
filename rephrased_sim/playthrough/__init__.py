"""An engine with its store. It changes level between ticks, where files may be read."""
