"""The endings that the techniques for variant clues share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from deducer.bits import highest, is_single, lowest, span
from deducer.board import Cells
from deducer.deduction import Deduction, broken
from deducer.model import Model
from deducer.rules.base import Rule
from deducer.rules.houses import DigitGrid
from deducer.state import State
from deducer.variables import Fact
from deducer.words import agree, named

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
    digit: int,
    cells: Cells,
    *,
    rules: Sequence[Rule],
    facts: Callable[[], Iterable[Fact]],
    why: Callable[[], str],
    difficulty: float = 0.0,
) -> Iterator[Deduction]:
    """What follows when one of some cells must hold a digit. `why` is the sentence that says so."""
    digits = grid.digits
    places = state.places(digits, digit) & cells
    targets = (
        places & state.open(digits) if is_single(places) else grid.seeing_all(places) & state.places(digits, digit)
    )
    if places and not targets:
        return
    need = Deduction((), rules=rules, facts=facts, text=why)  # it pins the lambdas of the caller's loop

    def grounds() -> list[Fact]:
        return [*need.facts, *digits.are_not(cells ^ places, digit)]

    if not places:
        yield broken(*rules, facts=grounds, text=lambda: f"{need.text} But {digit} has no place there.")
    elif is_single(places):
        yield Deduction(
            digits.are(places, digit),
            rules=rules,
            facts=grounds,
            text=lambda: f"{need.text} The only place there for {digit} is {named(places)}.",
            difficulty=difficulty,
        )
    else:
        they_see, they_are = agree(targets.bit_count(), "sees", "see"), agree(targets.bit_count(), "it is", "they are")
        yield Deduction(
            digits.are_not(targets, digit),
            rules=list(dict.fromkeys([*rules, *grid.sights_between(targets, places)])),
            facts=grounds,
            text=lambda: (
                f"{need.text} So {named(places, 'or')} is {digit}. {named(targets)} {they_see} "
                f"{'both' if places.bit_count() == 2 else 'them all'}, so {they_are} not {digit}."
            ),
            difficulty=max(difficulty, 2.8),
            look=places,
        )
