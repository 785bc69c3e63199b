"""Solves logic puzzles the way a person does, explains every step, and rates the difficulty."""

from importlib import import_module
from typing import TYPE_CHECKING

from deducer.errors import PuzzleError
from deducer.version import VERSION as __version__

if TYPE_CHECKING:
    from deducer.batch.rate_many import rate_many
    from deducer.catalog.plugins import load_plugins
    from deducer.engine.result import Result
    from deducer.engine.solve import solve
    from deducer.formats import dumps, load, loads
    from deducer.publishing.post import Post, publish
    from deducer.puzzle import Puzzle
    from deducer.rating.card import GRADES, Rating
    from deducer.rating.rater import rate
    from deducer.workbench.audit import Audit, audit
    from deducer.workbench.check import Check, check
    from deducer.workbench.generate import NotGenerated, generate
    from deducer.workbench.hint import Hint, hint
    from deducer.workbench.review import Review, review
    from deducer.workbench.solutions import is_unique, solutions
    from deducer.workbench.suggest import Suggestions, suggest

__all__ = [
    "GRADES",
    "Audit",
    "Check",
    "Hint",
    "NotGenerated",
    "Post",
    "Puzzle",
    "PuzzleError",
    "Rating",
    "Result",
    "Review",
    "Suggestions",
    "__version__",
    "audit",
    "check",
    "dumps",
    "generate",
    "hint",
    "is_unique",
    "load",
    "load_plugins",
    "loads",
    "publish",
    "rate",
    "rate_many",
    "review",
    "solutions",
    "solve",
    "suggest",
]

_HOMES = {
    "batch.rate_many": ("rate_many",),
    "catalog.plugins": ("load_plugins",),
    "engine.result": ("Result",),
    "engine.solve": ("solve",),
    "formats": ("dumps", "load", "loads"),
    "publishing.post": ("Post", "publish"),
    "puzzle": ("Puzzle",),
    "rating.card": ("GRADES", "Rating"),
    "rating.rater": ("rate",),
    "workbench.audit": ("Audit", "audit"),
    "workbench.check": ("Check", "check"),
    "workbench.generate": ("NotGenerated", "generate"),
    "workbench.hint": ("Hint", "hint"),
    "workbench.review": ("Review", "review"),
    "workbench.solutions": ("is_unique", "solutions"),
    "workbench.suggest": ("Suggestions", "suggest"),
}


def __dir__() -> list[str]:
    return [*__all__, "errors", "kit", "shapes", "testing"]


if not TYPE_CHECKING:  # or a type checker would pass any misspelt name

    def __getattr__(name: str) -> object:
        """A name is imported when first used, so that a command loads only its own part."""
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"deducer.{module}"), name)
        if name in ("kit", "puzzle", "shapes", "testing"):
            return import_module(f"deducer.{name}")
        raise AttributeError(f"module 'deducer' has no attribute {name!r}")
