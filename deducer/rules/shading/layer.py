"""Boards whose cells are land or water."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from deducer.basics.board import Cell, Cells, cells_in
from deducer.errors import PuzzleError
from deducer.fields.base import expected
from deducer.fields.rows import as_rows, filled_cells
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import BoardRule
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Layer, Var
from deducer.shapes import Shade, Shape

LAND, WATER = 0, 1
NAMES = ("land", "water")
_SPELLINGS = {"land": LAND, "l": LAND, "+": LAND, "water": WATER, "w": WATER, "~": WATER, "#": WATER}


class Terrain(Layer):
    key = "terrain"

    def __init__(self, model: Model) -> None:
        super().__init__(model, "terrain", (LAND, WATER), label=NAMES.__getitem__)
        self.oasis: Var | None = None
        """Which water cell the solution calls the oasis, on a board that has one."""
        model.answers.append(self)

    def land(self, cells: Cells) -> list[Fact]:
        return self.are(cells, LAND)

    def water(self, cells: Cells) -> list[Fact]:
        return self.are(cells, WATER)

    def known_in(self, cells: Cells, state: State) -> list[Fact]:
        return self.land(cells & state.known(self, LAND)) + self.water(cells & state.known(self, WATER))

    def write(self, state: State) -> Json:
        def name(cell: Cell) -> str:
            return "oasis" if self.oasis and state[self.oasis] == cell.bit else NAMES[state.value(self[cell])]

        return as_rows(self.board, name)

    def read(self, value: Json) -> Iterator[Fact]:
        for cell, entry in filled_cells(self.board, value):
            word = str(entry).lower()
            if self.oasis and word in ("oasis", "o"):
                yield from (self[cell].is_(WATER), self.oasis.is_(cell))
            elif word in _SPELLINGS or word == "?" or word.isdigit():
                yield self[cell].is_(_SPELLINGS.get(word, LAND))
            else:
                raise PuzzleError(f"{cell}: {expected('land (L) or water (W)', entry)}")

    def draw(self, state: State) -> Iterable[Shape]:
        yield from (Shade(cell, "land", "+") for cell in cells_in(state.known(self, LAND)))
        yield from (Shade(cell, "water", "~") for cell in cells_in(state.known(self, WATER)))


class TerrainRule(BoardRule):
    terrain: Terrain

    @cached_property
    def variables(self) -> Sequence[Var]:
        return list(self.terrain.vars.values())

    def literals(self, cnf: Cnf, cells: Cells, value: int) -> list[int]:
        return [cnf.lit(var, value) for var in self.terrain.at(cells)]
