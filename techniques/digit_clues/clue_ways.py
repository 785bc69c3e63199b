"""The few ways to meet one clue, set against the cells, houses and clues that it sees."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deducer.basics.bits import bits, union
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.basics.words import capital, clauses, listed, named, numbers
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.cases import MOST_CASES, told
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import choices
from deducer.rules.digits.numbered_room_cases import Candidates

from ._clue_ways import FEW_WAYS, ClueWays, Implications, Way, Ways, clue_ways, either, struck_by_all

_MOST_SIDES = 4


class Need(NamedTuple):
    """One of some candidates is true: those of a cell, or the places for a digit in a house."""

    candidates: Candidates
    sides: list[tuple[Cell, int]]
    rules: Sequence[Rule]

    def facts(self, view: ClueWays) -> list[Fact]:
        (cell, digit), digits = self.sides[0], view.digits
        if not self.rules:
            return [digits[cell].within(union(1 << digit for _, digit in self.sides))]
        return digits.are_not(self.rules[0].where & ~union(cell.bit for cell, _ in self.sides), digit)

    @property
    def lack(self) -> str:
        cell, digit = self.sides[0]
        return f"no place for {digit} in {self.rules[0]}" if self.rules else f"nothing for {cell}"

    def __str__(self) -> str:
        cell, digit = self.sides[0]
        if self.rules:
            return f"the {digit} of {self.rules[0]} is in {named(union(cell.bit for cell, _ in self.sides), 'or')}"
        return f"{cell} is {numbers(union(1 << digit for _, digit in self.sides))}"


def _needs(view: ClueWays, state: State) -> list[Need]:
    """Those with the fewest sides first."""
    digits, found = view.digits, []
    for var in digits.at(state.open(digits)):
        if 1 < state[var].bit_count() <= _MOST_SIDES:
            sides = [(first_cell(var.cells), digit) for digit in state.candidates(var)]
            found.append(Need(view.at(var.cells, state[var]), sides, ()))
    for digit in digits.values:
        for house, places in choices(view.grid, state.places(digits, digit)):
            if places.bit_count() <= MOST_CASES:
                found.append(Need(view.at(places, 1 << digit), [(cell, digit) for cell in cells_in(places)], [house]))
    return sorted(found, key=lambda need: len(need.sides))


Obstacle = Need | Ways


@technique(on=clue_ways, difficulty=4.8)
def seen_in_every_way(view: ClueWays, state: State) -> Iterator[Deduction]:
    """If each of the few ways to meet a clue puts some digit in sight of a cell, that cell is not the digit."""
    left = view.left(state)
    for clue in state.memo(ClueWays.of, view):
        if len(clue.ways) <= MOST_CASES and (gone := struck_by_all(clue.ways) & left):
            facts = view.ruled_out(gone)
            yield Deduction(
                facts,
                rules=[*clue.rules, *view.sights(clue.ways, gone)],
                facts=clue.facts,
                text=capital(f"{clue} can only be {either(clue.ways)}. In every case, {told(facts, state)}."),
            )


@technique(on=clue_ways, difficulty=5.9)
def blocked_way(view: ClueWays, state: State) -> Iterator[Deduction]:
    """A way to meet a clue goes if, by sight alone, it leaves nothing for a cell, for a digit in a house, or for
    another clue. A candidate that leaves the clue only such ways, three at most, goes too.
    """
    clues, needs, left = state.memo(ClueWays.of, view), state.memo(_needs, view), view.left(state)
    for clue in (clue for clue in clues if clue.telling & left):
        near = [need for need in needs if need.candidates & clue.reach == need.candidates]
        blocked: dict[Way, Obstacle] = {way: it for it in clues[::-1] for way in view.leaving_nothing(clue, it)}
        for need in near[::-1]:
            blocked |= {way: need for way in clue.ways if need.candidates & way.strikes == need.candidates}
        gone = struck_by_all([way for way in clue.ways if way not in blocked]) & clue.telling & left if blocked else 0
        lost: dict[frozenset[Way], Candidates] = defaultdict(int)
        for bit in bits(gone & union(way.places for way in blocked) or gone):
            if ways := clue.beside(1 << bit):
                lost[frozenset(ways)] |= 1 << bit
        if lost and len(every := frozenset[Way]().union(*lost)) <= FEW_WAYS:
            lost = {every: union(lost.values())}
        for some, gone in lost.items():
            yield _blocked(view, state, clue, {way: blocked[way] for way in sorted(some)}, gone)


def _blocked(view: ClueWays, state: State, clue: Ways, blocked: dict[Way, Obstacle], gone: Candidates) -> Deduction:
    rules, facts, conclusions = [*clue.rules, *view.sights(clue.ways, gone)], list(clue.facts), view.ruled_out(gone)
    fates: dict[str, list[Way]] = defaultdict(list)
    for way, obstacle in blocked.items():
        if isinstance(obstacle, Need):
            wanted, known, lack = obstacle.candidates, obstacle.facts(view), obstacle.lack
        else:
            wanted, known, lack = union(it.places for it in obstacle.ways), [*obstacle.facts], f"no way for {obstacle}"
        rules += [*obstacle.rules, *view.sights([way], wanted)]
        facts += known
        fates[lack].append(way)

    @later
    def text() -> str:
        alike: dict[Values, Cells] = defaultdict(int)
        for var, values in conclusions:
            alike[var.full ^ values] |= var.cells
        supposed = clauses((f"{numbers(values)} in {named(cells, 'or')}" for values, cells in alike.items()), "or")
        alone = "that" if len(blocked) == 1 else "each" if len(fates) == 1 else ""
        ends = "; ".join(f"{alone or listed(ways)} would leave {lack}" for lack, ways in fates.items())
        start = f"With {supposed}, {clue} could only be {either(list(blocked))}."
        return f"{start} But {ends}. So {told(conclusions, state)}."

    return Deduction(conclusions, rules=rules, facts=facts, text=text, difficulty=5.7 + 0.2 * len(blocked))


@technique(on=clue_ways, difficulty=6.4)
def either_way_by_a_clue(view: ClueWays, state: State) -> Iterator[Deduction]:
    """Take the few candidates of a cell, or the few places for a digit in a house. A candidate elsewhere goes if each
    of them rules it out, by sight or by what it leaves of one clue.
    """
    implied, found = state.memo(Implications, view), 0
    for need in state.memo(_needs, view):
        gone = ~found if len(need.sides) <= _MOST_SIDES else 0
        for side in need.sides:
            if not (gone := gone and gone & implied[side]):
                break
        found |= gone
        by_clues: dict[tuple[Ways | None, ...], Candidates] = defaultdict(int)
        for target in (1 << bit for bit in bits(gone)):
            sides = (None if view.strikes(*it) & target else implied.through(it, target)[0] for it in need.sides)
            by_clues[tuple(sides)] |= target
        for clues, targets in by_clues.items():
            yield from _either_way(view, state, need, clues, targets)


def _either_way(
    view: ClueWays, state: State, need: Need, clues: Sequence[Ways | None], gone: Candidates
) -> Iterator[Deduction]:
    rules, facts, cases = list(need.rules), need.facts(view), dict[str, list[Way]]()
    for (cell, digit), clue in zip(need.sides, clues, strict=True):
        ways = clue.beside(view.bit(cell, digit)) if clue else [view.way([(cell, digit)])]
        rules += view.sights(ways, gone)
        if clue:
            rules += [*clue.rules, *view.sights(clue.ways, view.bit(cell, digit))]
            facts += clue.facts
            cases[f"with {digit} in {cell}, {clue} is {either(ways)}"] = ways
    if cases and sum(map(len, cases.values())) <= MOST_CASES:
        conclusions = view.ruled_out(gone)
        yield Deduction(
            conclusions,
            rules=rules,
            facts=facts,
            text=f"{capital(str(need))}. {capital('; '.join(cases))}. In every case, {told(conclusions, state)}.",
            difficulty=6.2 + 0.2 * len(cases),
        )
