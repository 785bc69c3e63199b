"""Techniques for rows, columns and boxes, from singles to chains."""

SERVES = ("deducer.rules.digits",)
