"""Rules on a list of the places where a group may lie, each with the name of its shape."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice
from typing import NamedTuple

from deducer.basics.bits import bits, is_single, union
from deducer.basics.board import Cell, Cells, beside, cells_in
from deducer.basics.words import a_or_an, count, listed
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Fault
from deducer.model.state import State
from deducer.model.variables import Fact, Layer, Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way
from deducer.reasoning.deduction import later
from deducer.rules.regions.pieces import shape_named
from deducer.shapes import Label, Shape

NONE = 0
"""The shape of a cell that is in no group. The named ones count from 1."""
_LONGEST_WRITTEN_IN = 2
_MOST_SETS_TRIED = 200


class ShapeNames(Layer):
    """The shape that each cell is in."""

    def __init__(self, model: Model, group: str, names: Sequence[str], *, may_be_none: bool) -> None:
        self.group, self.names = group, ["none", *names]
        values = range(NONE if may_be_none else 1, len(self.names))
        label = self.names.__getitem__
        super().__init__(model, group, values, label=label, phrase=self._phrase, answer=False, supposed=False)

    def called(self, shape: int) -> str:
        return f"no {self.group}" if shape == NONE else a_or_an(self.names[shape])

    def noun(self, value: int) -> str:
        return f"in {self.called(value)}"

    def _phrase(self, fact: Fact) -> str:
        var, values = fact
        gone = var.full & ~values
        if not values:
            return f"no {self.group} is left for {var}"
        if values.bit_count() <= gone.bit_count() or gone & 1 << NONE:
            return f"{var} is in {listed(map(self.called, bits(values)), 'or')}"
        return f"{var} is in no {listed((self.names[shape] for shape in bits(gone)), 'or')}"

    def draw(self, state: State) -> Iterable[Shape]:
        """The solver's letters, which are no part of the answer."""
        if all(state.is_placed(var) for var in self.model.variables if var.answer):
            return
        for cell in cells_in(state.model.start.open(self) & ~state.open(self)):
            name = self.names[state.value(self[cell])]
            if len(name) <= _LONGEST_WRITTEN_IN:
                yield Label(cell, name, "entry")


class Place(NamedTuple):
    """Where one shape may lie. A cell that is in no group is a place too."""

    cells: Cells
    shape: int
    drawn: tuple[Fact, ...]
    """What a solver draws for it: shades, or walls."""
    names: tuple[Fact, ...]
    """What it says of the shapes that cells are in."""

    @property
    def facts(self) -> tuple[Fact, ...]:
        return self.drawn + self.names

    def goes_with(self, other: "Place") -> bool:
        return not self.cells & other.cells and set(self.drawn).isdisjoint(fact.opposite for fact in other.drawn)


class InPlaces(BoardRule):
    """Every cell is in one of the `places`."""

    layer: ShapeNames
    places: Sequence[Place]
    is_far_reaching = True

    @property
    def name(self) -> str:
        return f"the rule on each {self.layer.group}'s shape"

    @property
    def in_practice(self) -> str:
        return f"seeing which {self.layer.group} can cover each cell"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return sorted({*self.layer.vars.values(), *(fact.var for fact in self._bits)})

    @cached_property
    def _bits(self) -> dict[Fact, int]:
        """With a bit for each fact that some place needs, a place is tried against a state at one stroke."""
        facts = dict.fromkeys(fact for place in self.places for fact in place.facts)
        return {fact: 1 << number for number, fact in enumerate(facts)}

    @cached_property
    def _needs(self) -> list[int]:
        return [union(map(self._bits.__getitem__, place.facts)) for place in self.places]

    @cached_property
    def covering(self) -> dict[Cell, list[int]]:
        """The places of each cell, by their numbers."""
        found: dict[Cell, list[int]] = defaultdict(list)
        for number, place in enumerate(self.places):
            for cell in cells_in(place.cells):
                found[cell].append(number)
        return found

    def _denied(self, state: State) -> int:
        domains = state.domains
        return union(bit for (var, values), bit in self._bits.items() if not domains[var] & values)

    def fitting(self, numbers: Iterable[int], state: State) -> list[Place]:
        denied = state.memo(InPlaces._denied, self)
        return [self.places[number] for number in numbers if not self._needs[number] & denied]

    def obstacles(self, numbers: Iterable[int], state: State) -> list[Fact]:
        """A fact against each of some places that is gone. Those with least against them go first, so that few do."""
        denied, cited, facts = state.memo(InPlaces._denied, self), 0, []
        gone = [number for number in numbers if self._needs[number] & denied]
        for number in sorted(gone, key=lambda number: (self._needs[number] & denied).bit_count()):
            if not self._needs[number] & cited:
                needed = next(fact for fact in self.places[number].facts if not state.allows(fact))
                cited |= self._bits[needed]
                facts.append(needed.opposite)
        return facts

    def fault(self, state: State, changed: Cells) -> Fault | None:
        for cell in cells_in((changed | beside(changed)) & self.layer.board.all):
            if not self.fitting(self.covering[cell], state):
                facts = self.obstacles(self.covering[cell], state)
                return Fault([self], facts, f"leave no {self.layer.group} for {cell}")
        return None

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        """The cells whose shape is known come first, and a group is listed only for the first of its cells."""
        seen = set()
        for cell in sorted(self.layer.board.cells, key=lambda cell: not is_single(state[self.layer[cell]])):
            places = tuple(self.fitting(self.covering[cell], state))
            if len(places) <= most and places not in seen and not any(is_drawn(place, state) for place in places):
                seen.add(places)
                yield self._cases_of(cell, places, state)

    def _cases_of(self, cell: Cell, places: Sequence[Place], state: State) -> Cases:
        facts, no_room = later(self.obstacles, self.covering[cell], state), f"no {self.layer.group} has room to cover"
        if [place.shape for place in places] == [NONE]:
            return Cases([self], facts, no_room, [Way(str(cell), places[0].drawn)], "")
        ways = [Way(later(self.called, place), place.drawn) for place in places]
        return Cases([self], facts, f"{cell} can only be in", ways, f"{no_room} {cell}.")

    def called(self, place: Place) -> str:
        called = self.layer.called(place.shape)
        return called if is_single(place.cells) else f"{called} at {shape_named(place.cells)}"

    def holds(self, state: State) -> bool:
        return all(self.fitting(self.covering[cell], state) for cell in self.layer.board.cells)

    def encode(self, cnf: Cnf) -> None:
        chosen = [cnf.all_of(map(cnf.fact, place.facts)) for place in self.places]
        for cell in self.layer.board.cells:
            cnf.add(*(chosen[number] for number in self.covering[cell]))


def is_drawn(place: Place, state: State) -> bool:
    return all(map(state.knows, place.drawn))


class NumberOfShapes(BoardRule):
    """So many groups have one shape."""

    of: InPlaces
    shape: int
    number: int
    can_be_dropped = True

    @property
    def kind(self) -> str:
        return self.of.layer.names[self.shape]

    @property
    def name(self) -> str:
        return f"the need for {count(self.number, self.kind)}"

    @property
    def variables(self) -> Sequence[Var]:
        return self.of.variables

    @cached_property
    def _numbers(self) -> list[int]:
        return [number for number, place in enumerate(self.of.places) if place.shape == self.shape]

    def found(self, state: State) -> list[Place]:
        places = (self.of.places[number] for number in self._numbers)
        return [place for place in places if is_drawn(place, state)]

    def _open(self, state: State) -> list[Place]:
        return [place for place in self.of.fitting(self._numbers, state) if not is_drawn(place, state)]

    def fault(self, state: State, changed: Cells) -> Fault | None:
        found = self.found(state)
        if len(found) > self.number:
            facts = [fact for place in found for fact in place.drawn]
            return Fault([self], facts, f"make {count(len(found), self.kind)}")
        if len(found) + len(self._open(state)) < self.number:
            lack = f"no room for {count(self.number, self.kind)}"
            return Fault([self, self.of], self.of.obstacles(self._numbers, state), f"leave {lack}")
        return None

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        found = len(self.found(state))
        if found >= self.number:
            return
        sets = list(islice(combinations(self._open(state), self.number - found), _MOST_SETS_TRIED))
        fitting = [some for some in sets if all(one.goes_with(other) for one, other in combinations(some, 2))]
        if len(sets) < _MOST_SETS_TRIED and len(fitting) <= most:
            ways = [Way(later(_where, some), [fact for place in some for fact in place.drawn]) for some in fitting]
            lacking = count(self.number - found, f"more {self.kind}" if found else self.kind)
            opening, none = f"there is room for {lacking} only at", f"there is no room for {lacking}."
            yield Cases([self, self.of], later(self.of.obstacles, self._numbers, state), opening, ways, none)

    def holds(self, state: State) -> bool:
        return len(self.found(state)) == self.number

    def encode(self, cnf: Cnf) -> None:
        chosen = [cnf.all_of(map(cnf.fact, self.of.places[number].drawn)) for number in self._numbers]
        cnf.add(cnf.equals(cnf.count(chosen, self.number + 1), self.number))


def _where(places: Sequence[Place]) -> str:
    return " with ".join(shape_named(place.cells) for place in places)
