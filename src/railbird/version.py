"""The release, where the inner packages can read it without importing the whole."""

__version__ = "0.1.0"
