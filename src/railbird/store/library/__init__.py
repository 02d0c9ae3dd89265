"""The library of hands: one SQLite file."""
