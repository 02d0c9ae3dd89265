"""Card arithmetic: rankings, equity, potential and percentiles."""
