"""Players that type scenario lines."""
