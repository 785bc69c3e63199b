"""Solves logic puzzles the way a person does, explains every step, and rates the difficulty."""

from deducer.errors import PuzzleError
from deducer.formats import dumps, load, loads
from deducer.plugins import load_plugins
from deducer.puzzle import Puzzle
from deducer.rating import Rating, rate
from deducer.result import Result
from deducer.solving import solve
from deducer.version import VERSION as __version__

__all__ = [
    "Puzzle",
    "PuzzleError",
    "Rating",
    "Result",
    "__version__",
    "dumps",
    "load",
    "load_plugins",
    "loads",
    "rate",
    "solve",
]
