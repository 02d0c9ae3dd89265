"""A plan against one player: a few rules with their evidence, and a counter-strategy."""
