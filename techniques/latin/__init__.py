"""Techniques that need houses alone, from singles to chains."""

SERVES = ("deducer.rules.digits",)
