"""The inner rules of sums. These names may change between releases."""

from deducer.rules.sums.linear import DistinctSum, Equation, LinearSum, unknown_total

__all__ = ["DistinctSum", "Equation", "LinearSum", "unknown_total"]
