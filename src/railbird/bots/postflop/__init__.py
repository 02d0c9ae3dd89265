"""Policies for the flop, turn and river."""
