"""Live tables, and the WebSocket protocol by which people and remote bots sit at them."""
