"""Railbird: no-limit hold'em opponents that watch, read ranges and can say why."""

__version__ = "0.1.0"
