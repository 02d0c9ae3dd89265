"""A client for the dealer of the Annual Computer Poker Competition."""
