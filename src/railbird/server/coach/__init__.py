"""A player's review, and plans against opponents."""
