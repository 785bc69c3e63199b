"""The cells of a layer that have one value: the sea, the stars, the 5s."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from deducer.basics.bits import mask_of
from deducer.basics.board import Cell, Cells, cell_named, cells_in
from deducer.basics.words import agree, count, pointed_at
from deducer.model.cnf import Cnf
from deducer.model.state import State
from deducer.model.variables import Fact, Layer


def as_cells(cells: Cells | Iterable[Cell | str]) -> Cells:
    """A set of cells, from one cell, a set, or some cells or their names."""
    if isinstance(cells, int):
        return cells.bit if isinstance(cells, Cell) else cells
    names = cells.split() if isinstance(cells, str) else cells
    return mask_of(cell if isinstance(cell, Cell) else cell_named(cell) for cell in names)


class Shade(NamedTuple):
    layer: Layer
    value: int

    def at(self, cells: Cells | Iterable[Cell | str]) -> list[Fact]:
        """That these cells have it. Those off the board are passed over."""
        return self.layer.are(as_cells(cells) & self.layer.board.all, self.value)

    def onward(self, cell: Cell, way: int) -> list[Fact]:
        return [self.layer[other].is_(self.value) for other in self.layer.board.ray(cell, way)]

    def not_at(self, cells: Cells) -> list[Fact]:
        return self.layer.are_not(cells & self.layer.board.all, self.value)

    def known(self, state: State) -> Cells:
        return state.known(self.layer, self.value)

    def possible(self, state: State) -> Cells:
        return state.places(self.layer, self.value)

    def open(self, state: State) -> Cells:
        return state.places(self.layer, self.value) & state.open(self.layer)

    def settled(self, cells: Cells, state: State) -> list[Fact]:
        """Which of these cells are known to have it, and which not to."""
        return self.at(cells & self.known(state)) + self.not_at(cells & ~self.possible(state))

    def literals(self, cnf: Cnf, cells: Cells) -> list[int]:
        return [cnf.lit(self.layer[cell], self.value) for cell in cells_in(cells & self.layer.board.all)]

    @property
    def noun(self) -> str:
        """As in `r1c1 is ...`."""
        return self.layer.noun(self.value)

    @property
    def otherwise(self) -> str:
        """What a cell without it is."""
        return self.layer.noun(1 - self.value) if self.layer.full == 0b11 else f"not {self.noun}"

    @property
    def area(self) -> str:
        """As in `the ... at r1c1`."""
        return self.layer.group_noun(self.value)

    @property
    def kind(self) -> str:
        """Some of them: `water`, `stars`, `black cells`."""
        return self.noun if self.noun == self.area else self.amount(2).removeprefix("2 ")

    def are(self, cells: Cells) -> str:
        return _are(cells, self.noun)

    def are_not(self, cells: Cells) -> str:
        return _are(cells, self.otherwise)

    def amount(self, number: int) -> str:
        """`2 stars`, `1 sea cell`."""
        article, _, thing = self.noun.partition(" ")
        if article in ("on", "off", "in", "inside", "outside"):
            return f"{count(number, 'cell')} {self.noun}"
        if article not in ("a", "an"):
            return count(number, f"{self.noun} cell")
        return (
            count(number, f"cell with {self.noun}", f"cells with {self.noun}")
            if thing.isdigit()
            else count(number, thing)
        )


def _are(cells: Cells, noun: str) -> str:
    noun = re.sub(r"\ban? (?=[0-9])", "", noun)  # a number needs no article
    article, _, thing = noun.partition(" ")
    several = f"are {thing}s" if article in ("a", "an") else f"are {noun}"
    return f"{pointed_at(cells)} {agree(cells.bit_count(), f'is {noun}', several)}"
