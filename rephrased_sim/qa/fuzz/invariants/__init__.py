"""What must always hold. Each is worked out the slow, plain way, not as the engine does it."""
