"""Bots at work: matches, comparisons, probes, and advice on recorded hands."""
