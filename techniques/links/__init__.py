"""Techniques for links between places, such as bridges: the number at a place, and what the links must join."""

SERVES = ("deducer.rules.links",)
