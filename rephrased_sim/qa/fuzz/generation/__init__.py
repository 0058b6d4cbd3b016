"""Small levels, crowded with every mechanic that the content has."""
