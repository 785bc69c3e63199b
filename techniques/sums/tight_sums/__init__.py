"""Techniques for sums that have little to spare only when many are taken together."""
