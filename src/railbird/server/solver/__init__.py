"""The solver, over HTTP."""
