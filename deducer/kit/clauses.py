"""Writing a rule for the exact solver."""

from deducer.model.cnf import FALSE, Cnf, Unary, at_least

__all__ = ["FALSE", "Cnf", "Unary", "at_least"]
