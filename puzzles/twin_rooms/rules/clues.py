"""Numbered rooms that point at the twins, and the counts that follow from them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from deducer.kit import BoardRule, Cell, Cells, Elimination, Fact, Model, Rule, State, Var, cells_in
from deducer.kit.bits import union
from deducer.kit.board import first_cell
from deducer.kit.clauses import Cnf, at_least, equate, equate_numbers
from deducer.kit.numbered_rooms import DistinctTargets, NumberedRoom

from .twins import NO, NO_TWINS, YES, TwinRule, Twins


class Targets(DistinctTargets):
    """The cells that the clues point at are the twins, and no two clues point at the same cell."""

    twins: Twins
    rooms: tuple[NumberedRoom, ...]
    eliminates = upkeep_reads_state = True

    @property
    def name(self) -> str:
        return "the rule that each twin has one clue pointing at it"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*dict.fromkeys(room.pointer for room in self.rooms), *self.twins.vars.values()]

    @cached_property
    def through(self) -> dict[Cell, tuple[NumberedRoom, ...]]:
        """The clues whose line passes through each cell."""
        return {cell: tuple(room for room in self.rooms if room.mask & cell.bit) for cell in self.twins.board.cells}

    def in_aim(self, state: State) -> Cells:
        """The cells that a clue may point at."""
        return union(room.targets(state) for room in self.rooms)

    def in_draft(self) -> Rule:
        return SomeTargets(self, self.rooms)

    def why_missed(self, cell: Cell) -> list[Fact]:
        """That no clue points at a cell."""
        return [room.pointer.is_not(room.depth(cell)) for room in self.through[cell]]

    def holds(self, state: State) -> bool:
        targets = self.in_aim(state)
        return targets.bit_count() == len(self.rooms) and targets == state.places(self.twins, YES)

    def encode(self, cnf: Cnf) -> None:
        for cell, rooms in self.through.items():
            aimed = [cnf.lit(room.pointer, room.depth(cell)) for room in rooms]
            cnf.at_most_one(aimed)
            equate(cnf, cnf.lit(self.twins[cell], YES), cnf.any_of(aimed))

    def upkeep(self, state: State, var: Var) -> Iterable[Elimination]:
        rooms = [room for room in self.rooms if room.pointer is var]
        for room in rooms:
            yield Elimination(self.twins[first_cell(room.targets(state))].is_(YES), self, (state.fact(var),))
            for cell in cells_in(room.mask & state.places(self.twins, YES) & ~self.in_aim(state)):
                yield Elimination(self.twins[cell].is_(NO), self, tuple(self.why_missed(cell)))


class SomeTargets(DistinctTargets):
    """In a draft, the cells that the clues point at are different twins, and there may be other twins."""

    all: Targets
    rooms: tuple[NumberedRoom, ...]
    eliminates = True

    @property
    def name(self) -> str:
        return "the rule that each clue points at a twin of its own"

    @property
    def variables(self) -> Sequence[Var]:
        return self.all.variables

    def holds(self, state: State) -> bool:
        targets = self.all.in_aim(state)
        return targets.bit_count() == len(self.rooms) and not targets & ~state.places(self.all.twins, YES)

    def encode(self, cnf: Cnf) -> None:
        for cell, rooms in self.all.through.items():
            aimed = [cnf.lit(room.pointer, room.depth(cell)) for room in rooms]
            cnf.at_most_one(aimed)
            cnf.add(cnf.lit(self.all.twins[cell], YES), -cnf.any_of(aimed))

    def upkeep(self, state: State, var: Var) -> Iterable[Elimination]:
        for room in self.rooms:
            if room.pointer is var:
                twin = self.all.twins[first_cell(room.targets(state))].is_(YES)
                yield Elimination(twin, self, (state.fact(var),))


class TwinCount(BoardRule):
    """A digit has as many twins as there are clues that point at it, since each clue has a twin of its own."""

    twins: Twins
    rooms: tuple[NumberedRoom, ...]
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return [model.rule(Targets, twins=self.twins, rooms=self.rooms), *self.rooms]

    @property
    def name(self) -> str:
        return "the count of twins"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.twins.counts.values(), *(room.unknown for room in self.rooms if room.unknown)]

    def holds(self, state: State) -> bool:
        numbers = [room.digits.digit(state, first_cell(room.targets(state))) for room in self.rooms]
        return all(state.allows(var.is_(numbers.count(digit))) for digit, var in self.twins.counts.items())

    def encode(self, cnf: Cnf) -> None:
        counts = self.twins.counts
        for digit, var in counts.items():
            equate_numbers(cnf, cnf.unary(var), cnf.count(room.pointed_at(cnf)[digit] for room in self.rooms))
        all_twins = cnf.total([cnf.unary(var) for var in counts.values()], len(self.rooms) + 1)
        cnf.add(cnf.equals(all_twins, len(self.rooms)))


class _TwinLemma(BoardRule):
    rule: TwinRule
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return self.rule.setting(model)


class Gaps(NamedTuple):
    """The digits that the region of a twin digit may lack, or unless `is_own`, the regions that may lack that digit."""

    digit: int
    is_own: bool
    lacks: dict[int, Var]
    """By the other digit."""


class TwinBalance(_TwinLemma):
    """The region that holds k twins lacks k - 1 digits, and their digit is missing from k - 1 regions.

    Only the twin digit repeats in its region, so the other cells have one digit each. A digit has a copy in every
    row, so as many as there are regions, and those that are not twins lie in different regions. A region without
    twins lacks nothing, and there is one for each digit that has no twins.
    """

    @property
    def name(self) -> str:
        return "the balance of twins"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.rule.twins.counts.values(), *self.rule.twins.lacks.values()]

    @cached_property
    def gaps(self) -> list[Gaps]:
        digits, lacks = self.rule.digits.values, self.rule.twins.lacks
        found = []
        for digit in digits:
            others = [other for other in digits if other != digit]
            found.append(Gaps(digit, True, {other: lacks[digit, other] for other in others}))
            found.append(Gaps(digit, False, {other: lacks[other, digit] for other in others}))
        return found

    def holds(self, state: State) -> bool:
        counts = self.rule.twins.counts
        return all(
            sum(map(state.value, lacks.values())) == max(state.value(counts[digit]) - 1, 0)
            for digit, _, lacks in self.gaps
        )

    def encode(self, cnf: Cnf) -> None:
        for digit, _, lacks in self.gaps:
            count = cnf.unary(self.rule.twins.counts[digit])
            equate_numbers(cnf, count[1:], cnf.count(cnf.lit(var, YES) for var in lacks.values()))


class RegionsWithoutTwins(_TwinLemma):
    """There are as many regions without twins as digits without twins, since regions and digits are equally many.

    The clauses say it of none and of one.
    """

    @property
    def name(self) -> str:
        return "the count of regions without twins"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.rule.twins.counts.values(), *self.rule.twins.homes.vars.values()]

    def holds(self, state: State) -> bool:
        cells = state.places(self.rule.twins.homes, NO_TWINS)
        areas = sum(bool(area & cells) for area in self.rule.division.areas(state))
        digits = self.rule.ordinary(state).bit_count()
        return bool(areas) == bool(digits) and (areas < 2 or digits >= 2)

    def encode(self, cnf: Cnf) -> None:
        twins, division = self.rule.twins, self.rule.division
        digits = cnf.count([cnf.lit(var, 0) for var in twins.counts.values()], 2)
        untwinned = {cell: cnf.lit(twins.homes[cell], NO_TWINS) for cell in division.board.cells}
        equate(cnf, at_least(digits, 1), cnf.any_of(untwinned.values()))
        for cell, other in combinations(untwinned, 2):
            cnf.add(at_least(digits, 2), -untwinned[cell], -untwinned[other], division.same(cnf, cell, other))
