"""The few ways to meet each clue, with the candidates that each way rules out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cell, Cells, first_cell
from deducer.basics.cache import remembered
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.rules.digits.cell_clues import Pointer
from deducer.rules.digits.houses import DigitGrid, digit_grid
from deducer.rules.digits.numbered_rooms import NumberedRoom
from deducer.rules.digits.ways import (
    EVERY_CANDIDATE,
    CandidateGrid,
    Candidates,
    DigitWay,
    clashing_with_all,
    ruled_out_by_all,
)

from ._tables import TabledClue, tabled_clues
from .numbered_room_cases import known_of

_MOST_WAYS = 60
FEW_WAYS = 3
"""As many as a sentence can go through in passing."""


class ClueTable:
    """By its `rules` and `facts`, a clue is met in one of these ways."""

    def __init__(
        self, name: str, rules: Sequence[Rule], facts: Sequence[Fact], ways: Sequence[DigitWay], short_name: str = ""
    ) -> None:
        self.name = name
        self.short_name = short_name or name
        """For a sentence that goes on to name its cells."""
        self.rules = rules
        self.facts = facts
        self.ways = ways

    def __str__(self) -> str:
        return self.name

    @cached_property
    def decisive(self) -> Candidates:
        """The candidates that rule out some ways, and leave few."""
        # Item k is the candidates that at most k of the ways so far allow.
        allowed_by = [EVERY_CANDIDATE] * (FEW_WAYS + 1)
        for way in self.ways:
            one_fewer = [0, *allowed_by[:-1]]
            allowed_by = [(same & way.rules_out) | fewer for same, fewer in zip(allowed_by, one_fewer, strict=True)]
        return allowed_by[FEW_WAYS] & self.reach

    @cached_property
    def reach(self) -> Candidates:
        """The candidates that some way rules out."""
        return union(way.rules_out for way in self.ways)

    def ways_with(self, candidate: Candidates) -> list[DigitWay]:
        """The ways that are left if a candidate is true."""
        return [way for way in self.ways if not way.rules_out & candidate]


def _leaving_nothing(clue: ClueTable, other: ClueTable) -> Sequence[DigitWay]:
    return () if clue is other else clashing_with_all(clue.ways, other.ways)


class ClueWays(CandidateGrid):
    """All the clues of a puzzle that have few ways in a state. Ask through `Model.view`."""

    def __init__(self, model: Model) -> None:
        self.grid = model.view(DigitGrid)
        super().__init__(self.grid.digits, self.grid.peers)
        self.clues = model.view(tabled_clues)
        sure = [rule for rule in model.rules if rule not in model.conditions]
        self.rooms = [rule for rule in sure if isinstance(rule, NumberedRoom) and not rule.unknown]
        self.pointers = [rule for rule in sure if isinstance(rule, Pointer)]
        helpers = (var for clue in self.clues for var in clue.variables)
        self.variables = list(dict.fromkeys([*self.grid.variables, *helpers]))
        self.strikes = remembered(self._strikes)
        """The candidates that a digit in a cell rules out by sight."""
        self.leaving_nothing = remembered(_leaving_nothing)
        self._of_clue = remembered(self._listed)
        self._of_pointer = remembered(self._aimed)

    def sights(self, ways: Sequence[DigitWay], candidates: Candidates) -> list[Rule]:
        """The rules by which these ways rule out those of the candidates that they do."""
        rules: dict[Rule, None] = {}
        for way in ways:
            in_own_cells = self.at(mask_of(cell for cell, _ in way.digits), self.digits.full) & ~way.places
            for target, digit in self.each(candidates & way.rules_out & ~in_own_cells):
                holders = (cell for cell, values in way.digits if values == 1 << digit)
                seen = next(cell for cell in holders if self.peers[cell] & target.bit)
                rules[self.grid.sight(seen, target)] = None
        return list(rules)

    def of(self, state: State) -> list[ClueTable]:
        """Ask through `State.memo`."""
        empty = state.open(self.digits)
        tables = []
        for clue in self.clues:
            if (clue.cells & empty).bit_count() > 1:
                tables.append(self._of_clue(clue, clue.candidates(state), clue.cells & empty))
        for room in self.rooms:
            if not state.is_placed(room.pointer):
                tables.append(self._of_room(room, state))
        for rule in self.pointers:
            if not state.is_placed(rule.pointer):
                tables.append(self._of_pointer(rule, state[rule.pointer]))
        return [table for table in tables if table and len(table.ways) > 1]

    def _strikes(self, cell: Cell, digit: int) -> Candidates:
        return self.ruled_out_by(cell, 1 << digit)

    def way(self, digits: Iterable[tuple[Cell, int]]) -> DigitWay:
        held = []
        places = rules_out = 0
        for cell, digit in digits:
            held.append((cell, 1 << digit))
            places |= self.bit(cell, digit)
            rules_out |= self.strikes(cell, digit)
        return DigitWay(tuple(held), places, rules_out)

    def _listed(self, clue: TabledClue, candidates: tuple[Values, ...], empty: Cells) -> ClueTable | None:
        left = clue.left(candidates)
        if not left:
            return None
        table, rows = left
        if rows.bit_count() > _MOST_WAYS:
            return None
        places = sorted((first_cell(var.cells), place) for place, var in enumerate(clue.variables) if var.cells & empty)
        fillings = (table.fillings[row] for row in bits(rows))
        ways = sorted({tuple((cell, filling[place]) for cell, place in places) for filling in fillings})
        facts = [
            Fact(var, values) for var, values in zip(clue.variables, candidates, strict=True) if values != var.full
        ]
        return ClueTable(clue.name, clue.rules, facts, list(map(self.way, ways)), clue.short_name)

    def _aimed(self, rule: Pointer, values: Values) -> ClueTable:
        facts = [] if values == rule.pointer.full else [Fact(rule.pointer, values)]
        return ClueTable(rule.name, [rule], facts, [self.way(rule.placed_by(digit)) for digit in bits(values)])

    def _of_room(self, room: NumberedRoom, state: State) -> ClueTable:
        aims = [(depth, cell) for depth, cell in room.aims(state) if room.options(state, depth) >> room.value & 1]
        ways = [self.way({room.line[0]: depth, cell: room.value}.items()) for depth, cell in aims]
        rules: list[Rule] = [room, room.house] if room.house else [room]
        return ClueTable(room.name, rules, list(known_of(room, state)), ways)


def clue_ways(model: Model) -> list[ClueWays]:
    """For `technique(on=...)`."""
    if not digit_grid(model):
        return []
    view = model.view(ClueWays)
    return [view] if view.clues or view.rooms or view.pointers else []


class Implications(dict[tuple[Cell, int], Candidates]):
    """What each candidate rules out: by sight, or since it leaves some clue few ways, which all do so."""

    def __init__(self, view: ClueWays, state: State) -> None:
        self.view = view
        self.clues = state.memo(ClueWays.of, view)
        self.left = view.left(state)

    def __missing__(self, candidate: tuple[Cell, int]) -> Candidates:
        by_clues = union(ruled_out_by_all(ways) for _, ways in self._narrowed_by(candidate))
        self[candidate] = (self.view.strikes(*candidate) | by_clues) & self.left
        return self[candidate]

    def _narrowed_by(self, candidate: tuple[Cell, int]) -> Iterator[tuple[ClueTable, list[DigitWay]]]:
        """Each clue that it leaves a few ways, with those."""
        bit = self.view.bit(*candidate)
        for clue in self.clues:
            if clue.decisive & bit and (ways := clue.ways_with(bit)):
                yield clue, ways

    def through(self, candidate: tuple[Cell, int], targets: Candidates) -> tuple[ClueTable, list[DigitWay], list[Rule]]:
        """A clue by which it rules out all the targets, the ways that it leaves there, and the rules for that."""
        serving = {clue: ways for clue, ways in self._narrowed_by(candidate) if not targets & ~ruled_out_by_all(ways)}
        clue = min(serving, key=lambda clue: sum(len(way.digits) for way in serving[clue]))
        ways = serving[clue]
        into_the_clue = self.view.sights(clue.ways, self.view.bit(*candidate))
        out_of_it = self.view.sights(ways, targets)
        return clue, ways, [*clue.rules, *into_the_clue, *out_of_it]
