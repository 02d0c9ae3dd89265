"""After the flop: the Gen 4.8 formula."""
