"""Boards whose cells are each in one of two states."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar

from deducer import shapes
from deducer.basics.bits import is_single
from deducer.basics.board import Cell, Cells, cells_in
from deducer.errors import PuzzleError
from deducer.fields.base import expected
from deducer.fields.rows import as_rows, filled_cells
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import BoardRule
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Layer, Var

LAND, WATER = UNSHADED, SHADED = 0, 1


class Shading(Layer):
    """`shaded` and `unshaded` are what sentences say that a cell is: `sea`, `black`, `a star`.

    With a `sign`, a shaded cell is drawn as that text. A second shading on one board needs a `name` of its own.
    """

    labels: ClassVar[tuple[str, str]] = ("unshaded", "shaded")
    """What JSON calls the two states."""
    spellings: ClassVar[tuple[str, str]] = ("w + x o -", "b # *")
    """How else a position may give each."""

    def __init__(
        self, model: Model, *, shaded: str = "shaded", unshaded: str = "unshaded", sign: str = "", name: str = "shading"
    ) -> None:
        self.key, self.nouns, self.sign = name, (unshaded, shaded), sign
        super().__init__(model, name, (UNSHADED, SHADED), label=self.labels.__getitem__, phrase=self._words)
        self.unshaded, self.shaded = Shade(self, UNSHADED), Shade(self, SHADED)
        self.sites: dict[str, Var] = {}
        """The shaded cells that a solution calls by names of their own. Each unknown says which cell it is."""
        model.answers.append(self)

    def noun(self, value: int) -> str:
        return self.nouns[value]

    def _words(self, fact: Fact) -> str:
        unshaded, shaded = self.nouns
        said = ("has no candidate left", f"is {unshaded}", f"is {shaded}", f"is {unshaded} or {shaded}")
        return f"{fact.var} {said[fact.values]}"

    def land(self, cells: Cells) -> list[Fact]:
        return self.are(cells, UNSHADED)

    def water(self, cells: Cells) -> list[Fact]:
        return self.are(cells, SHADED)

    def known_in(self, cells: Cells, state: State) -> list[Fact]:
        return self.land(cells & state.known(self, UNSHADED)) + self.water(cells & state.known(self, SHADED))

    def write(self, state: State) -> Json:
        names = {state.value(site): name for name, site in self.sites.items() if is_single(state[site])}
        return as_rows(self.board, lambda cell: names.get(cell) or self.labels[state.value(self[cell])])

    def read(self, value: Json) -> Iterator[Fact]:
        for cell, entry in filled_cells(self.board, value):
            yield from self.entered(cell, entry)

    def entered(self, cell: Cell, entry: Json) -> list[Fact]:
        word = str(entry).lower()
        for name, site in self.sites.items():
            if word in (name, name[0]):
                return [self[cell].is_(SHADED), site.is_(cell)]
        for value in (SHADED, UNSHADED):
            if word in (self.labels[value], self.nouns[value].split()[-1], *self.spellings[value].split()):
                return [self[cell].is_(value)]
        if not word.strip("?0123456789"):  # a clue
            return [self[cell].is_(UNSHADED)]
        both = (f"{label} ({signs[0].upper()})" for label, signs in zip(self.labels, self.spellings, strict=True))
        raise PuzzleError(f"{cell}: {expected(' or '.join(both), entry)}")

    def draw(self, state: State) -> Iterable[shapes.Shape]:
        for cell in cells_in(state.known(self, UNSHADED)):
            yield shapes.Shade(cell, "unshaded", "+", self.nouns[UNSHADED])
        for cell in cells_in(state.known(self, SHADED)):
            if self.sign:
                yield shapes.Token((cell,), "none", text=self.sign, mark="*", meaning=self.nouns[SHADED])
            else:
                yield shapes.Shade(cell, "shaded", "#", self.nouns[SHADED])


class Terrain(Shading):
    """Land, and water, which is shaded."""

    labels = ("land", "water")
    spellings = ("l +", "w ~ #")

    def __init__(self, model: Model) -> None:
        super().__init__(model, shaded="water", unshaded="land", name="terrain")

    def group_noun(self, value: int) -> str:
        return self.nouns[value]

    def draw(self, state: State) -> Iterable[shapes.Shape]:
        yield from (shapes.Shade(cell, "land", "+") for cell in cells_in(state.known(self, LAND)))
        yield from (shapes.Shade(cell, "water", "~") for cell in cells_in(state.known(self, WATER)))


class TerrainRule(BoardRule):
    terrain: Shading

    @cached_property
    def variables(self) -> Sequence[Var]:
        return list(self.terrain.vars.values())

    def literals(self, cnf: Cnf, cells: Cells, value: int) -> list[int]:
        return [cnf.lit(var, value) for var in self.terrain.at(cells)]
