"""What engineers, QA and designers run."""
