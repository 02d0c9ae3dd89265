"""Opponents with character."""
