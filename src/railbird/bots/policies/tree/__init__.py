"""After the flop: the Gen 3 decision tree."""
