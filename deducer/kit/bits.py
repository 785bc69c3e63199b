"""Sets of small numbers, kept as the bits of an int."""

from deducer.basics.bits import bits, highest, is_single, lowest, mask_of, span, union

__all__ = ["bits", "highest", "is_single", "lowest", "mask_of", "span", "union"]
