"""The region of a twin digit, which can be reasoned about before any of its cells is known."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from deducer.basics.bits import lowest, union
from deducer.basics.board import Cell, Cells, components, first_cell
from deducer.basics.words import listed, named
from deducer.model.cnf import Cnf, at_least
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.deduction import Facts, later, now
from deducer.rules.digits.numbered_rooms import NumberedRoom
from deducer.rules.regions.partial import EqualSizes, PartialRegion

from .clues import RegionsWithoutTwins, Targets
from .lemmas import Lemmas
from .twins import NO_TWINS, TwinRule, region_of

MOST_STOPS = 5
"""Linking more than this is slow to work out, and hard to follow."""


class TwinRegions(BoardRule):
    """The cells whose home is a twin digit are as many as a region has, since they are one region."""

    rule: TwinRule
    targets: Targets
    division: EqualSizes
    untwinned: RegionsWithoutTwins
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return [self.rule, self.targets, self.division, self.untwinned]

    @property
    def name(self) -> str:
        return "the rule that the twins of a digit share a region"

    @cached_property
    def variables(self) -> Sequence[Var]:
        twins, rooms = self.rule.twins, self.targets.rooms
        notes = [*twins.homes.vars.values(), *twins.counts.values(), *filter(None, (room.unknown for room in rooms))]
        return [*self.rule.digits.vars.values(), *self.division.variables, *notes]

    def holds(self, state: State) -> bool:
        twins, size = self.rule.twins, self.rule.regions.size
        homes = ((state.places(twins.homes, digit), twins.exist(digit)) for digit in twins.counts)
        return all(cells.bit_count() == size * state.allows(exist) for cells, exist in homes)

    def encode(self, cnf: Cnf) -> None:
        twins, size = self.rule.twins, self.rule.regions.size
        for digit, count in twins.counts.items():
            cells = cnf.count([cnf.lit(var, digit) for var in twins.homes.vars.values()], size + 1)
            cnf.add(cnf.lit(count, 0), at_least(cells, size))
            cnf.add(-cnf.lit(count, 0), -at_least(cells, 1))
            cnf.add(-at_least(cells, size + 1))

    @cached_property
    def lemmas(self) -> dict[int, Lemmas]:
        return {digit: Lemmas(self.rule, digit, self.targets.rooms) for digit in self.rule.twins.counts}

    def plots(self, state: State) -> Sequence["Home"]:
        """The regions that are known to exist."""
        return state.memo(TwinRegions._homes, self)[0]

    def doubtful(self, state: State) -> Sequence["Home"]:
        """The regions of digits that may have no twins, and the regions without twins if there may be several."""
        return state.memo(TwinRegions._homes, self)[1]

    def _homes(self, state: State) -> tuple[list["Home"], list["Home"]]:
        counts, homes = self.rule.twins.counts, self.rule.twins.homes
        sure, doubtful, unpaired = [], [], []
        clues: dict[int, list[NumberedRoom]] = {}
        for room in self.targets.rooms:
            clues.setdefault(room.number(state), []).append(room)
        for digit, count in counts.items():
            if not state.domains[count] & 1:
                sure.append(Home(self, state, digit, clues.get(digit, []), clues.get(0, [])))
                continue
            unpaired.append(count)
            if state.places(homes, digit) and digit not in clues:
                doubtful.append(Home(self, state, digit, [], clues.get(0, [])))
        if len(unpaired) == 1 and (state[unpaired[0]] == 1 or state.known(homes, NO_TWINS)):
            sure.append(LastRegion(self, state))
        elif unpaired and state.places(homes, NO_TWINS):
            doubtful.append(Home(self, state, NO_TWINS, [], [], cells=0))
        return sure, doubtful


class Home(PartialRegion):
    """The region of one twin digit. It must call at a target of each clue of that digit, and of a ? if they are few."""

    def __init__(
        self,
        survey: TwinRegions,
        state: State,
        digit: int,
        clues: list[NumberedRoom],
        unknown: list[NumberedRoom],
        cells: Cells | None = None,
    ) -> None:
        self.survey, self.state, self.twin_digit, self.twins = survey, state, digit, survey.rule.twins
        self.may_repeat = 1 << digit if digit else 0
        cells = state.known(self.twins.homes, digit) if cells is None else cells
        self.clues = [room for room in clues if not room.targets(state) & cells]
        """Those whose twin is not yet among its cells."""
        calls = [room.targets(state) for room in self.clues]
        self.shown, self.stand_ins = clues, None
        if digit and len(clues) < max(2, lowest(state.domains[self.twins.counts[digit]])):
            stand_ins = [room for room in unknown if room.values(state) >> digit & 1]
            targets = union(room.targets(state) for room in stand_ins) & state.places(survey.rule.digits, digit)
            if not targets & cells:
                self.stand_ins = stand_ins
                calls.append(targets)
        if len(calls) > 1 and len(calls) + len(list(components(cells))) > MOST_STOPS:
            self.clues, self.stand_ins, calls = [], None, []
        chart, allowed = survey.rule.regions.chart(state), state.places(self.twins.homes, digit)
        super().__init__(chart, cells, allowed, tuple(calls))

    def __str__(self) -> str:
        return region_of(self.twin_digit)

    @cached_property
    def rules(self) -> Sequence[Rule]:
        survey = self.survey
        return [survey.lemmas[self.twin_digit].region] if self.twin_digit else [survey.rule, survey.division]

    @property
    def call_rules(self) -> Sequence[Rule]:
        if not self.calls:
            return ()
        return self.survey.lemmas[self.twin_digit].of(self.clues if self.stand_ins is None else None)

    @property
    def task(self) -> str:
        stops = [str(first_cell(piece)) for piece in components(self.cells)]
        for clue, call in zip([*self.clues, "a ?"], self.calls, strict=False):
            seats = call & self.allowed or call
            stops.append(f"the twin of {clue}" + (f" ({named(seats, 'or')})" if seats else ""))
        return f"link {listed(stops)}" if len(stops) > 1 else f"hold {stops[0]}" if self.calls else ""

    def why_inside(self, cells: Cells) -> list[Fact]:
        if cells or not self.twin_digit or self.state.allows(self.twins.exist(self.twin_digit).opposite):
            return self.twins.homes.are(cells, self.twin_digit)
        return [self.twins.exist(self.twin_digit)]

    def why_outside(self, cells: Cells) -> list[Fact]:
        return self.twins.homes.are_not(cells, self.twin_digit)

    def excuse(self, cell: Cell) -> str:
        digits = self.survey.rule.digits
        if not self.state.is_placed(digits[cell]) or (digit := digits.digit(self.state, cell)) < 1:
            return ""
        if digit == self.twin_digit:
            return f" The {digit} at {cell} is no twin."
        held = self.state.known(digits, digit) & self.cells
        return f" The {digit} at {cell} would repeat the one at {named(held)}." if held else ""

    def why_calls(self) -> list[Fact]:
        return list(self._why_calls())

    def _why_calls(self) -> Iterator[Fact]:
        state, digit = self.state, self.twin_digit
        for room in self.clues:
            yield from (state.fact(room.pointer), *room.within(1 << digit))
        if self.stand_ins is not None:
            if len(self.shown) > 1:
                count = self.twins.counts[digit]
                yield count.without((2 << len(self.shown)) - 1)
            for room in self.survey.targets.rooms:
                if room in self.stand_ins:
                    yield state.fact(room.pointer)
                    yield from room.digits.are_not(room.targets(state) & ~self.calls[-1], digit)
                elif room not in self.shown:
                    yield from room.within(~(1 << digit))

    def marks(self, cells: Cells, inside: bool) -> tuple[list[Fact], Facts]:
        regions, homes = self.chart.regions, self.twins.homes
        if inside:
            edges = self.chart.open.between(cells, self.cells | cells)
            marks = [*homes.are(cells, self.twin_digit), *regions.joined(edges)]
        else:
            edges = self.chart.open.between(cells, self.cells)
            marks = [*homes.are_not(cells, self.twin_digit), *regions.walls(edges)]
        return marks, homes.are(edges.beside(cells) & self.cells, self.twin_digit)


class LastRegion(Home):
    """The one region without twins, when every digit but one has twins."""

    def __init__(self, survey: TwinRegions, state: State) -> None:
        super().__init__(survey, state, NO_TWINS, [], [])

    def __str__(self) -> str:
        return "the region without twins"

    @cached_property
    def rules(self) -> Sequence[Rule]:
        return [self.survey.untwinned, self.survey.rule, self.survey.division]

    def why_inside(self, cells: Cells) -> list[Fact]:
        counts = [self.twins.exist(digit) for digit in self.twins.counts]
        known = [
            fact if self.state.knows(fact) else fact.opposite for fact in counts if not cells or self.state.knows(fact)
        ]
        return [*self.twins.homes.are(cells, NO_TWINS), *filter(self.state.knows, known)]

    def marks(self, cells: Cells, inside: bool) -> tuple[list[Fact], Facts]:
        marks, grounds = super().marks(cells, inside)
        return marks, later(lambda: [*now(grounds), *self.why_inside(self.cells & -self.cells)])
