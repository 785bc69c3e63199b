"""Techniques for single variants."""
