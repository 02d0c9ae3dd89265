"""Cards, holdings, ranges and the games that they belong to."""
