"""The inner rules of sums. These names may change between releases."""

from deducer.rules.sums.linear import DistinctSum, Equation, LinearSum, unknown_total
from deducer.rules.sums.runs import distinct_run

__all__ = ["DistinctSum", "Equation", "LinearSum", "distinct_run", "unknown_total"]
