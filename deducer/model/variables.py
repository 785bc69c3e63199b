"""Variables, facts about them, and layers of one variable a cell.

A value is a small int, and a set of values is a bitmask: digit 5, or a sum of 5, is bit 5, and a cell is its own bit.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from deducer.basics.bits import bits, is_single, mask_of
from deducer.basics.board import Cell, Cells, cells_in
from deducer.basics.words import listed
from deducer.errors import PuzzleError

if TYPE_CHECKING:
    from deducer.model.model import Model
    from deducer.model.state import State
    from deducer.shapes import Shape

Json = Any
Values = int


class Var(int):
    """One unknown of a puzzle, made by `Model.variable`. As an int it is its place in a state.

    A rule or a technique needs only `full`, `cells`, and the four methods that make a `Fact`.
    """

    # What it is
    full: Values
    cells: Cells
    """Where it is on the board, if anywhere."""
    answer: bool
    """Part of the solution: two solutions differ when such a variable does. The others are helpers."""

    # How it is told
    name: str
    """What JSON calls it: `digit r1c2`."""
    noun: str
    """What a sentence calls it: `r1c2`, `the oasis`."""
    label: Callable[[int], Json]
    """A value as JSON and sentences give it."""
    meaning: Callable[[int], object]
    """A value as a setter's own function is given it."""
    phrase: Callable[["Fact"], str] | None
    """Puts a fact into words, where "NOUN is LABEL" will not do."""
    letter: str | None
    """A walkthrough gives a total a letter: this one, or any if it is empty. Other unknowns have None."""
    wording: "Wording | None"
    """Puts several such facts into words at once, as for the lines of a loop."""

    # How the engine treats it
    supposed: bool
    """A what-if may start from it."""
    announced: bool
    """Its last candidate is not placed until a step says so, as with a naked single."""

    # Where a state keeps it. Only `keep_in` sets the last three.
    bit: int
    """Its bit in a set of variables."""
    layer: "Layer | None"
    """None for an edge, and for an unknown that is not on the board."""
    slot: int
    """Where the bitboards of its cells or edges start in a state. It is 0 for an unknown that is not on the board."""
    spot: int
    """Its bit in those bitboards."""

    def __new__(
        cls,
        number: int,
        *,
        full: Values,
        cells: Cells,
        answer: bool,
        name: str,
        noun: str,
        label: Callable[[int], Json],
        phrase: Callable[["Fact"], str] | None,
        supposed: bool,
        announced: bool,
    ) -> "Var":
        var = super().__new__(cls, number)
        var.full, var.cells, var.answer = full, cells, answer
        var.name, var.noun, var.phrase = name, noun, phrase
        var.label = var.meaning = label
        var.letter = var.wording = None
        var.supposed, var.announced = supposed, announced
        var.bit = 1 << number
        var.keep_in(0, cells)
        return var

    def keep_in(self, slot: int, spot: int, layer: "Layer | None" = None) -> None:
        self.slot, self.spot, self.layer = slot, spot, layer

    def __repr__(self) -> str:
        return self.noun

    def is_(self, value: int | str) -> "Fact":
        """The value may be given by its label, such as `"shaded"`."""
        return Fact(self, self.full & (1 << value if isinstance(value, int) else self._labelled(value)))

    @property
    def is_digit(self) -> bool:
        """It is a cell's digit, with pencil marks."""
        return bool(self.layer and self.announced and not self.phrase)

    def is_not(self, value: int | str) -> "Fact":
        return Fact(self, self.full & ~(1 << value if isinstance(value, int) else self._labelled(value)))

    def _labelled(self, label: object) -> Values:
        by_label = {self.label(value): value for value in bits(self.full)}
        if label not in by_label:
            raise PuzzleError(f"{self} cannot be {label!r:.40}; it is {listed(map(repr, by_label), 'or')}")
        return 1 << by_label[label]

    def within(self, values: Values) -> "Fact":
        return Fact(self, self.full & values)

    def without(self, values: Values) -> "Fact":
        return Fact(self, self.full & ~values)


class Fact(NamedTuple):
    """That a variable's value is one of `values`. With just one value, concluding it places that value."""

    var: Var
    values: Values

    @property
    def opposite(self) -> "Fact":
        return self.var.without(self.values)

    def __str__(self) -> str:
        var, values = self
        if var.phrase:
            return var.phrase(self)
        if not values:
            return f"{var} has no candidate left"
        others = var.full & ~values
        if is_single(values) or values.bit_count() <= others.bit_count() or not others:
            return f"{var} is {listed(map(var.label, bits(values)), 'or')}"
        return f"{var} is not {listed(map(var.label, bits(others)), 'or')}"

    def to_dict(self, among: Values = -1) -> dict[str, Json]:
        """The public form of a change. Only values in `among` are listed as ruled out."""
        var, values = self
        if values.bit_count() == 1:
            return {"var": var.name, "is": var.label(values.bit_length() - 1)}
        gone = var.full & among & ~values
        if gone.bit_count() == 1:
            return {"var": var.name, "not": [var.label(gone.bit_length() - 1)]}
        return {"var": var.name, "not": list(map(var.label, bits(gone)))}


class Wording(Protocol):
    """How to speak of several variables at once, where they are not cells. Each is told from a cell that is `near`."""

    def told(self, facts: Iterable[Fact], near: Cells = 0) -> str: ...

    def places(self, variables: Iterable[Var], near: Cells = 0, word: str = "and") -> str: ...


class Layer:
    """A variable in every cell, all with the same values. A state keeps a bitboard for each value."""

    def __init__(
        self,
        model: "Model",
        name: str,
        values: Iterable[int],
        *,
        label: Callable[[int], Json] = int,
        phrase: Callable[[Fact], str] | None = None,
        answer: bool = True,
        supposed: bool = True,
        announced: bool = False,
    ) -> None:
        self.name: str = name
        if any(layer.name == name for layer in model.layers):
            raise PuzzleError(f"the board already has a layer named {name!r}; give this one a name= of its own")
        self.model = model
        self.board = model.board
        self.full = mask_of(values)
        self.slot = model.add_layer(self)
        self.vars: dict[int, Var] = {}
        self._lacking: dict[int, dict[int, Fact]] = {}
        for cell in self.board.cells:
            self.vars[cell] = model.variable(
                f"{name} {cell}",
                self.full,
                noun=str(cell),
                label=label,
                phrase=phrase,
                cells=cell.bit,
                answer=answer,
                supposed=supposed,
                announced=announced,
            )
            self.vars[cell].keep_in(self.slot, cell.bit, self)

    def __getitem__(self, cell: Cell) -> Var:
        return self.vars[cell]

    def at(self, cells: Cells) -> list[Var]:
        return [self.vars[cell] for cell in cells_in(cells)]

    def are(self, cells: Cells, value: int) -> list[Fact]:
        return [Fact(self.vars[cell], 1 << value) for cell in bits(cells)]

    def are_not(self, cells: Cells, value: int) -> list[Fact]:
        return list(map(self.lacking(value).__getitem__, bits(cells)))

    def lacking(self, value: int) -> dict[int, Fact]:
        """For each cell, that it has not the value. These are the commonest facts, so each is made once."""
        if value not in self._lacking:
            others = self.full & ~(1 << value)
            self._lacking[value] = {cell: Fact(var, others) for cell, var in self.vars.items()}
        return self._lacking[value]

    def noun(self, value: int) -> str:
        """As in `r1c1 is ...`."""
        return f"an {value}" if value in (8, 11, 18) else f"a {value}"

    def group_noun(self, value: int) -> str:
        """Some connected cells of a value, as in `the ... at r1c1`."""
        return f"{self.noun(value).split()[-1]} area"

    def draw(self, state: "State") -> Iterable["Shape"]:
        """What is known of the layer."""
        return ()

    def draw_cited(self, facts: Iterable[Fact], state: "State") -> Iterable["Shape"]:
        """Those of a step's facts that would clutter every other picture, and so are left out of `draw`."""
        return ()
