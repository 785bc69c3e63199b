"""Techniques for the oasis."""
