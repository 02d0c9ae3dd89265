"""Weak players, who go by their own cards."""
