"""The solvers, for a generator or a reader and never a technique. These names may change between releases."""

from deducer.basics.clock import Clock, time_left
from deducer.engine.what_if.survey import doubt
from deducer.exact.sat import OutOfBudget
from deducer.exact.solver import ExactSolver
from deducer.workbench.clues import cell_of
from deducer.workbench.cover import covers, latin_square
from deducer.workbench.draft_solves import by_logic, solutions_of

__all__ = [
    "Clock",
    "ExactSolver",
    "OutOfBudget",
    "by_logic",
    "cell_of",
    "covers",
    "doubt",
    "latin_square",
    "solutions_of",
    "time_left",
]
