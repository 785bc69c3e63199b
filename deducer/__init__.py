"""Solves logic puzzles the way a person does, explains every step, and rates the difficulty."""

from deducer.catalog.plugins import load_plugins
from deducer.engine.result import Result
from deducer.engine.solve import solve
from deducer.errors import PuzzleError
from deducer.formats import dumps, load, loads
from deducer.puzzle import Puzzle
from deducer.rating import GRADES, Rating, rate, rate_many
from deducer.version import VERSION as __version__
from deducer.workbench.audit import Audit, audit
from deducer.workbench.check import Check, check
from deducer.workbench.generate import NotGenerated, generate
from deducer.workbench.hint import Hint, hint

__all__ = [
    "GRADES",
    "Audit",
    "Check",
    "Hint",
    "NotGenerated",
    "Puzzle",
    "PuzzleError",
    "Rating",
    "Result",
    "__version__",
    "audit",
    "check",
    "dumps",
    "generate",
    "hint",
    "load",
    "load_plugins",
    "loads",
    "rate",
    "rate_many",
    "solve",
]
