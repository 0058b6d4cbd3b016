"""What outlasts a moment: knowledge, clips, saves and the Mind Palace."""
