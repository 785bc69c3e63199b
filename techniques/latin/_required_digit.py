"""The endings that the techniques for variant clues share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from deducer.basics.bits import bits, highest, is_single, lowest, span, union
from deducer.basics.board import Cells
from deducer.basics.words import agree, named, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction, broken
from deducer.rules.digits.houses import DigitGrid

R = TypeVar("R", bound=Rule)


class InGrid(Generic[R]):
    """All the clues of one kind, for a technique that also reads the cells round them."""

    def __init__(self, grid: DigitGrid, rules: list[R]) -> None:
        self.grid, self.rules, self.variables = grid, rules, grid.variables


def in_grid(kind: type[R]) -> Callable[[Model], list[InGrid[R]]]:
    """For `technique(on=...)`."""
    return lambda model: [InGrid(model.view(DigitGrid), rules)] if (rules := model.rules_of(kind)) else []


def said(fact: Fact) -> str:
    """A fact about a digit, as a bound or a range where it is one."""
    var, values = fact
    if values.bit_count() < 3 or values == var.full or values != span(lowest(values), highest(values)):
        return str(fact)
    if lowest(values) == 1:
        return f"{var} is at most {highest(values)}"
    if highest(values) == highest(var.full):
        return f"{var} is at least {lowest(values)}"
    return f"{var} is from {lowest(values)} to {highest(values)}"


def needed_among(
    grid: DigitGrid,
    state: State,
    wanted: Values,
    cells: Cells,
    *,
    rules: Sequence[Rule],
    facts: Callable[[], Iterable[Fact]],
    why: Callable[[], str],
    difficulty: float = 0.0,
) -> Iterator[Deduction]:
    """What follows when some cells must hold each wanted digit. `why` is the sentence that says so."""
    digits = grid.digits
    alike: dict[Cells, Values] = defaultdict(int)
    for digit in bits(wanted):
        places = state.places(digits, digit) & cells
        if places & places - 1:
            if grid.seeing_all(places) & state.places(digits, digit):
                alike[places] |= 1 << digit
        elif not places or places & state.open(digits):
            alike.setdefault(places, 1 << digit)
    if alike:
        need = Deduction((), rules=rules, facts=facts, text=why, difficulty=difficulty)  # it pins the caller's lambdas
        yield from (_confined(grid, state, need, values, cells, places) for places, values in alike.items())


def _confined(grid: DigitGrid, state: State, need: Deduction, values: Values, cells: Cells, places: Cells) -> Deduction:
    digits, rules, digit = grid.digits, need.rules, lowest(values)

    def grounds() -> list[Fact]:
        return [*need.facts, *(var.without(values) for var in digits.at(cells ^ places))]

    if not places:
        return broken(*rules, facts=grounds, text=lambda: f"{need.text} But {digit} has no place there.")
    if is_single(places):
        return Deduction(
            digits.are(places, digit),
            rules=rules,
            facts=grounds,
            text=lambda: f"{need.text} The only place there for {digit} is {named(places)}.",
            difficulty=need.difficulty,
        )
    targets = grid.seeing_all(places) & union(state.places(digits, digit) for digit in bits(values))
    they_see, they_are = agree(targets.bit_count(), "sees", "see"), agree(targets.bit_count(), "it is", "they are")
    return Deduction(
        [var.without(values) for var in digits.at(targets)],
        rules=list(dict.fromkeys([*rules, *grid.sights_between(targets, places)])),
        facts=grounds,
        text=lambda: (
            f"{need.text} So {numbers(values, 'and')} must be among {named(places)}. {named(targets)} {they_see} "
            f"{'both' if places.bit_count() == 2 else 'them all'}, so {they_are} not {numbers(values)}."
        ),
        difficulty=max(need.difficulty, 2.8),
        look=places,
    )
