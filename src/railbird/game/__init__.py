"""The one rulebook: a hand of poker, what happens in it and what each seat may see."""
