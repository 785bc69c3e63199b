"""Writing a rule for the exact solver."""

from deducer.model.cnf import FALSE, TRUE, Cnf, Unary, at_least, equate, equate_numbers

__all__ = ["FALSE", "TRUE", "Cnf", "Unary", "at_least", "equate", "equate_numbers"]
