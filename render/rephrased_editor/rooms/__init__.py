"""The Rooms workspace: paint a level, furnish it, read what the analysis finds, and play it."""
