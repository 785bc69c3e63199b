"""Techniques for shaded cells: connection, the border, and what a clue sees."""

SERVES = ("deducer.rules.shading", "deducer.rules.groups")
