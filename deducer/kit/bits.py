"""Sets of small numbers, kept as the bits of an int."""

from deducer.basics.bits import bits, is_single, mask_of, span, union

__all__ = ["bits", "is_single", "mask_of", "span", "union"]
