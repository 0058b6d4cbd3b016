"""The frozen types that content is read into."""
