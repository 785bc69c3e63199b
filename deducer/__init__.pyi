from deducer.batch.rate_many import rate_many
from deducer.catalog.plugins import load_plugins
from deducer.engine.result import Result
from deducer.engine.solve import solve
from deducer.errors import PuzzleError
from deducer.formats import dumps, load, loads
from deducer.publishing.post import Post, publish
from deducer.puzzle import Puzzle
from deducer.rating.card import GRADES, Rating
from deducer.rating.rater import rate
from deducer.version import VERSION as __version__
from deducer.workbench.audit import Audit, audit
from deducer.workbench.check import Check, check
from deducer.workbench.generating.generate import NotGenerated, generate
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
