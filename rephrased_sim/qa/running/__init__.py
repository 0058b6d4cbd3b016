"""How every tool finds, reads and plays many scenarios."""
