"""Drills: spots like a player's leaks or a plan's rules, dealt, graded and kept track of."""
