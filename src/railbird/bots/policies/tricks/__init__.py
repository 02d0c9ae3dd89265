"""Simple strategies of the kinds that people use to beat bots."""
