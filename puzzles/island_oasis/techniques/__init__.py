"""Techniques for the oasis of Island Oasis."""
