"""The few ways to meet one clue, set against the cells, houses and clues that it sees."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from deducer.basics.bits import each_bit, lowest, mask_of, union
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.basics.words import agree, capital, clauses, listed, named, numbers
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.cases import MOST_CASES, in_every_case
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import House, choices
from deducer.rules.digits.ways import Candidates, DigitWay, have_runs, listed_ways, ruled_out_by_all

from ..latin._chain_text import unusual_sights
from ._clue_ways import FEW_WAYS, ClueTable, ClueWays, Implications, clue_ways

_MOST_SIDES = 4
_ORDINALS = ("first", "second", "third")


class Need(NamedTuple):
    """One of some candidates is true: the places for a digit in a `house`, or without one the digits of a cell."""

    candidates: Candidates
    sides: list[tuple[Cell, int]]
    house: House | None = None

    @property
    def rules(self) -> list[Rule]:
        return [self.house] if self.house else []

    @property
    def cells(self) -> Cells:
        return mask_of(cell for cell, _ in self.sides)

    @property
    def digits(self) -> Values:
        return mask_of(digit for _, digit in self.sides)

    def facts(self, view: ClueWays) -> list[Fact]:
        if self.house:
            return view.digits.are_not(self.house.mask & ~self.cells, lowest(self.digits))
        return [view.digits[first_cell(self.cells)].within(self.digits)]

    @property
    def lack(self) -> str:
        if self.house:
            return f"no place for {numbers(self.digits)} in {self.house}"
        return f"nothing for {named(self.cells)}"

    def __str__(self) -> str:
        if self.house:
            return f"the {numbers(self.digits)} of {self.house} is in {named(self.cells, 'or')}"
        return f"{named(self.cells)} is {numbers(self.digits)}"


def _needs(view: ClueWays, state: State) -> list[Need]:
    """Those with the fewest sides first."""
    digits, found = view.digits, []
    for var in digits.at(state.open(digits)):
        if 1 < state[var].bit_count() <= _MOST_SIDES:
            sides = [(first_cell(var.cells), digit) for digit in state.candidates(var)]
            found.append(Need(view.at(var.cells, state[var]), sides))
    for digit in digits.values:
        for house, places in choices(view.grid, state.places(digits, digit)):
            if places.bit_count() <= MOST_CASES:
                sides = [(cell, digit) for cell in cells_in(places)]
                found.append(Need(view.at(places, 1 << digit), sides, house))
    return sorted(found, key=lambda need: len(need.sides))


Obstacle = Need | ClueTable


@technique(on=clue_ways, difficulty=5.9)
def blocked_way(view: ClueWays, state: State) -> Iterator[Deduction]:
    """A way to meet a clue goes if, by sight alone, it leaves nothing for a cell, for a digit in a house, or for
    another clue. A candidate that leaves the clue only such ways, three at most, goes too.
    """
    clues = state.memo(ClueWays.of, view)
    needs = state.memo(_needs, view)
    left = view.left(state)
    for clue in clues:
        if not clue.decisive & left:
            continue
        blocked = _obstacles(view, clue, clues, needs)
        if not blocked:
            continue
        gone = ruled_out_by_all(way for way in clue.ways if way not in blocked) & clue.decisive & left
        # The digits of the blocked ways themselves come first, since their loss is the plainest to tell.
        own = gone & union(way.places for way in blocked)
        for ways, lost in _by_ways_left(clue, own or gone).items():
            in_order = sorted(ways, key=attrgetter("digits"))
            yield _blocked(view, state, clue, {way: blocked[way] for way in in_order}, lost)


def _obstacles(view: ClueWays, clue: ClueTable, clues: list[ClueTable], needs: list[Need]) -> dict[DigitWay, Obstacle]:
    """The simplest thing that each way leaves with nothing, if there is one."""
    blocked: dict[DigitWay, Obstacle] = {}
    for need in needs:
        if need.candidates & clue.reach == need.candidates:
            for way in clue.ways:
                if need.candidates & way.rules_out == need.candidates:
                    blocked.setdefault(way, need)
    for other in clues:
        for way in view.leaving_nothing(clue, other):
            blocked.setdefault(way, other)
    return blocked


def _by_ways_left(clue: ClueTable, candidates: Candidates) -> dict[frozenset[DigitWay], Candidates]:
    """Some candidates, grouped by the ways that they leave a clue. If those are few in all, there is one group."""
    groups: dict[frozenset[DigitWay], Candidates] = defaultdict(int)
    for candidate in each_bit(candidates):
        if ways := clue.ways_with(candidate):
            groups[frozenset(ways)] |= candidate
    every_way = frozenset[DigitWay]().union(*groups)
    return {every_way: union(groups.values())} if 0 < len(every_way) <= FEW_WAYS else groups


def _what_it_needs(view: ClueWays, clue: ClueTable, way: DigitWay) -> str:
    """An aside on why a way leaves a clue none: its few ways, or else one digit that none of them can stand."""
    if len(clue.ways) <= FEW_WAYS:
        return f" (which needs {listed_ways(clue.ways)})"
    for cell, values in way.digits:
        if all(view.ruled_out_by(cell, values) & theirs.places for theirs in clue.ways):
            return f" (which rules out {numbers(values)} in {cell})"
    return ""


def _blocked(
    view: ClueWays, state: State, clue: ClueTable, blocked: dict[DigitWay, Obstacle], gone: Candidates
) -> Deduction:
    conclusions = view.gone(gone)
    rules = [*clue.rules, *view.sights(clue.ways, gone)]
    facts = list(clue.facts)
    fates: dict[str, list[DigitWay]] = defaultdict(list)
    for way, obstacle in blocked.items():
        if isinstance(obstacle, Need):
            wanted = obstacle.candidates
            facts += obstacle.facts(view)
            fates[obstacle.lack].append(way)
        else:
            wanted = union(theirs.places for theirs in obstacle.ways)
            facts += obstacle.facts
            other = "another part of it" if str(obstacle) == str(clue) else obstacle
            fates[f"no way for {other}{_what_it_needs(view, obstacle, way)}"].append(way)
        rules += [*obstacle.rules, *view.sights([way], wanted)]

    in_order = list(blocked)

    def called(way: DigitWay) -> str:
        return way.run if have_runs(in_order) else f"the {_ORDINALS[in_order.index(way)]}"

    @later
    def text() -> str:
        alike: dict[Values, Cells] = defaultdict(int)
        for var, values in conclusions:
            alike[var.full ^ values] |= var.cells
        supposed = clauses((f"{numbers(values)} in {named(cells, 'or')}" for values, cells in alike.items()), "or")
        if len(fates) == 1:
            [lack] = fates
            ends = f"{agree(len(blocked), 'that', 'each')} would leave {lack}"
        else:
            ends = "; ".join(f"{listed(map(called, ways))} would leave {lack}" for lack, ways in fates.items())
        start = f"With {supposed}, {clue.short_name} could only have {listed_ways(in_order)}."
        return f"{start} But {ends}. So {told(conclusions, state)}."

    return Deduction(conclusions, rules=rules, facts=facts, text=text, difficulty=5.7 + 0.2 * len(blocked))


@technique(on=clue_ways, difficulty=6.4)
def either_way_by_a_clue(view: ClueWays, state: State) -> Iterator[Deduction]:
    """Take the few candidates of a cell, or the few places for a digit in a house. A candidate elsewhere goes if each
    of them rules it out, by sight or by what it leaves of one clue.
    """
    implied = state.memo(Implications, view)

    def clue_between(side: tuple[Cell, int], target: Candidates) -> ClueTable | None:
        """None if the side rules out the target by sight."""
        if view.strikes(*side) & target:
            return None
        clue, _, _ = implied.through(side, target)
        return clue

    found = 0
    for need in state.memo(_needs, view):
        if len(need.sides) > _MOST_SIDES:
            continue
        gone = ~found
        for side in need.sides:
            gone &= implied[side]
            if not gone:
                break
        found |= gone
        by_clues: dict[tuple[ClueTable | None, ...], Candidates] = defaultdict(int)
        for target in each_bit(gone):
            by_clues[tuple(clue_between(side, target) for side in need.sides)] |= target
        for clues, targets in by_clues.items():
            yield from _either_way(view, state, need, clues, targets)


def _either_way(
    view: ClueWays, state: State, need: Need, clues: Sequence[ClueTable | None], gone: Candidates
) -> Iterator[Deduction]:
    rules, facts = need.rules, need.facts(view)
    cases = []
    listed_in_all = 0
    for (cell, digit), clue in zip(need.sides, clues, strict=True):
        ways = clue.ways_with(view.bit(cell, digit)) if clue else [view.way([(cell, digit)])]
        sights = view.sights(ways, gone)
        rules += sights
        if clue:
            rules += [*clue.rules, *view.sights(clue.ways, view.bit(cell, digit))]
            facts += clue.facts
            listed_in_all += len(ways)
            outcome = f"that leaves {clue.short_name} only {listed_ways([way.without(cell) for way in ways])}"
        else:
            seeing = mask_of(target for target, _ in view.each(gone)) & ~cell.bit
            sees = agree(seeing.bit_count(), "sees", "see")
            outcome = f"{named(seeing)} {sees} it" if seeing else "that cell is taken"
        cases.append(f"If {cell} is {digit}, {outcome}{unusual_sights(sights)}.")
    if 0 < listed_in_all <= MOST_CASES:
        conclusions = view.gone(gone)
        yield Deduction(
            conclusions,
            rules=rules,
            facts=facts,
            text=f"{capital(str(need))}. {' '.join(cases)} {in_every_case(len(cases))} {told(conclusions, state)}.",
            difficulty=6.2 + 0.2 * sum(map(bool, clues)),
        )
