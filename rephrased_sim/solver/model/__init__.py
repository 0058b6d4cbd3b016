"""A level as the search sees it: situations, and what the engine says of each."""
