"""What the pointer does in the view."""
