"""What the bots know of their opponents: statistics, profiles and range reading."""
