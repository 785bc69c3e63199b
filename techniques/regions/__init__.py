"""Techniques for regions that the solver must find, and the connected groups of a shade."""

SERVES = ("deducer.rules.regions", "deducer.rules.groups")
