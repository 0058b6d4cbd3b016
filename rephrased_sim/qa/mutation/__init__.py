"""Changes the content, one value at a time, to find the changes that no scenario notices."""
