"""Techniques for any predicate, and for a clue that may be false."""

SERVES = ("deducer.rules.liars", "deducer.rules.predicate")
