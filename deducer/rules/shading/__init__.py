"""Rules about cells that are in one of two states."""
