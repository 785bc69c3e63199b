"""Techniques for clues that count what they see."""
