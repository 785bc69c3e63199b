"""Rules over any unknowns, of any layers."""
