"""Readers for card rooms' own formats: each turns a hand's text into a `Transcript`."""
