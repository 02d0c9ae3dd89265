"""Hand histories: reading them through the rules engine, and writing PHH."""
