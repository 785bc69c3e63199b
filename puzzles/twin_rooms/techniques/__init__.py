"""Techniques for the twins of Twin Rooms."""
