"""Finding parameters: sweeps for strength, and clones for likeness."""
