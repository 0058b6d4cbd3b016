"""All that talks to OpenGL."""
