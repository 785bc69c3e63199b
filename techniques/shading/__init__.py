"""Techniques for shaded cells: connection, the border and the oasis."""

SERVES = ("deducer.rules.shading", "deducer.rules.groups")
