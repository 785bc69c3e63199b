"""X-sums, while X is not known."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, span
from deducer.basics.cache import remembered
from deducer.basics.words import capital, listed, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import MOST_CASES, told
from deducer.reasoning.deduction import Deduction, broken, later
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


class Facing(NamedTuple):
    """The X-sums at the two ends of a house."""

    near: XSumLine
    far: XSumLine

    @property
    def variables(self) -> Sequence[Var]:
        return self.near.variables


def _x_sums(model: Model) -> list[XSumLine]:
    found = []
    for clue in model.rules_of(XSum):
        houses = model.view(DigitGrid).groups_around(clue.mask)
        if houses and clue not in model.conditions:
            found.append(XSumLine(clue, houses[0]))
    return found


def _facing(model: Model) -> list[Facing]:
    return [Facing(near, far) for near, far in combinations(_x_sums(model), 2) if near.variables == far.variables[::-1]]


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


@technique(on=_facing, difficulty=4.2)
def facing_x_sums(facing: Facing, state: State) -> Iterator[Deduction]:
    """X-sums at the two ends of a line share out its digits. Where they leave a gap, it makes up the line's total, and
    where they overlap, it makes what they are over. Few pairs of lengths allow that.
    """
    near, far = facing
    digits = near.clue.digits
    near_sets, far_sets = _sets(near.clue.total, near.line(state)), _sets(far.clue.total, far.line(state))
    pairs = [
        (x, y)
        for x, y in product(near_sets, far_sets)
        if any(_fit_together(one, other, digits.size) for one, other in product(bits(near_sets[x]), bits(far_sets[y])))
    ]
    house_total = sum(digits.values)
    meeting = _meeting(near.clue.total + far.clue.total - house_total)
    opening = capital(f"{near.house} adds up to {house_total}, so {near.clue} and {far.clue} {meeting}.")
    rules = [near.clue, far.clue, near.house]
    if not pairs:
        yield broken(*rules, facts=near.known(state), text=f"{opening} No two lengths allow that.")
        return
    ends = near.variables[0].within(mask_of(x for x, _ in pairs)), far.variables[0].within(mask_of(y for _, y in pairs))
    conclusions = list(filter(state.is_news, ends))
    if conclusions and len(pairs) <= MOST_CASES:
        lengths = listed((f"({x}, {y})" for x, y in pairs), "or")
        text = f"{opening} Only the lengths {lengths} have sets that allow that. So {told(conclusions)}."
        yield Deduction(conclusions, rules=rules, facts=near.known(state), text=text)


def _fit_together(one: Values, other: Values, size: int) -> bool:
    """Two sets share as many digits as they share cells, and each has the far end's digit just if it gets there."""
    x, y = one.bit_count(), other.bit_count()
    shared_cells = max(x + y - size, 0)
    if x == y or (one & other).bit_count() != shared_cells:
        return False
    return bool(one >> y & 1) == (x == size) and bool(other >> x & 1) == (y == size)


def _meeting(excess: int) -> str:
    if excess > 0:
        return f"overlap in digits that make {excess}"
    return f"leave a gap that makes {-excess}" if excess else "just meet"
