"""Techniques for any predicate, and for a clue that may be false."""
