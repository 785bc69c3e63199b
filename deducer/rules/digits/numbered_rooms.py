"""Outside clues where the first digit of a line points at the cell that holds the clue's digit."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations

from deducer.basics.bits import bits, mask_of
from deducer.basics.board import Cell, Cells, cells_in
from deducer.basics.cache import remembered
from deducer.basics.words import are
from deducer.errors import PuzzleError
from deducer.fields.base import expected
from deducer.fields.sides import Entries, Side
from deducer.model.cnf import FALSE, TRUE, Cnf, equate
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.rules.digits.houses import House
from deducer.rules.digits.layer import Digits
from deducer.shapes import Label, Shape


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

    @property
    def shown(self) -> int:
        """Its number as printed, or 0 for a `?`."""
        return 0 if self.unknown else self.value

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
        if self.unknown and (number := self.number(state)):
            return f"{self} (a {number})"
        return self.name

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
        facts = []
        for cell in cells_in(cells & ~self.pointer.cells):
            would_repeat = 1 << self.depth(cell) if self.house else 0
            facts.append(self.digits[cell].without(values & ~would_repeat))
        return facts

    def targets(self, state: State) -> Cells:
        return self._targets(state.domains[self.pointer])

    def missing(self, state: State, cells: Cells) -> tuple[list[Fact], str]:
        """That it points at none of some cells, in facts and in words. They rest on `why_linked`.

        For a clue that is known, this is one fact with two ends: the first digit, and the digit of those cells.
        """
        aim, number = self.pointer.without(mask_of(map(self.depth, cells_in(cells)))), self.number(state)
        places = cells & state.places(self.digits, number) & ~self.pointer.cells if number and self.house else 0
        if not places:
            return [aim], str(aim)
        return [aim, *self.digits.are_not(places, number)], f"{aim}, and {are(places, f'not {number}')}"

    def why_linked(self, state: State) -> list[Fact]:
        """With its line, why the first digit and the place of its number go together."""
        return self.within(self.values(state)) if self.number(state) else []

    @cached_property
    def with_line(self) -> list[Rule]:
        return [self, self.house] if self.house else [self]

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
        target = self.line[state.value(self.pointer) - 1]
        return bool(state[self.digits[target]] & self.values(state))

    def encode(self, cnf: Cnf) -> None:
        for digit, literal in self.pointed_at(cnf).items():
            if self.unknown:
                equate(cnf, literal, cnf.lit(self.unknown, digit))
            else:
                equate(cnf, literal, TRUE if digit == self.value else FALSE)

    def draw(self, state: State) -> Iterable[Shape]:
        if self.unknown and (number := self.number(state)):
            return [Label(self.spot, str(number), "entry")]
        return [Label(self.spot, "?" if self.unknown else str(self.value))]

    @cached_property
    def _targets(self) -> Callable[[Values], Cells]:
        """The cells that a set of first digits points at."""
        line = self.line
        return remembered(lambda depths: mask_of(line[depth - 1] for depth in bits(depths)))


def add_numbered_rooms(model: Model, sides: Mapping[Side, Entries]) -> list[NumberedRoom]:
    digits = model.layer(Digits)
    rooms = []
    houses = {house.mask: house for house in model.rules_of(House)}
    for side, entries in sides.items():
        side.check(entries, model.board)
        for number, entry in enumerate(entries, 1):
            if entry is None:
                continue
            spot = side.outside(number, digits.size)
            label = side.name(number)
            place = f"{side.words} {number}"
            if isinstance(entry, str):
                entry = model.variable(f"clue {label}", digits.full, noun=f"the ? {place}", cells=spot.bit)
            elif not isinstance(entry, int) or entry not in digits.values:
                raise PuzzleError(
                    f"entry {number}: {expected(f'a digit from 1 to {digits.size}', entry)}", key=side.key
                )
            line = model.board.ray(spot, side.direction)
            rooms.append(NumberedRoom(digits, spot, line, entry, houses.get(mask_of(line)), label, place))
    model.add(*rooms)
    return rooms


class DistinctTargets(BoardRule):
    """Any rule by which no two numbered rooms point at the same cell."""
