"""Techniques for cages and other sums."""

SERVES = ("deducer.rules.sums",)
