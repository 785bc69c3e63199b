"""The region of a twin digit, which can be reasoned about before any of its cells is known."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from deducer.kit import BoardRule, Cell, Cells, Fact, Facts, Model, Rule, State, Var, cells_in, later, now
from deducer.kit.bits import union
from deducer.kit.board import components, first_cell
from deducer.kit.clauses import Cnf, at_least
from deducer.kit.numbered_rooms import NumberedRoom
from deducer.kit.regions import EqualSizes, PartialRegion, PartialRegionSource
from deducer.kit.words import agree, listed, named

from .clues import RegionsWithoutTwins, Targets
from .lemmas import Lemmas
from .twins import NO_TWINS, TwinRule, region_of

MOST_STOPS = 5
"""Linking more than this is slow to work out, and hard to follow."""


def with_twins_of(cells: Sequence[str], clues: Sequence[str]) -> str:
    """`r1c1 and the twins of the 3 above column 2 and a ?`."""
    if not clues:
        return listed(cells)
    return listed([*cells, f"the {agree(len(clues), 'twin', 'twins')} of {listed(clues)}"])


class TwinRegions(BoardRule, PartialRegionSource):
    """The cells whose home is a twin digit are as many as a region has, since they are one region."""

    rule: TwinRule
    targets: Targets
    equal_sizes: EqualSizes
    untwinned: RegionsWithoutTwins
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return [self.rule, self.targets, self.equal_sizes, self.untwinned]

    @property
    def name(self) -> str:
        return "the rule that the twins of a digit share a region"

    @property
    def in_practice(self) -> str:
        return "linking the twins"

    @cached_property
    def variables(self) -> Sequence[Var]:
        twins, rooms = self.rule.twins, self.targets.rooms
        notes = [*twins.homes.vars.values(), *twins.counts.values(), *filter(None, (room.unknown for room in rooms))]
        return [*self.rule.digits.vars.values(), *self.equal_sizes.variables, *notes]

    def holds(self, state: State) -> bool:
        twins, size = self.rule.twins, self.rule.division.size
        for digit in twins.counts:
            wanted = size if state.allows(twins.exist(digit)) else 0
            if state.places(twins.homes, digit).bit_count() != wanted:
                return False
        return True

    def encode(self, cnf: Cnf) -> None:
        twins, size = self.rule.twins, self.rule.division.size
        for digit, count in twins.counts.items():
            cells = cnf.count([cnf.lit(var, digit) for var in twins.homes.vars.values()], size + 1)
            cnf.add(cnf.lit(count, 0), at_least(cells, size))
            cnf.add(-cnf.lit(count, 0), -at_least(cells, 1))
            cnf.add(-at_least(cells, size + 1))

    @cached_property
    def lemmas(self) -> dict[int, Lemmas]:
        return {digit: Lemmas(self.rule, digit, self.targets.rooms) for digit in self.rule.twins.counts}

    def regions(self, state: State) -> Sequence["Home"]:
        return state.memo(TwinRegions._regions, self)

    def _regions(self, state: State) -> list["Home"]:
        twins = self.rule.twins
        twin_digits = twins.twin_digits(state)
        regions = [Home(self, state, digit) for digit in twin_digits]
        if self._has_last_region(state, twin_digits):
            regions.append(LastRegion(self, state, NO_TWINS))
        return regions

    def _has_last_region(self, state: State, twin_digits: list[int]) -> bool:
        """Whether just one region is known to be without twins."""
        twins = self.rule.twins
        if len(twin_digits) != len(twins.counts) - 1:
            return False
        return bool(self.rule.ordinary(state) or state.known(twins.homes, NO_TWINS))

    def possible_regions(self, state: State) -> Iterator["PossibleHome"]:
        """Those of digits that may have twins, and the regions without twins if there may be none, or several."""
        twins = self.rule.twins
        twin_digits, clues = twins.twin_digits(state), self.clues_by_number(state)
        for digit in twins.counts:
            if digit not in twin_digits and digit not in clues and state.places(twins.homes, digit):
                yield PossibleHome(self, state, digit)
        may_be_some = len(twin_digits) < len(twins.counts) and state.places(twins.homes, NO_TWINS)
        if may_be_some and not self._has_last_region(state, twin_digits):
            yield PossibleHome(self, state, NO_TWINS)

    def clues_by_number(self, state: State) -> Mapping[int, list[NumberedRoom]]:
        """The clues that are known to be each digit. Under 0 are the ? clues that are still open."""
        return state.memo(TwinRegions._clues_by_number, self)

    def _clues_by_number(self, state: State) -> dict[int, list[NumberedRoom]]:
        clues: dict[int, list[NumberedRoom]] = {}
        for room in self.targets.rooms:
            clues.setdefault(room.number(state), []).append(room)
        return clues


class Home(PartialRegion):
    """The region of one twin digit. Its goals are a target of each clue of that digit, and of a ? if they are few."""

    def __init__(self, source: TwinRegions, state: State, digit: int) -> None:
        self.source = source
        self.state = state
        self.digit = digit
        self.twins = source.rule.twins
        self.may_repeat = 1 << digit if digit else 0
        self.clues: list[NumberedRoom] = []
        """Those of its digit whose twin is not yet among its cells."""
        self.stand_ins: list[NumberedRoom] | None = None
        """The ? clues that could be its digit, if one of them must point at a further twin."""
        cells = self._known_cells()
        goals = self._find_goals(cells) if digit else []
        allowed = state.places(self.twins.homes, digit)
        super().__init__(source.rule.division.known(state), cells, allowed, tuple(goals))

    def _known_cells(self) -> Cells:
        return self.state.known(self.twins.homes, self.digit)

    def _find_goals(self, cells: Cells) -> list[Cells]:
        state, digit = self.state, self.digit
        by_number = self.source.clues_by_number(state)
        own_clues = by_number.get(digit, [])
        clues = [room for room in own_clues if not room.targets(state) & cells]
        goals = [room.targets(state) for room in clues]
        stand_ins = None
        if len(own_clues) < self.twins.fewest(state, digit):
            able = [room for room in by_number.get(0, []) if room.values(state) & 1 << digit]
            targets = union(room.targets(state) for room in able) & state.places(self.source.rule.digits, digit)
            if not targets & cells:
                stand_ins = able
                goals.append(targets)
        if len(goals) > 1 and len(goals) + len(list(components(cells))) > MOST_STOPS:
            return []
        self.clues, self.stand_ins = clues, stand_ins
        return goals

    def __str__(self) -> str:
        return region_of(self.digit)

    @property
    def task(self) -> str:
        stops = [str(first_cell(piece)) for piece in self.pieces]
        clues = []
        for clue, goal in zip([*self.clues, "a ?"], self.goals, strict=False):
            targets = goal & self.allowed or goal
            clues.append(f"{clue} ({named(targets, 'or')})" if targets else str(clue))
        if len(stops) + len(clues) > 1:
            return f"link {with_twins_of(stops, clues)}"
        return f"hold the twin of {clues[0]}" if clues else ""

    def excuses(self, cells: Cells) -> str:
        return "".join(map(self._excuse, cells_in(cells)))

    def _excuse(self, cell: Cell) -> str:
        digits = self.source.rule.digits
        digit = digits.digit(self.state, cell) if self.state.is_placed(digits[cell]) else 0
        if digit < 1:
            return ""
        if digit == self.digit:
            return f" The {digit} at {cell} is no twin."
        held = self.state.known(digits, digit) & self.cells
        return f" The {digit} at {cell} would repeat the one at {named(held)}." if held else ""

    @property
    def rules(self) -> Sequence[Rule]:
        if self.digit:
            return [self.source.lemmas[self.digit].region]
        return [self.source.rule, self.source.equal_sizes]

    @property
    def goal_rules(self) -> Sequence[Rule]:
        if not self.goals:
            return ()
        return self.source.lemmas[self.digit].of(self.clues if self.stand_ins is None else None)

    def memberships(self, cells: Cells) -> list[Fact]:
        return self.twins.homes.are(cells, self.digit)

    def why_inside(self, cells: Cells) -> list[Fact]:
        """With no cells, why there is such a region."""
        return self.memberships(cells) if cells else [self.twins.exist(self.digit)]

    def why_outside(self, cells: Cells) -> list[Fact]:
        return self.twins.homes.are_not(cells, self.digit)

    def why_goals(self) -> list[Fact]:
        facts = []
        for room in self.clues:
            facts += [self.state.fact(room.pointer), *room.within(1 << self.digit)]
        if self.stand_ins is not None:
            facts += self._why_one_stands_in(self.stand_ins)
        return facts

    def _why_one_stands_in(self, stand_ins: list[NumberedRoom]) -> Iterator[Fact]:
        state, digit = self.state, self.digit
        own_clues = self.source.clues_by_number(state).get(digit, [])
        if len(own_clues) > 1:
            yield self.twins.at_least(digit, len(own_clues) + 1)
        for room in self.source.targets.rooms:
            if room in stand_ins:
                yield state.fact(room.pointer)
                yield from room.digits.are_not(room.targets(state) & ~state.places(room.digits, digit), digit)
            elif room not in own_clues:
                yield from room.within(~(1 << digit))

    def marks(self, cells: Cells, inside: bool) -> tuple[list[Fact], Facts]:
        if inside:
            edges = self.known.open.between(cells, self.cells | cells)
            marks = self.memberships(cells) + self.division.joined(edges)
        else:
            edges = self.known.open.between(cells, self.cells)
            marks = self.why_outside(cells) + self.division.walls(edges)
        return marks, self.memberships(edges.beside(cells) & self.cells)


class LastRegion(Home):
    """The one region without twins, when every digit but one has twins."""

    def __str__(self) -> str:
        return "the region without twins"

    @property
    def rules(self) -> Sequence[Rule]:
        return [self.source.untwinned, *super().rules]

    def why_inside(self, cells: Cells) -> list[Fact]:
        """There is no other such region since the other digits have twins. With no cells, also why there is one."""
        exist = [self.twins.exist(digit) for digit in self.twins.counts]
        counts = exist if cells else exist + [fact.opposite for fact in exist]
        return [*self.memberships(cells), *filter(self.state.knows, counts)]

    def marks(self, cells: Cells, inside: bool) -> tuple[list[Fact], Facts]:
        marks, facts = super().marks(cells, inside)
        one_cell = self.cells & -self.cells
        return marks, later(lambda: [*now(facts), *self.why_inside(one_cell)])


class PossibleHome(Home):
    """The region that a digit would have if it had twins, or any one of the regions without twins."""

    def _known_cells(self) -> Cells:
        return 0

    def __str__(self) -> str:
        return f"any twin-{self.digit} region" if self.digit else "a region without twins"

    def why_inside(self, cells: Cells) -> list[Fact]:
        return []

    def cannot_be(self) -> list[Fact]:
        if self.digit:
            return [self.twins.exist(self.digit).opposite]
        return self.why_outside(self.allowed)
