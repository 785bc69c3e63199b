"""A rule over a few cells that is given as a Python function."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import product

import attrs

from deducer.basics.bits import bits, mask_of
from deducer.basics.board import Cell, cell_named
from deducer.errors import PuzzleError
from deducer.model.cnf import FALSE, TRUE, Cnf
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Layer, Values, Var
from deducer.shapes import Cage, Shape

MOST_FILLINGS = 100_000
_MOST_LISTED = 64

Filling = tuple[int, ...]


def _cells(cells: Iterable[Cell | str]) -> tuple[Cell, ...]:
    return tuple(cell if isinstance(cell, Cell) else cell_named(cell) for cell in cells)


class Predicate(Rule):
    """`test` takes the value of each cell, a digit or "land" or "water", and says whether the rule holds.

    It is drawn as a cage with `label` in its corner, or not at all if that is None. `source` is the name of the clue
    that it comes from, if any does.
    """

    title: str
    layer: Layer
    cells: tuple[Cell, ...] = attrs.field(converter=_cells)
    test: Callable[..., object]
    label: str | None = attrs.field(default="", kw_only=True)
    source: str | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if off := [cell for cell in self.cells if cell not in self.layer.board]:
            raise PuzzleError(f"{self}: {off[0]} is not on the board")
        if not self.cells or len(set(self.cells)) < len(self.cells):
            raise PuzzleError(f"{self}: expected one or more cells, each of them once")
        if (values := self.layer.full.bit_count()) ** len(self.cells) > MOST_FILLINGS:
            most = int(math.log(MOST_FILLINGS, values))
            raise PuzzleError(f"{self} has {len(self.cells)} cells, and on this board the most allowed is {most}")

    @property
    def name(self) -> str:
        return self.title

    @property
    def clue(self) -> str | None:
        return self.source

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [self.layer[cell] for cell in self.cells]

    @cached_property
    def _verdicts(self) -> dict[Filling, bool]:
        return {}

    @cached_property
    def _fitting(self) -> dict[tuple[Values, ...], list[Filling]]:
        return {}

    def allows(self, filling: Filling) -> bool:
        if filling not in self._verdicts:
            values = [self.variables[0].label(value) for value in filling]
            try:
                self._verdicts[filling] = bool(self.test(*values))
            except Exception as error:
                raise PuzzleError(f"the test of {self} fails on {values}: {type(error).__name__}: {error}") from error
        return self._verdicts[filling]

    def fillings(self, state: State) -> list[Filling]:
        """The ways left to fill the cells that keep the rule."""
        domains = tuple(state[var] for var in self.variables)
        if domains not in self._fitting:
            self._fitting[domains] = list(filter(self.allows, product(*map(bits, domains))))
        return self._fitting[domains]

    def holds(self, state: State) -> bool:
        return self.allows(tuple(map(state.value, self.variables)))

    def truth(self, cnf: Cnf) -> int:
        """A decision diagram. Equal branches become one, since `Cnf` gives equal gates one literal."""

        def after(start: Filling) -> int:
            if len(start) == len(self.cells):
                return TRUE if self.allows(start) else FALSE
            var = self.variables[len(start)]
            return cnf.all_of(cnf.any_of((-cnf.lit(var, v), after((*start, v)))) for v in bits(var.full))

        return after(())

    def encode(self, cnf: Cnf) -> None:
        if self.layer.full.bit_count() ** len(self.cells) > _MOST_LISTED:
            cnf.add(self.truth(cnf))
            return
        for filling in product(*(bits(var.full) for var in self.variables)):
            if not self.allows(filling):
                cnf.add(*(-cnf.lit(var, value) for var, value in zip(self.variables, filling, strict=True)))

    def draw(self, state: State) -> Iterable[Shape]:
        if self.label is not None:
            yield Cage(mask_of(self.cells), self.label)
