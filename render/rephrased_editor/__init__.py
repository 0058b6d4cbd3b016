"""The editor of rooms and words. It needs the extra `edit`."""
