"""The parts of `clone`: from recorded hands to a fitted persona, and its checks."""
