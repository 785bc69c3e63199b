"""X-sums, while X is not known."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, span
from deducer.basics.cache import remembered
from deducer.basics.words import capital, listed, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.fact_words import told
from deducer.reasoning.minimise import loosened
from deducer.reasoning.technique import technique
from deducer.rules.digits.digit_sets import Family, digit_sets, family_of, members
from deducer.rules.digits.houses import DigitGrid, NoRepeat

from ..outside import XSum

Line = tuple[Values, ...]


class XSumLine(NamedTuple):
    """An X-sum, and the house that it lies along."""

    clue: XSum
    house: NoRepeat

    @property
    def variables(self) -> Sequence[Var]:
        return self.clue.variables

    @property
    def rules(self) -> list[Rule]:
        return [self.clue, self.house]

    def line(self, state: State) -> Line:
        return tuple(state[var] for var in self.variables)

    def known(self, state: State) -> list[Fact]:
        return [state.fact(var) for var in self.variables if state[var] != var.full]


def _x_sums(model: Model) -> list[XSumLine]:
    found = []
    for clue in model.rules_of(XSum):
        houses = model.view(DigitGrid).groups_around(clue.mask)
        if houses and clue not in model.conditions:
            found.append(XSumLine(clue, houses[0]))
    return found


@remembered
def _sets(total: int, line: Line) -> dict[int, Family]:
    """For each first digit, the sets that fit its cells and leave digits that fit the rest of the line."""
    sets, every_digit = digit_sets(len(line)), span(1, len(line))
    found = {}
    for length in bits(line[0]):
        in_the_sum = sets.fitting((1 << length, *line[1:length])) & sets.making(1 << total)
        beyond = sets.fitting(line[length:])
        if family := family_of(digits for digits in bits(in_the_sum) if beyond >> (every_digit ^ digits) & 1):
            found[length] = family
    return found


@technique(on=_x_sums, difficulty=2.0)
def x_sum_combinations(x_sum: XSumLine, state: State) -> Iterator[Deduction]:
    """For each X, find the sets of X different digits, with X among them, that make an X-sum and fit its line. An X
    with no set goes.

    Once the sets are few, list them. A cell keeps the digits of the sets that reach it, and the digits that are left
    by those that do not.
    """
    yield from _lengths_with_no_set(x_sum, state)
    yield from _digits_in_no_set(x_sum, state)


def _lengths_with_no_set(x_sum: XSumLine, state: State) -> Iterator[Deduction]:
    total, first = x_sum.clue.total, x_sum.variables[0]
    gone = state[first] & ~mask_of(_sets(total, x_sum.line(state)))
    if not gone:
        return
    empty_line = (first.full,) * len(x_sum.variables)
    if never := gone & ~mask_of(_sets(total, empty_line)):
        gone, facts = never, []
    else:
        facts = loosened(state, x_sum.variables, _possible_among, total, gone)
    text = f"if X is {numbers(gone)}, no X different digits that start with X make {x_sum.clue}."
    if facts:
        text = f"{told(facts)}. Then {text}"
    yield Deduction(
        [first.without(gone)],
        rules=x_sum.rules,
        facts=facts,
        text=capital(f"{text} So {first.without(gone)}."),
        difficulty=2.0 + 0.3 * len(facts),
    )


def _possible_among(total: int, lengths: Values, line: Line) -> Values:
    return mask_of(_sets(total, line)) & lengths


def _digits_in_no_set(x_sum: XSumLine, state: State) -> Iterator[Deduction]:
    clue, line = x_sum.clue, x_sum.line(state)
    by_length, sets = _sets(clue.total, line), digit_sets(len(line))
    if not by_length or sum(map(int.bit_count, by_length.values())) > MOST_CASES:
        return
    kept = [0] * len(line)
    for length, family in by_length.items():
        beyond = family_of(clue.digits.full ^ digits for digits in bits(family))
        support = sets.support((1 << length, *line[1:length]), family) + sets.support(line[length:], beyond)
        kept = [old | new for old, new in zip(kept, support, strict=True)]
    losses = ((var, state[var] & ~values) for var, values in zip(clue.variables, kept, strict=True))
    conclusions = [var.without(gone) for var, gone in losses if gone]

    @later
    def text() -> str:
        ways = ([x, *bits(digits & ~(1 << x))] for x, family in by_length.items() for digits in members(family))
        sums = listed(("+".join(map(str, way)) for way in ways), "or")
        return capital(f"{clue} can only be {sums}, with X first. So {told(conclusions, state)}.")

    if conclusions:
        yield Deduction(conclusions, rules=x_sum.rules, facts=x_sum.known(state), text=text, difficulty=3.0)
