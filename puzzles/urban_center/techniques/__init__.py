"""Techniques for the crosses of Urban Center."""
