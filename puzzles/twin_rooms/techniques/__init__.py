"""Techniques for twins."""
