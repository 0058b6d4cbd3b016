"""One file for each kind of thing: how it is placed, and what it does."""
