"""The parts of `sweep`: the search, the stored study and its report."""
