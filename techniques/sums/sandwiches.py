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
from deducer.reasoning.cases import MOST_CASES, told
from deducer.reasoning.deduction import Deduction, broken, later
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


@remembered
def _layouts(low: int, total: int, line: Line) -> list[Layout]:
    size, high, layouts = len(line), low + len(line) - 1, []
    fitting, middle = digit_sets(high).fitting, span(low + 1, high - 1)
    for first, last in combinations(range(size), 2):
        sets = _fillings(low, high, total).get(last - first - 1)
        if sets and any(line[first] >> one & 1 and line[last] >> two & 1 for one, two in ((low, high), (high, low))):
            inside = fitting(tuple(values & middle for values in line[first + 1 : last]))
            outside = fitting(tuple(values & middle for values in line[:first] + line[last + 1 :])) if inside else 0
            if sets := [s for s in sets if inside >> s & 1 and outside >> (middle ^ s) & 1]:
                layouts.append(Layout(first, last, tuple(sets)))
    return layouts


@remembered
def _support(low: int, total: int, line: Line, *, filled: bool) -> list[Values]:
    """What the layouts leave in each cell. Unless `filled`, only whether it is a crust counts."""
    size, high, kept = len(line), low + len(line) - 1, [0] * len(line)
    middle = span(low + 1, high - 1)
    for first, last, sets in _layouts(low, total, line):
        inside, outside = range(first + 1, last), [*range(first), *range(last + 1, size)]
        for places, ways in ((inside, sets), (outside, [middle ^ digits for digits in sets])):
            support = digit_sets(high).support([line[p] & middle for p in places], family_of(ways)) if filled else None
            for index, place in enumerate(places):
                kept[place] |= support[index] if support else middle
        for one, two in ((low, high), (high, low)):
            if line[first] >> one & 1 and line[last] >> two & 1:
                kept[first] |= 1 << one
                kept[last] |= 1 << two
    return kept


@technique(on=Sandwich, difficulty=2.2)
def sandwich_length(sandwich: Sandwich, state: State) -> Iterator[Deduction]:
    """A sandwich's sum fixes how many digits it can have, and so how far apart its crusts are."""
    digits, cells, rules = sandwich.digits, sandwich.cells, _rules(sandwich, state)
    lengths = mask_of(_fillings(digits.low, digits.high, sandwich.total))

    filling = {1: "nothing", 2: "1 cell"}.get(lengths) or f"{numbers(lengths)} cells"

    def across(index: int) -> Cells:
        return mask_of(cell for place, cell in enumerate(cells) if lengths << 1 >> abs(place - index) & 1)

    for crust, other in ((digits.low, digits.high), (digits.high, digits.low)) if rules else ():
        here, there = state.places(digits, crust), state.places(digits, other)
        if stranded := [index for index, cell in enumerate(cells) if here & cell.bit and not across(index) & there]:
            gone, barred = mask_of(cells[index] for index in stranded), union(map(across, stranded))
            yield Deduction(
                digits.are_not(gone, crust),
                rules=rules,
                facts=digits.are_not(barred, other),
                text=(
                    f"{capital(sandwich.name)} has {filling} between its {digits.low} and its {digits.high}. "
                    f"No place for {other} is {'next to' if lengths == 1 else 'that far from'} {named(gone, 'or')}, "
                    f"so {are(gone, f'not {crust}')}."
                ),
            )


@technique(on=Sandwich, difficulty=2.4)
def sandwich_layouts(sandwich: Sandwich, state: State) -> Iterator[Deduction]:
    """List the few places for the crusts where the filling can make the sum, and keep what they all agree on.

    The rest of the line must fit as well: it holds the digits that the filling does not.
    """
    variables, total, rules = sandwich.variables, sandwich.total, _rules(sandwich, state)
    low, line = sandwich.digits.low, tuple(state[var] for var in variables)
    layouts = _layouts(low, total, line)
    if not rules or len(layouts) > MOST_CASES:
        return
    if not layouts:
        yield broken(
            *rules,
            facts=later(loosened, state, variables, _layouts, low, total),
            text=f"Wherever {_crusts(sandwich)} go, the candidates cannot make its sum.",
        )
        return
    listable = len(layouts) == 1 or len({digits for layout in layouts for digits in layout.sets}) <= MOST_CASES
    for filled in (False, True) if listable else (False,):
        if facts := narrowing(state, variables, _support(low, total, line, filled=filled)):
            yield Deduction(
                facts,
                rules=rules,
                facts=later(_grounds, sandwich, state, facts, filled=filled),
                text=f"{_described(sandwich, layouts, filled=filled)} So {told(facts, state)}.",
                difficulty=round(2.2 + 0.2 * len(layouts) + 0.1 * filled, 1),
            )
            return


def _grounds(sandwich: Sandwich, state: State, facts: list[Fact], *, filled: bool) -> list[Fact]:
    """Enough to leave just these layouts, and to force the facts."""
    variables, low, total = sandwich.variables, sandwich.digits.low, sandwich.total

    def cases(line: Line) -> list[tuple[object, ...]]:
        return [layout if filled else layout[:2] for layout in _layouts(low, total, line)]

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
