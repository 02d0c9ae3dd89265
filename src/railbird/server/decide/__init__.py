"""`embed` over HTTP."""
