"""What a score means beside those of published puzzles: its grade and its percentile."""

import tomllib
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from attrs import frozen

from deducer.catalog.genre import Genre
from deducer.model.rule import Rule
from deducer.puzzle import Puzzle
from deducer.rating.effort import FITTED, effort_of, score_of

DESCRIBED = tomllib.loads(Path(__file__).with_name("kinds.toml").read_text(encoding="utf-8"))
_LOWEST_LIMITS = (1.5, 2.0, 2.5)
"""However small the board, a solve pays for its first few ideas."""


@frozen(kw_only=True)
class Kind:
    """Published puzzles whose difficulty for people is known. kinds.toml and fitted.toml explain the fields."""

    title: str
    genre: str
    lends_to: Sequence[str] = ()
    minutes: Sequence[float] = ()
    growth: float = 1
    puzzles: int
    cells: Sequence[int]
    addons: Sequence[str]
    traits: Sequence[str]
    limits: Sequence[float]
    quantiles: Sequence[float]

    def has_rules_of(self, puzzle: Puzzle) -> bool:
        addons = {addon.name for addon in puzzle.addons}
        return _is_of(self, puzzle.genre, bool(addons)) and addons <= set(self.addons)


@frozen
class Scale:
    """What one puzzle is graded by."""

    kind: Kind
    is_borrowed: bool
    """The puzzle has other rules than the kind."""
    cells: int

    @property
    def is_calibrated(self) -> bool:
        """The kind has puzzles with these rules, and of this size."""
        return not self.is_borrowed and self.cells == self._reference

    @property
    def is_resized(self) -> bool:
        return self.cells != self._reference

    @property
    def _reference(self) -> int:
        """The size at which the kind's own limits hold."""
        fewest, usual, most = self.kind.cells
        return usual if self.is_borrowed else min(max(self.cells, fewest), most)

    @property
    def limits(self) -> list[float]:
        """The score at which each grade after the first begins. A larger board takes longer without being harder."""
        factor = (self.cells / self._reference) ** self.kind.growth
        limits = zip(self.kind.limits, _LOWEST_LIMITS, strict=True)
        return [round(max(score_of(factor * effort_of(own)), min(own, lowest)), 1) for own, lowest in limits]

    def grade(self, score: float) -> int:
        """By the score as it is printed, so that a card never seems to disagree with itself."""
        return sum(round(score, 1) >= limit for limit in self.limits)

    def percentile(self, score: float) -> int | None:
        """How many in a hundred of the kind's puzzles score less."""
        if not self.is_calibrated:
            return None
        quantiles = self.kind.quantiles
        below, above = bisect_left(quantiles, score), bisect_right(quantiles, score)
        if below < above:
            place = (below + above - 1) / 2
        elif 0 < below < len(quantiles):
            low, high = quantiles[below - 1], quantiles[below]
            place = below - 1 + (score - low) / (high - low)
        else:
            return 100 if below else 0
        return round(100 * place / (len(quantiles) - 1))


@cache
def kinds() -> list[Kind]:
    return [Kind(**{"genre": name} | DESCRIBED[name] | measured) for name, measured in FITTED["kinds"].items()]


def scale_of(puzzle: Puzzle) -> Scale:
    kind = _nearest(puzzle)
    return Scale(kind, not kind.has_rules_of(puzzle), len(puzzle.model.board.cells))


def traits_of(puzzle: Puzzle) -> set[str]:
    """The classes of its rules, with those that they extend."""
    classes = {type(rule) for rule in puzzle.model.rules}
    return {base.__name__ for own in classes for base in own.__mro__ if issubclass(base, Rule) and base is not Rule}


def _is_of(kind: Kind, genre: Genre, has_more_rules: bool) -> bool:
    return kind.genre == genre.name and bool(kind.addons) == has_more_rules


def _nearest(puzzle: Puzzle) -> Kind:
    """Its own kind, or the one that lends to its genre, or that of a twist's base, or else the most like it."""
    genre: Genre | None = puzzle.genre
    while genre:
        has_more_rules = bool(puzzle.addons) or genre is not puzzle.genre
        exact = [kind for kind in kinds() if _is_of(kind, genre, has_more_rules)]
        related = [kind for kind in kinds() if genre.name in (kind.genre, *kind.lends_to)]
        if found := exact or related:
            return found[0]
        genre = genre.base
    traits = traits_of(puzzle)
    return max(kinds(), key=lambda kind: len(traits.intersection(kind.traits)) / len(traits.union(kind.traits)))
