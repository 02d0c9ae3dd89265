"""Verdicts: which of two bots is better, on the same cards and with the luck taken out."""
