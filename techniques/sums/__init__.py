"""Techniques for cages and other sums."""
