"""Decisions for games that run their own rules, with or without a server."""
