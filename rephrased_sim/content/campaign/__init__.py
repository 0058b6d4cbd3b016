"""The order of play, and what opens what. `Content.campaign` is the one place to ask."""
