"""The endings that the techniques for variant clues share."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from deducer.basics.bits import bits, highest, lowest, span, union
from deducer.basics.board import Cells
from deducer.basics.words import named, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction, Facts, Text, later, now
from deducer.rules.digits.houses import DigitGrid, NoRepeat

from ._chain_text import so_not

R = TypeVar("R", bound=Rule)


class InGrid(Generic[R]):
    """All the clues of one kind, for a technique that also reads the cells round them."""

    def __init__(self, grid: DigitGrid, rules: list[R]) -> None:
        self.grid, self.rules, self.variables = grid, rules, grid.variables


def in_grid(kind: type[R]) -> Callable[[Model], list[InGrid[R]]]:
    """For `technique(on=...)`."""

    def subjects(model: Model) -> list[InGrid[R]]:
        rules = model.rules_of(kind)
        return [InGrid(model.view(DigitGrid), rules)] if rules else []

    return subjects


def said(fact: Fact) -> str:
    """A fact about a digit, as a bound or a range where it is one."""
    var, values = fact
    if values.bit_count() < 3 or values == var.full or values != span(lowest(values), highest(values)):
        return str(fact)
    if lowest(values) == lowest(var.full):
        return f"{var} is at most {highest(values)}"
    if highest(values) == highest(var.full):
        return f"{var} is at least {lowest(values)}"
    if 2 * values.bit_count() > var.full.bit_count():
        return str(fact)
    return f"{var} is from {lowest(values)} to {highest(values)}"


def needed_among(
    grid: DigitGrid,
    state: State,
    wanted: Values,
    cells: Cells,
    *,
    rules: Sequence[Rule],
    facts: Facts,
    why: Text,
    difficulty: float = 0.0,
) -> Iterator[Deduction]:
    """What follows when some cells must hold each wanted digit. `why` is the sentence that says so."""
    for need in requirements(grid, state, wanted, cells):
        yield Deduction(
            need.conclusions,
            rules=[*rules, *need.rules],
            facts=later(_both, facts, need.facts),
            text=later(_told, why, need.outcome),
            difficulty=max(difficulty, 2.8) if need.rules else difficulty,
            look=need.places if need.rules else None,
        )


def _both(facts: Facts, more: Sequence[Fact]) -> list[Fact]:
    return [*now(facts), *more]


def _told(why: Text, outcome: Text) -> str:
    return f"{now(why)} {now(outcome)}"


class Requirement(NamedTuple):
    """What follows from `digits` that must lie in some `places`. The `outcome` is a sentence or two."""

    conclusions: list[Fact]
    outcome: Text
    facts: Sequence[Fact] = ()
    rules: Sequence[Rule] = ()
    digits: Values = 0
    places: Cells = 0
    effort: float = 0.0


def requirements(
    grid: DigitGrid, state: State, wanted: Values, cells: Cells, spared: Cells = 0
) -> Iterator[Requirement]:
    """A digit that some cells must hold takes its one place, or leaves the cells that see all its places."""
    digits = grid.digits
    by_group: dict[NoRepeat, Values] = defaultdict(int)
    by_peers: dict[Cells, Values] = defaultdict(int)
    for digit in bits(wanted):
        places = state.places(digits, digit) & cells
        if places.bit_count() <= 1:
            if not places & state.known(digits, digit):
                facts = digits.are_not(cells ^ places, digit)
                outcome = later(_only_place, digit, places)
                yield Requirement(digits.are(places, digit), outcome, facts, digits=1 << digit)
            continue
        peers = grid.seeing_all(places) & ~cells & ~spared
        for group in grid.groups_around(places):
            by_group[group] |= 1 << digit
            peers &= ~group.mask
        by_peers[peers] |= 1 << digit

    def having(values: Values) -> Cells:
        return union(state.places(digits, digit) for digit in bits(values))

    for group, values in by_group.items():
        if losers := group.mask & ~cells & having(values):
            facts = [var.without(values) for var in digits.at(cells & ~group.mask)]
            outcome = later(_confined, values, group, cells)
            conclusions = [var.without(values) for var in digits.at(losers)]
            yield Requirement(conclusions, outcome, facts, [group], values, cells & having(values))
    for peers, values in by_peers.items():
        if losers := peers & having(values):
            places = cells & having(values)
            facts = [var.without(values) for var in digits.at(cells ^ places)]
            sights = grid.sights_between(losers, places)
            outcome = later(_seen, values, places, losers, grid)
            conclusions = [var.without(values) for var in digits.at(losers)]
            yield Requirement(conclusions, outcome, facts, sights, values, places, effort=0.4)


def _only_place(digit: int, place: Cells) -> str:
    return f"The only place there for {digit} is {named(place)}." if place else f"But {digit} has no place there."


def _confined(values: Values, group: NoRepeat, cells: Cells) -> str:
    if cells & ~group.mask:
        held = numbers(values, "and")
        return f"Those cells can hold {held} only in {group}, so no other cell there is {numbers(values)}."
    return f"So no other cell of {group} is {numbers(values)}."


def _seen(values: Values, places: Cells, losers: Cells, grid: DigitGrid) -> str:
    outcome = so_not(grid, losers, numbers(values), places)
    return f"So {numbers(values, 'and')} must be among {named(places)}. {outcome}"
