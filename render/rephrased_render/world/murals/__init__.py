"""The pictures on murals."""
