"""The screens that stop the world: title, chapters, settings, pause, guesses and ending."""
