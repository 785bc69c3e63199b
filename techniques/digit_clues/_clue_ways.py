"""The few ways to meet each clue, with the candidates that each way rules out.

A set of candidates is a bitboard for each digit, end to end.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, reduce
from operator import and_
from typing import NamedTuple

from deducer.basics.bits import bits, union
from deducer.basics.board import CELLS, Cell, Cells, first_cell
from deducer.basics.cache import remembered
from deducer.basics.words import listed
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.rules.digits.cell_clues import Pointer
from deducer.rules.digits.houses import DigitGrid, digit_grid
from deducer.rules.digits.numbered_room_cases import Candidates
from deducer.rules.digits.numbered_rooms import NumberedRoom

from ._tables import TabledClue, tabled_clues
from .numbered_room_cases import known_of

_MOST_WAYS = 60
FEW_WAYS = 3
"""As many as a sentence can go through in passing."""


class Way(NamedTuple):
    digits: tuple[tuple[Cell, int], ...]
    places: Candidates
    strikes: Candidates

    def __str__(self) -> str:
        return f"({', '.join(f'{cell}={digit}' for cell, digit in self.digits)})"


class Ways:
    """By its `rules` and `facts`, a clue is met in one of these ways."""

    def __init__(self, name: str, rules: Sequence[Rule], facts: Sequence[Fact], ways: Sequence[Way]) -> None:
        self.name, self.rules, self.facts, self.ways = name, rules, facts, ways

    def __str__(self) -> str:
        return self.name

    @cached_property
    def telling(self) -> Candidates:
        """The candidates that rule out some ways, and leave few."""
        at_most = [-1] * (FEW_WAYS + 1)
        for way in self.ways:
            at_most = [kept & way.strikes | fewer for kept, fewer in zip(at_most, [0, *at_most], strict=False)]
        return at_most[-1] & self.reach

    @cached_property
    def reach(self) -> Candidates:
        return union(way.strikes for way in self.ways)

    def beside(self, candidate: Candidates) -> list[Way]:
        return [way for way in self.ways if not way.strikes & candidate]


def struck_by_all(ways: Sequence[Way]) -> Candidates:
    return reduce(and_, (way.strikes for way in ways), -1)


def _leaving_nothing(clue: Ways, other: Ways) -> Sequence[Way]:
    """The ways of one clue that rule out all those of another."""
    left = clue.ways if clue is not other else ()
    for theirs in other.ways:
        if not (left := [way for way in left if way.strikes & theirs.places]):
            return ()
    return left


class ClueWays:
    """All the clues of a puzzle that have few ways in a state. Ask through `Model.view`."""

    def __init__(self, model: Model) -> None:
        self.grid = grid = model.view(DigitGrid)
        self.digits, self.plane = grid.digits, model.board.all.bit_length()
        self.clues = model.view(tabled_clues)
        self.rooms = [
            room for room in model.rules_of(NumberedRoom) if not room.unknown and room not in model.conditions
        ]
        self.pointers = [rule for rule in model.rules if isinstance(rule, Pointer) and rule not in model.conditions]
        self.variables = list(dict.fromkeys([*grid.variables, *(var for it in self.clues for var in it.variables)]))
        self.strikes, self._of_clue = cache(self._strikes), remembered(self._listed)
        self._of_pointer, self.leaving_nothing = remembered(self._aimed), remembered(_leaving_nothing)

    def bit(self, cell: Cell, digit: int) -> Candidates:
        return cell.bit << digit * self.plane

    def at(self, cells: Cells, values: Values) -> Candidates:
        return union(cells << digit * self.plane for digit in bits(values))

    def each(self, candidates: Candidates) -> Iterator[tuple[Cell, int]]:
        return ((CELLS[bit % self.plane], bit // self.plane) for bit in bits(candidates))

    def left(self, state: State) -> Candidates:
        """The candidates of the open cells."""
        empty = state.open(self.digits)
        return union((state.places(self.digits, digit) & empty) << digit * self.plane for digit in self.digits.values)

    def ruled_out(self, candidates: Candidates) -> list[Fact]:
        gone: dict[Cell, Values] = {}
        for cell, digit in self.each(candidates):
            gone[cell] = gone.get(cell, 0) | 1 << digit
        return [self.digits[cell].without(values) for cell, values in sorted(gone.items())]

    def sights(self, ways: Sequence[Way], candidates: Candidates) -> list[Rule]:
        """The rules by which these ways rule out those of the candidates that they do."""
        rules: dict[Rule, None] = {}
        for way in ways:
            own = self.at(union(cell.bit for cell, _ in way.digits), self.digits.full)
            for target, digit in self.each(candidates & way.strikes & ~(own & ~way.places)):
                seen = next(cell for cell, its in way.digits if its == digit and self.grid.peers[cell] & target.bit)
                rules[self.grid.sight(seen, target)] = None
        return list(rules)

    def of(self, state: State) -> list[Ways]:
        """Ask through `State.memo`."""
        empty = state.open(self.digits)
        clues = [clue for clue in self.clues if (clue.cells & empty).bit_count() > 1]
        found = [self._of_clue(clue, clue.candidates(state), clue.cells & empty) for clue in clues]
        found += [self._of_room(room, state) for room in self.rooms if not state.is_placed(room.pointer)]
        found += [
            self._of_pointer(rule, state[rule.pointer]) for rule in self.pointers if not state.is_placed(rule.pointer)
        ]
        return [ways for ways in found if ways and len(ways.ways) > 1]

    def _strikes(self, cell: Cell, digit: int) -> Candidates:
        return self.grid.peers[cell] << digit * self.plane | self.at(cell.bit, self.digits.full ^ 1 << digit)

    def way(self, digits: Sequence[tuple[Cell, int]]) -> Way:
        return Way(tuple(digits), union(self.bit(*it) for it in digits), union(self.strikes(*it) for it in digits))

    def _listed(self, clue: TabledClue, candidates: tuple[Values, ...], empty: Cells) -> Ways | None:
        if not (left := clue.left(candidates)) or left[1].bit_count() > _MOST_WAYS:
            return None
        places = [(first_cell(var.cells), place) for place, var in enumerate(clue.variables) if var.cells & empty]
        fillings = (left[0].fillings[row] for row in bits(left[1]))
        ways = sorted({tuple(sorted((cell, filling[place]) for cell, place in places)) for filling in fillings})
        facts = [
            Fact(var, values) for var, values in zip(clue.variables, candidates, strict=True) if values != var.full
        ]
        return Ways(clue.name, clue.rules, facts, list(map(self.way, ways)))

    def _aimed(self, rule: Pointer, values: Values) -> Ways:
        ways = [self.way(rule.placed_by(digit)) for digit in bits(values)]
        return Ways(rule.name, [rule], [Fact(rule.pointer, values)] * (values != rule.pointer.full), ways)

    def _of_room(self, room: NumberedRoom, state: State) -> Ways:
        aims = [(depth, cell) for depth, cell in room.aims(state) if room.options(state, depth) >> room.value & 1]
        ways = [self.way(list({room.line[0]: depth, cell: room.value}.items())) for depth, cell in aims]
        return Ways(room.name, [room, *filter(None, [room.house])], list(known_of(room, state)), ways)


def clue_ways(model: Model) -> list[ClueWays]:
    """For `technique(on=...)`."""
    return [view for _ in digit_grid(model) if (view := model.view(ClueWays)).clues or view.rooms or view.pointers]


def either(ways: Sequence[Way]) -> str:
    return listed(ways, "or")


class Implications(dict[tuple[Cell, int], Candidates]):
    """What each candidate rules out: by sight, or since it leaves some clue few ways, which all do so."""

    def __init__(self, view: ClueWays, state: State) -> None:
        self.view, self.clues, self.left = view, state.memo(ClueWays.of, view), view.left(state)

    def __missing__(self, candidate: tuple[Cell, int]) -> Candidates:
        bit = self.view.bit(*candidate)
        ways = (own for clue in self.clues if clue.telling & bit and (own := clue.beside(bit)))
        self[candidate] = (self.view.strikes(*candidate) | union(map(struck_by_all, ways))) & self.left
        return self[candidate]

    def through(self, candidate: tuple[Cell, int], targets: Candidates) -> tuple[Ways, list[Way], list[Rule]]:
        """A clue by which it rules out all the targets, the ways that it leaves there, and the rules for that."""
        bit = self.view.bit(*candidate)
        found = [(clue, own) for clue in self.clues if clue.telling & bit and (own := clue.beside(bit))]
        found = [(clue, own) for clue, own in found if not targets & ~struck_by_all(own)]
        clue, own = min(found, key=lambda it: len(it[1]) * len(it[1][0].digits))
        return clue, own, [*clue.rules, *self.view.sights(clue.ways, bit), *self.view.sights(own, targets)]
