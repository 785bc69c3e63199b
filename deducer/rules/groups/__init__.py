"""Rules about the connected groups of a shade."""
