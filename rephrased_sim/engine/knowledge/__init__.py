"""What outlasts a moment: words, clips, saves and the Mind Palace."""
