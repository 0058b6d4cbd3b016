"""The room on the screen: where we look from, its picture, and what is drawn over that."""
