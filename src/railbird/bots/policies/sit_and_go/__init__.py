"""What every bot adds to its own play in a sit-and-go."""
