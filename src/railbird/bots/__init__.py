"""Bots: policies, the parameters that they declare, and the presets that join them."""
