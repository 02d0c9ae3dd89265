"""A round robin: who meets whom, for how long, and what the results show."""
