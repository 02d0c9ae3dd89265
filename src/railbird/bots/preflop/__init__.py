"""Policies for the betting before the flop."""
