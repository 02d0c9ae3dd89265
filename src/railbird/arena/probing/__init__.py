"""Probing a bot for leaks, with a local best response."""
