"""Sandwiches. The crusts are the lowest and the highest digit of a line, and the filling is what lies between them."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from deducer.basics.bits import mask_of, span, union
from deducer.basics.board import Cells
from deducer.basics.cache import remembered
from deducer.basics.words import are, capital, listed, named, numbers
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.fact_words import told
from deducer.reasoning.minimise import loosened
from deducer.reasoning.technique import technique
from deducer.rules.digits.digit_sets import digit_sets, family_of, members
from deducer.rules.digits.houses import DigitGrid
from deducer.rules.sums.sandwiches import Sandwich

from ._open_sum import narrowing, spelled

Line = tuple[Values, ...]


class Layout(NamedTuple):
    """The positions of the two crusts in the line, and the sets of digits that can then be the filling."""

    first: int
    last: int
    sets: tuple[Values, ...]


def _rules(sandwich: Sandwich, state: State) -> list[Rule]:
    """The sandwich and its row or column, if the genre makes that a house."""
    houses = state.model.view(DigitGrid).groups_around(sandwich.mask)
    return [sandwich, houses[0]] if houses else []


@cache
def _fillings(low: int, high: int, total: int) -> dict[int, list[Values]]:
    """The sets that make the sum, by their length."""
    by_length: dict[int, list[Values]] = {}
    for digits in members(digit_sets(high).making(1 << total)):
        if not digits & ~span(low + 1, high - 1):
            by_length.setdefault(digits.bit_count(), []).append(digits)
    return by_length


def _crust_orders(low: int, line: Line, first: int, last: int) -> list[tuple[int, int]]:
    """The ways round in which two places can hold the crusts."""
    high = low + len(line) - 1
    return [
        (one, other) for one, other in ((low, high), (high, low)) if line[first] >> one & 1 and line[last] >> other & 1
    ]


@remembered
def _layouts(low: int, total: int, line: Line) -> list[Layout]:
    high = low + len(line) - 1
    fitting, middle = digit_sets(high).fitting, span(low + 1, high - 1)
    no_crusts = tuple(values & middle for values in line)
    layouts = []
    for first, last in combinations(range(len(line)), 2):
        fillings = _fillings(low, high, total).get(last - first - 1)
        if not fillings or not _crust_orders(low, line, first, last):
            continue
        inside = fitting(no_crusts[first + 1 : last])
        if not inside:
            continue
        outside = fitting(no_crusts[:first] + no_crusts[last + 1 :])
        sets = tuple(digits for digits in fillings if inside >> digits & 1 and outside >> (middle ^ digits) & 1)
        if sets:
            layouts.append(Layout(first, last, sets))
    return layouts


@remembered
def _support(low: int, total: int, line: Line, *, filled: bool) -> list[Values]:
    """What the layouts leave in each cell. Unless `filled`, only whether it is a crust counts."""
    high = low + len(line) - 1
    middle = span(low + 1, high - 1)
    kept = [0] * len(line)
    for first, last, sets in _layouts(low, total, line):
        inside = range(first + 1, last)
        outside = [*range(first), *range(last + 1, len(line))]
        for places, ways in ((inside, sets), (outside, [middle ^ digits for digits in sets])):
            support = [middle] * len(places)
            if filled:
                support = digit_sets(high).support([line[place] & middle for place in places], family_of(ways))
            for place, values in zip(places, support, strict=True):
                kept[place] |= values
        for one, other in _crust_orders(low, line, first, last):
            kept[first] |= 1 << one
            kept[last] |= 1 << other
    return kept


@technique(on=Sandwich, difficulty=2.2)
def sandwich_layouts(sandwich: Sandwich, state: State) -> Iterator[Deduction]:
    """A sandwich's sum fixes how many digits it can have, and so how far apart its crusts are. Once they have few
    places where the filling can make the sum, list those, and keep what they all agree on.

    The rest of the line must fit as well: it holds the digits that the filling does not.
    """
    if rules := _rules(sandwich, state):
        yield from _by_length(sandwich, rules, state)
        yield from _by_listing(sandwich, rules, state)


def _by_length(sandwich: Sandwich, rules: list[Rule], state: State) -> Iterator[Deduction]:
    """A crust goes from each place that has none for the other at the right distance."""
    digits, cells = sandwich.digits, sandwich.cells
    lengths = set(_fillings(digits.low, digits.high, sandwich.total))
    if lengths == {0}:
        filling, distance = "nothing", "next to"
    else:
        filling = "1 cell" if lengths == {1} else f"{numbers(mask_of(lengths))} cells"
        distance = "that far from"

    def across(index: int) -> Cells:
        return mask_of(cell for place, cell in enumerate(cells) if abs(place - index) - 1 in lengths)

    for crust, other in ((digits.low, digits.high), (digits.high, digits.low)):
        here, there = state.places(digits, crust), state.places(digits, other)
        if stranded := [index for index, cell in enumerate(cells) if here & cell.bit and not across(index) & there]:
            gone = mask_of(cells[index] for index in stranded)
            yield Deduction(
                digits.are_not(gone, crust),
                rules=rules,
                facts=digits.are_not(union(map(across, stranded)), other),
                text=(
                    f"{capital(sandwich.name)} has {filling} between its {digits.low} and its {digits.high}. "
                    f"No place for {other} is {distance} {named(gone, 'or')}, so {are(gone, f'not {crust}')}."
                ),
            )


def _by_listing(sandwich: Sandwich, rules: list[Rule], state: State) -> Iterator[Deduction]:
    variables, low, total = sandwich.variables, sandwich.digits.low, sandwich.total
    line = tuple(state[var] for var in variables)
    layouts = _layouts(low, total, line)
    if len(layouts) > MOST_CASES:
        return
    if not layouts:
        yield broken(
            *rules,
            facts=later(loosened, state, variables, _layouts, low, total),
            text=f"Wherever {_crusts(sandwich)} go, the candidates cannot make its sum.",
        )
        return
    filled = False
    conclusions = narrowing(state, variables, _support(low, total, line, filled=False))
    sets = {digits for layout in layouts for digits in layout.sets}
    if not conclusions and (len(layouts) == 1 or len(sets) <= MOST_CASES):
        filled = True
        conclusions = narrowing(state, variables, _support(low, total, line, filled=True))
    if conclusions:
        yield Deduction(
            conclusions,
            rules=rules,
            facts=later(_grounds, sandwich, state, conclusions, filled=filled),
            text=f"{_described(sandwich, layouts, filled=filled)} So {told(conclusions, state)}.",
            difficulty=round((2.3 if filled else 2.2) + 0.2 * len(layouts), 1),
        )


def _grounds(sandwich: Sandwich, state: State, facts: list[Fact], *, filled: bool) -> list[Fact]:
    """Enough to leave just these layouts, and to force the facts."""
    variables, low, total = sandwich.variables, sandwich.digits.low, sandwich.total

    def cases(line: Line) -> list[tuple[object, ...]]:
        return [layout if filled else (layout.first, layout.last) for layout in _layouts(low, total, line)]

    def enough(line: Line) -> bool:
        if cases(line) != listed_cases:
            return False
        kept = dict(zip(variables, _support(low, total, line, filled=filled), strict=True))
        return not any(kept[var] & line[variables.index(var)] & ~values for var, values in facts)

    listed_cases = cases(tuple(state[var] for var in variables))
    return loosened(state, variables, enough)


def _crusts(sandwich: Sandwich) -> str:
    return f"the {sandwich.digits.low} and the {sandwich.digits.high} of {sandwich}"


def _described(sandwich: Sandwich, layouts: list[Layout], *, filled: bool) -> str:
    by_sets: dict[tuple[Values, ...], list[str]] = {}
    for first, last, sets in layouts:
        by_sets.setdefault(sets if filled else (), []).append(f"{sandwich.cells[first]} and {sandwich.cells[last]}")
    cases = [
        ", or ".join(crusts) + (f", with {listed(map(spelled, sets), 'or')} between" if any(sets) else "")
        for sets, crusts in by_sets.items()
    ]
    return f"The candidates allow {_crusts(sandwich)} only in {'; or in '.join(cases)}."
