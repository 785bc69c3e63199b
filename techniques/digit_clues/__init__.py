"""Techniques for dots, lines, marks and numbered rooms."""
