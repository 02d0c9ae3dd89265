"""Bots in any language: programs that speak JSON lines on their standard streams."""
