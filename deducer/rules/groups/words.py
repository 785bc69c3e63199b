"""`Regions` and `Groups` as a genre says them. They choose the rules that suit what is asked."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from deducer.basics.board import Cell
from deducer.errors import PuzzleError
from deducer.fields.grid import Grid
from deducer.model.model import Model
from deducer.model.shade import Shade
from deducer.model.variables import Fact
from deducer.rules.groups.sizes import ShadeGroups
from deducer.rules.loops.words import WallWords
from deducer.rules.regions.division import APART, Division
from deducer.rules.regions.equal_sizes import EqualSizes
from deducer.rules.regions.numbers import add_sizes
from deducer.rules.regions.pieces import RECTANGLES, Pieces, outlines, polyominoes

Clues = Grid | Mapping[Cell, int | str | None]
_LARGEST_LISTED = 5
"""A region of any shape and up to this size has few enough places to list."""


def _sizes(sizes: int | Iterable[int] | None, model: Model) -> list[int]:
    """In order. With none given, any size that the board allows."""
    if sizes is None:
        return list(range(1, len(model.board.cells) + 1))
    given = [sizes] if isinstance(sizes, int) else sorted(sizes)
    if not given or given[0] < 1:
        raise PuzzleError(f"expected sizes from 1 up, such as 4 or range(2, 6), found {sizes!r:.40}")
    return given


class Regions(Division):
    """A division of the board into connected regions, each of one of the `sizes` and `shapes`."""

    def __init__(
        self, model: Model, sizes: int | Iterable[int] | None = None, *, shapes: str | Iterable[str] | None = None
    ) -> None:
        self.sizes = _sizes(sizes, model)
        largest = self.sizes[-1]
        self.is_listed = shapes is not None or largest <= _LARGEST_LISTED
        """Whether all the places for a region can be listed."""
        self.has_clues = False
        """Whether `Groups` has added the rule on those places, with its clues."""
        if shapes == RECTANGLES:
            self.shapes = None
        elif shapes is not None:
            self.shapes = outlines([shapes] if isinstance(shapes, str) else shapes)
        else:
            self.shapes = polyominoes(min(largest, _LARGEST_LISTED))
        is_equal = len(self.sizes) == 1 and shapes is None
        super().__init__(model, largest, notes=largest if is_equal else 1, is_equal=is_equal)
        words = WallWords(self.board, "wall")
        for edge in self.edges.vars.values():
            edge.wording = words
        if is_equal:
            model.add(EqualSizes(self))
        model.when_complete.append(self._complete)

    def wall(self, cell: Cell, other: Cell) -> Fact:
        """That two cells that touch are in different regions."""
        if cell.distance(other) != 1 or cell.bit | other.bit not in self.pairs:
            raise PuzzleError(f"{cell} and {other} are not two cells of the board that touch")
        return self.pairs[cell.bit | other.bit].is_(APART)

    def onward(self, cell: Cell, way: int) -> list[Fact]:
        return [self.wall(*pair).opposite for pair in pairwise((cell, *self.board.ray(cell, way)))]

    def _complete(self, model: Model) -> None:
        if self.is_listed and not self.has_clues:
            model.add(Pieces(self, self.shapes, self.sizes, {}, one_clue_each=False, noun="region"))
        elif not self.is_listed and 1 < len(self.sizes) < len(model.board.cells):
            raise PuzzleError(
                f"regions of any shape have one size, or sizes up to {_LARGEST_LISTED}; or give them shapes="
            )


class Groups:
    """The connected groups of a shade, or the regions. A clue is the size of its group, and a `?` is any size."""

    def __init__(
        self,
        of: Shade | Regions,
        noun: str = "group",
        *,
        sizes: int | Iterable[int] | None = None,
        clues: Clues | None = None,
        one_clue_each: Clues | None = None,
        equal_apart: bool = False,
    ) -> None:
        if not isinstance(of, Shade | Regions):
            raise PuzzleError("Groups takes one shade, such as shading.unshaded, or Regions")
        given = (clues or {}) if one_clue_each is None else one_clue_each
        tokens = given.filled() if isinstance(given, Grid) else given.items()
        self.clues = {cell: token if isinstance(token, int) else None for cell, token in tokens}
        self.of = of
        self.noun = noun
        self.sizes = sizes
        self.one_clue_each = one_clue_each is not None
        self.equal_apart = equal_apart

    def add_to(self, model: Model) -> None:
        model.refuse_condition("Groups")
        model.clues_only_restrict &= not self.one_clue_each
        if isinstance(self.of, Shade):
            self._add_to_shade(model, self.of)
        elif self.sizes is not None:
            raise PuzzleError("give the sizes of regions to Regions, not to Groups")
        else:
            self._add_to_regions(model, self.of)

    def _add_to_shade(self, model: Model, shade: Shade) -> None:
        sizes = _sizes(self.sizes, model)
        least, most = sizes[0], sizes[-1]
        has_gaps = len(sizes) <= most - least
        if self.equal_apart or has_gaps:
            raise PuzzleError("the groups of a shade take one size or a range of sizes, and no equal_apart")
        model.give(*shade.at(self.clues))
        model.add(ShadeGroups(shade, self.noun, (least, most), self.clues, self.one_clue_each))

    def _add_to_regions(self, model: Model, regions: Regions) -> None:
        if self.equal_apart and not self.one_clue_each:
            add_sizes(model, regions, self.clues, self.noun)
        elif regions.is_listed and not self.equal_apart:
            regions.has_clues = True
            model.add(Pieces(regions, regions.shapes, regions.sizes, self.clues, self.one_clue_each, self.noun))
        else:
            raise PuzzleError(
                f"regions with clues need shapes=, sizes up to {_LARGEST_LISTED}, or clues= with equal_apart"
            )
