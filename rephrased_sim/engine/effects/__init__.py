"""From a sentence to its result: the orb, receivers and performances."""
