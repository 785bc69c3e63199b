"""The rating card: what is said of a puzzle's difficulty. It is plain data, so it can travel between processes."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from attrs import field, frozen

from deducer.engine.ladder import Status
from deducer.engine.options import Options
from deducer.model.variables import Json
from deducer.version import VERSION

GRADES = ("easy", "medium", "hard", "fiendish")


class Bottleneck(NamedTuple):
    """A step at which a solver is held up."""

    step: int
    """Its number in the solve, from 1."""
    technique: str
    difficulty: float
    text: str


@frozen(kw_only=True)
class Rating:
    """Only a puzzle whose status is `unique` has a score, and the fields that follow it."""

    genre: str | None = None
    title: str = ""
    status: Status | Literal["error"]
    """Only a batch gives `error`, and then the verdict is the cause."""
    verdict: str
    options: Options
    version: str = VERSION
    ignored: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    position: tuple[Json, ...] | None = field(default=None, hash=False, repr=False)
    """Where a stuck solve got to: what it knows of each answer variable."""
    score: float | None = None
    grade: str | None = None
    why: str | None = None
    compared_with: str | None = None
    """The kind of published puzzle that the grade is set by: its own, or else its nearest kin."""
    percentile: int | None = None
    """How many in a hundred of those score less. Only a calibrated score has one."""
    calibrated: bool | None = None
    """The score was fitted to people's times or levels, on puzzles with these rules and of this size."""
    hardest: float | None = None
    hardest_technique: str | None = None
    needs_search: bool | None = None
    bottlenecks: tuple[Bottleneck, ...] = ()
    techniques: Mapping[str, int] = field(factory=dict, hash=False)
    """How many steps use each technique, easiest first."""
    difficulties: tuple[float, ...] = field(default=(), repr=False)
    """Of each step, in order."""

    def to_dict(self) -> dict[str, Json]:
        card: dict[str, Json] = {
            "genre": self.genre,
            "title": self.title,
            "status": self.status,
            "verdict": self.verdict,
            "score": self.score,
            "grade": self.grade,
            "why": self.why,
            "compared_with": self.compared_with,
            "percentile": self.percentile,
            "calibrated": self.calibrated,
            "hardest": self.hardest,
            "hardest_technique": self.hardest_technique,
            "needs_search": self.needs_search,
            "bottlenecks": [bottleneck._asdict() for bottleneck in self.bottlenecks],
            "techniques": dict(self.techniques),
            "difficulties": list(self.difficulties),
            "version": self.version,
            "options": self.options.to_dict(),
        }
        if self.position is not None:
            card["position"] = list(self.position)
        if self.ignored:
            card["ignored"] = list(self.ignored)
        if self.notes:
            card["notes"] = list(self.notes)
        if self.status == "error":
            card["error"] = self.verdict
        return card

    def __str__(self) -> str:
        """The card in one line."""
        if self.score is None:
            return "Not rated."
        hardest = f", hardest step {self.hardest:.1f} ({self.hardest_technique})" if self.hardest else ""
        return f"Rated {self.grade}: score {self.score:.1f}{hardest}."
