"""Outside clues where the first digit of a line points at the cell that holds the clue's digit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations

from deducer.basics.bits import bits, mask_of
from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Board, Cell, Cells, cell_at, cells_in
from deducer.basics.words import count
from deducer.errors import PuzzleError
from deducer.fields.base import Field, expected
from deducer.fields.grid import Token
from deducer.model.cnf import FALSE, TRUE, Cnf, equate
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Values, Var
from deducer.rules.digits.houses import House
from deducer.rules.digits.layer import Digits
from deducer.shapes import Label, Shape

Entries = tuple[Token, ...]
_SIDES = {
    "top": (DOWN, "above column"),
    "bottom": (UP, "below column"),
    "left": (RIGHT, "left of row"),
    "right": (LEFT, "right of row"),
}


class Side(Field[Entries]):
    """The clues along one side, left to right or top to bottom. They are named like `top c3` and `left r2`.

    With `marks_stay`, a clue counts even when its number is unknown, so taking one away leaves a `?`.
    """

    def __init__(self, key: str, *, marks_stay: bool = False) -> None:
        super().__init__(key, ())
        self.marks_stay = marks_stay
        self.direction, self.words = _SIDES[key]

    def read(self, raw: Json) -> Entries:
        if not isinstance(raw, str):
            raise expected('entries in quotes, such as ". 3 . ?"', raw)
        return tuple(self._entry(text, number) for number, text in enumerate(raw.split(), 1))

    def write(self, value: Entries) -> Json:
        return " ".join("." if entry is None else str(entry) for entry in value)

    def blank(self, board: Board) -> Entries:
        return (None,) * board.rows

    def name(self, number: int) -> str:
        return f"{self.key} {'c' if self.direction in (UP, DOWN) else 'r'}{number}"

    def clues(self, value: Entries) -> dict[str, Json]:
        return {self.name(number): entry for number, entry in enumerate(value, 1) if entry is not None}

    def with_clue(self, value: Entries, name: str, clue: Json) -> Entries | None:
        for number in range(1, len(value) + 1):
            if name == self.name(number):
                return (*value[: number - 1], self._entry(str(clue), number), *value[number:])
        return None

    def without_clue(self, value: Entries, name: str) -> Entries:
        if self.marks_stay and self.clues(value).get(name) == "?":
            raise PuzzleError(f"{name} cannot be removed: a ? still points at a twin")
        return self.with_clue(value, name, "?" if self.marks_stay else ".") or value

    def outside(self, number: int, size: int) -> Cell:
        """Where a clue stands."""
        edge = 0 if self.direction in (DOWN, RIGHT) else size + 1
        return cell_at(edge, number) if self.direction in (UP, DOWN) else cell_at(number, edge)

    def _entry(self, text: str, number: int) -> Token:
        if text.isascii() and text.isdigit() and len(text) < 7:
            return int(text)
        if text not in (".", "?"):
            raise PuzzleError(f"entry {number}: {expected('a number, ? or .', text)}")
        return None if text == "." else text


SIDES = tuple(map(Side, _SIDES))


class NumberedRoom(Rule):
    """If the first digit seen from the clue is X, the X-th cell holds the clue's digit."""

    digits: Digits
    spot: Cell
    line: tuple[Cell, ...]
    """From the clue inwards."""
    value: int | Var
    """A `?` has a variable."""
    house: House | None
    label: str
    place: str

    @property
    def name(self) -> str:
        return f"the {'?' if self.unknown else self.value} {self.place}"

    @property
    def clue(self) -> str:
        return self.label

    @cached_property
    def unknown(self) -> Var | None:
        return self.value if isinstance(self.value, Var) else None

    @cached_property
    def pointer(self) -> Var:
        return self.digits[self.line[0]]

    @cached_property
    def mask(self) -> Cells:
        return mask_of(self.line)

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*(self.digits[cell] for cell in self.line), *filter(None, [self.unknown])]

    @cached_property
    def open_to(self) -> dict[int, Cells]:
        """Where it could point at each digit. Its first cell would hold a 1, and no other cell that first digit."""
        repeats = {digit: self.line[digit - 1].bit if self.house else 0 for digit in self.digits.values}
        return {digit: self.mask & ~(self.pointer.cells | cell) for digit, cell in repeats.items()} | {1: self.mask}

    def values(self, state: State) -> Values:
        """What the clue may be."""
        return state.domains[self.unknown] if self.unknown else 1 << self.value

    def number(self, state: State) -> int:
        """What the clue is, or 0 if that is not known."""
        if not self.unknown:
            return self.value
        values = state.domains[self.unknown]
        return values.bit_length() - 1 if values.bit_count() == 1 else 0

    def within(self, values: Values) -> list[Fact]:
        """That the clue is one of these. A number needs no fact."""
        return [self.unknown.within(values)] if self.unknown else []

    def called(self, state: State) -> str:
        """Its name, with the value of a `?` that has been found."""
        return f"{self} (a {number})" if self.unknown and (number := self.number(state)) else self.name

    def aims(self, state: State) -> Iterator[tuple[int, Cell]]:
        """Each candidate of the first cell, with the cell that it points at."""
        return ((depth, self.line[depth - 1]) for depth in bits(state.domains[self.pointer]))

    def options(self, state: State, depth: int) -> Values:
        """The digits that it could find at a depth, were that the first digit."""
        if depth == 1:
            return 1 << 1
        return state.domains[self.digits[self.line[depth - 1]]] & ~(1 << depth if self.house else 0)

    def why_unfit(self, state: State, cells: Cells, values: Values) -> list[Fact]:
        """Why none of some digits is among its options at some cells."""
        return (
            [
                self.digits[cell].without(values & ~(1 << self.depth(cell)))
                for cell in cells_in(cells & ~self.pointer.cells)
            ]
            if self.house
            else [var.without(values) for var in self.digits.at(cells & ~self.pointer.cells)]
        )

    def targets(self, state: State) -> Cells:
        return self._targets[state.domains[self.pointer]]

    def depth(self, cell: Cell) -> int:
        return self.spot.distance(cell)

    def pointed_at(self, cnf: Cnf) -> dict[int, int]:
        """For each digit, a literal that is true when the first digit points at it, whatever the clue says."""

        def build() -> dict[int, int]:
            found = {digit: cnf.new() for digit in self.digits.values}
            for depth, cell in enumerate(self.line, 1):
                for digit, literal in found.items():
                    aimed, there = cnf.lit(self.pointer, depth), cnf.lit(self.digits[cell], digit)
                    cnf.define(-aimed, -there, literal)
                    cnf.define(-aimed, there, -literal)
            cnf.define(*found.values())
            for one, other in combinations(found.values(), 2):
                cnf.define(-one, -other)
            return found

        return cnf.once(self, build)

    def holds(self, state: State) -> bool:
        return bool(state[self.digits[self.line[state.value(self.pointer) - 1]]] & self.values(state))

    def encode(self, cnf: Cnf) -> None:
        for digit, literal in self.pointed_at(cnf).items():
            equate(
                cnf, literal, cnf.lit(self.unknown, digit) if self.unknown else TRUE if digit == self.value else FALSE
            )

    def draw(self, state: State) -> Iterable[Shape]:
        if self.unknown and (number := self.number(state)):
            return [Label(self.spot, str(number), "entry")]
        return [Label(self.spot, "?" if self.unknown else str(self.value))]

    @cached_property
    def _targets(self) -> "_Targets":
        return _Targets(self.line)


class _Targets(dict[Values, Cells]):
    """The cells of a line that a set of first digits points at."""

    def __init__(self, line: Sequence[Cell]) -> None:
        self.line = line

    def __missing__(self, depths: Values) -> Cells:
        self[depths] = cells = mask_of(self.line[depth - 1] for depth in bits(depths))
        return cells


def add_numbered_rooms(model: Model, sides: Mapping[Side, Entries]) -> list[NumberedRoom]:
    digits, rooms = model.layer(Digits), []
    houses = {house.mask: house for house in model.rules_of(House)}
    for side, entries in sides.items():
        if entries and len(entries) != digits.size:
            found = count(len(entries), "entry", "entries")
            raise PuzzleError(f"it has {found}; expected {digits.size}, with . where there is no clue", key=side.key)
        for number, entry in enumerate(entries, 1):
            if entry is None:
                continue
            spot, label, place = side.outside(number, digits.size), side.name(number), f"{side.words} {number}"
            if isinstance(entry, str):
                entry = model.variable(f"clue {label}", digits.full, noun=f"the ? {place}", cells=spot.bit)
            elif entry not in digits.values:
                raise PuzzleError(
                    f"entry {number}: {expected(f'a digit from 1 to {digits.size}', entry)}", key=side.key
                )
            line = model.board.ray(spot, side.direction)
            rooms.append(NumberedRoom(digits, spot, line, entry, houses.get(mask_of(line)), label, place))
    model.add(*rooms)
    return rooms


class DistinctTargets(BoardRule):
    """Any rule by which no two numbered rooms point at the same cell."""
