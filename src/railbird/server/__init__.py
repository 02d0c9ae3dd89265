"""The live server: tables, the pages and the API for games."""
