"""The optional front end. It turns devices into `Input`, and draws state and events."""
