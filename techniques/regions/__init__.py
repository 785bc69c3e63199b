"""Techniques for regions that the solver must find."""

SERVES = ("deducer.rules.regions",)
