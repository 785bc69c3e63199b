"""Clues that draw on the digits of one house: what each must hold, and what they leave for one another."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from deducer.basics.bits import bits, union
from deducer.basics.board import Cells
from deducer.basics.cache import remembered
from deducer.basics.words import capital, listed, named
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.digits.cell_clues import CellMark
from deducer.rules.digits.houses import House, digit_grid
from deducer.rules.sums.linear import LinearSum

from ._digit_sets import Linkage, NamedCombinations, PlainCells, SetClues, Source, Summed, is_listable

_MOST_PARTIAL_WAYS = 40
_MOST_CANDIDATES = 5


Fit = tuple[Values, ...]
"""A set of digits for each of some clues."""
Draw = tuple[Values, ...]
"""What a clue draws from a house: the digits that it can hold only inside, and then each of its sets."""
Group = tuple[NamedCombinations, ...]


class Fits(NamedTuple):
    """The ways in which some clues fit together."""

    each: tuple[Fit, ...]
    are_few: bool
    always_used: Values
    kept: tuple[tuple[Values, ...], ...]
    """For each clue, its sets that are in some fit."""


_TOO_MANY_TO_LIST = Fits((), False, 0, ())
"""Though one more clue may cut them down."""


class CluesInHouse:
    """A house, and the clues that have two cells or more in it."""

    def __init__(self, set_clues: SetClues, house: House, sources: Sequence[Source]) -> None:
        self.set_clues, self.house, self.sources = set_clues, house, sources
        self.variables = list(dict.fromkeys(var for each in (house, *sources) for var in each.variables))


def _houses_with_clues(model: Model) -> list[CluesInHouse]:
    """Where there are only sums and no marked cells, the techniques of cages do this work."""
    found = []
    for grid in digit_grid(model):
        set_clues = model.view(SetClues)
        marked = union(mark.mask for mark in model.rules_of(CellMark))
        for house in grid.houses:
            sources = [
                source
                for source in set_clues.sources
                if (source.where & house.mask).bit_count() > 1
                and not (isinstance(source, Linkage) and source.where & ~house.mask)
            ]
            if not all(isinstance(source, LinearSum) for source in sources) or (sources and marked & house.mask):
                found.append(CluesInHouse(set_clues, house, sources))
    return found


def _clues_inside(subject: CluesInHouse, state: State) -> list[NamedCombinations]:
    """Of those that say the same of the same cells, one is enough."""
    found = {}
    for source in subject.sources:
        for held in subject.set_clues.of(source, state):
            if held.sets and (held.cells & subject.house.mask).bit_count() > 1:
                found[held.cells, *held.sets] = held
    return list(found.values())


@technique(on=_houses_with_clues, difficulty=3.5)
def crowded_out(subject: CluesInHouse, state: State) -> Iterator[Deduction]:
    """A renban's run, or a filling of linked cells, goes if it would leave a cell or another clue in the house with
    nothing. So does a sum's set that would leave such a clue, or a few cells, with too little.

    Beside a cell that is 5 or 6, a white dot is not 5-6.
    """
    house, clues = subject.house, state.memo(_clues_inside, subject)
    plain_cells = _plain_cells(house, state) if clues else []
    others = [(other, other.confined(house.mask)) for other in (*plain_cells, *clues) if is_listable(other)]
    for held in clues:
        inside = held.confined(house.mask)
        for other, also_inside in others:
            if other.cells & held.cells or not inside & also_inside:
                continue
            if isinstance(held, Summed) and (isinstance(other, Summed) or len(other.variables) == 1):
                continue
            lost = _clashing_with_all(held.sets, other.sets, inside & also_inside)
            if 0 < len(lost) <= MOST_CASES:
                yield from _crowded_out(house, held, other, lost, state)


@remembered
def _clashing_with_all(sets: Sequence[Values], others: Sequence[Values], contested: Values) -> Sequence[Values]:
    """Those of the sets that share a contested digit with each of the others."""
    for other in others:
        sets = [digits for digits in sets if digits & other & contested]
        if not sets:
            break
    return sets


def _plain_cells(house: House, state: State) -> list[NamedCombinations]:
    """Each cell with few candidates, and cells that have just one digit to spare, as four odd cells do."""
    small = [(var, state[var]) for var in house.variables if 1 < state[var].bit_count() <= _MOST_CANDIDATES]
    found: list[NamedCombinations] = [
        PlainCells((var,), values) for var, values in small if values.bit_count() < _MOST_CANDIDATES
    ]
    for values in dict.fromkeys(values for _, values in small):
        inside = tuple(var for var, own in small if not own & ~values)
        if 1 < len(inside) == values.bit_count() - 1:
            found.append(PlainCells(inside, values))
    return found


def _crowded_out(
    house: House, held: NamedCombinations, other: NamedCombinations, lost: Sequence[Values], state: State
) -> Iterator[Deduction]:
    kept = [digits for digits in held.sets if digits not in lost]
    conclusions = []
    if kept:
        newly_required = reduce(and_, kept) & ~held.required & held.confined(house.mask)
        conclusions = held.narrowed_to(kept, state) + _cleared(house, [held], newly_required, state)
        if not conclusions:
            return

    def sentence() -> str:
        outcome = "Nothing else fits"
        if kept:
            sets = listed(map(held.spelled, kept), "or")
            outcome = f"That leaves {sets}, in any order that fits, so {told(conclusions, state)}"
        return (
            f"In {house}, {listed(map(held.spelled, lost), 'or')} for {held.name} would leave nothing for {other}."
            f"{_strays(house, (held, other))} {outcome}."
        )

    yield Deduction(
        conclusions,
        rules=_rules(house, (held, other)),
        facts=later(lambda: [*held.facts(), *other.facts()]),
        text=later(sentence),
        difficulty=3.5 if len(other.variables) == 1 else 3.7,
        look=held.cells | other.cells,
    )


@technique(on=_houses_with_clues, difficulty=3.9)
def shared_house(subject: CluesInHouse, state: State) -> Iterator[Deduction]:
    """Two or three clues in one house cannot share a digit. List the few ways in which they fit together: a digit that
    every way uses leaves the rest of the house.

    Two renbans of four cells in a row leave only 1, 5 or 9 for its last cell.
    """
    house, clues = subject.house, state.memo(_clues_inside, subject)
    if len(clues) < 2:
        return
    draws = [(held.confined(house.mask), *held.sets) for held in clues]
    pairs = _with_one_more([((number,), held.cells) for number, held in enumerate(clues)], clues)
    pairs = [(pair, cells) for pair, cells in pairs if _fits(draws[pair[0]], draws[pair[1]])]
    for numbers, _ in (*pairs, *_with_one_more(pairs, clues)):
        fits = _fits(*map(draws.__getitem__, numbers))
        if fits and fits.are_few:
            group = tuple(map(clues.__getitem__, numbers))
            if not all(isinstance(held, Summed) for held in group):
                yield from _shared(house, group, fits, state)


def _with_one_more(
    groups: Iterable[tuple[tuple[int, ...], Cells]], clues: Sequence[NamedCombinations]
) -> list[tuple[tuple[int, ...], Cells]]:
    """Each group, as the numbers of its clues and their cells, with a later clue on other cells."""
    return [
        ((*numbers, later_one), cells | clues[later_one].cells)
        for numbers, cells in groups
        for later_one in range(numbers[-1] + 1, len(clues))
        if not clues[later_one].cells & cells
    ]


@remembered
def _fits(*draws: Draw) -> Fits | None:
    """None if they are too many to work out."""
    each: list[tuple[Fit, Values]] = [((), 0)]
    for inside, *sets in draws:
        each = [
            ((*fit, digits), used | (digits & inside))
            for fit, used in each
            for digits in sets
            if not digits & inside & used
        ]
        if len(each) > _MOST_PARTIAL_WAYS:
            return None
    if len({frozenset(fit) for fit, _ in each}) > MOST_CASES:
        return _TOO_MANY_TO_LIST
    always_used = reduce(and_, (used for _, used in each)) if each else 0
    kept = tuple(tuple(sorted(set(sets))) for sets in zip(*(fit for fit, _ in each), strict=True))
    return Fits(tuple(fit for fit, _ in each), True, always_used, kept)


def _shared(house: House, group: Group, fits: Fits, state: State) -> Iterator[Deduction]:
    conclusions = []
    if fits.each:
        conclusions = _cleared(house, group, fits.always_used, state)
        for held, kept in zip(group, fits.kept, strict=True):
            if len(kept) < len(held.sets):
                conclusions += held.narrowed_to(kept, state)
        if not conclusions:
            return
    yield Deduction(
        conclusions,
        rules=_rules(house, group),
        facts=later(lambda: [fact for held in group for fact in held.facts()]),
        text=later(_shared_text, house, group, fits.each, conclusions, state),
        difficulty=3.9 if len(group) == 2 else 4.6,
        look=union(held.cells for held in group),
    )


def _shared_text(house: House, group: Group, fits: Sequence[Fit], conclusions: list[Fact], state: State) -> str:
    start = capital(f"{listed(held.name for held in group)} cannot share a digit in {house}.{_strays(house, group)}")
    if not fits:
        return f"{start} Their candidates leave no way to fit them together."
    # Fits that differ only in which clue has which set are told once.
    cases: dict[frozenset[Values], str] = {}
    for fit in fits:
        sets = ", ".join(held.spelled(digits) for held, digits in zip(group, fit, strict=True))
        cases.setdefault(frozenset(fit), f"({sets})")
    order = ", whichever has which" if len(cases) < len(fits) else ""
    allowed = listed(sorted(cases.values()), "or")
    return f"{start} Their candidates allow only {allowed}{order}. So {told(conclusions, state)}."


def _cleared(house: House, group: Sequence[NamedCombinations], taken: Values, state: State) -> list[Fact]:
    """The rest of the house loses the digits that these clues take."""
    if not taken:
        return []
    rest = house.mask & ~union(held.cells for held in group)
    return [var.without(taken) for var in house.digits.at(rest) if state[var] & taken]


def _rules(house: House, group: Sequence[NamedCombinations]) -> list[Rule]:
    return list(dict.fromkeys([*(rule for held in group for rule in held.rules), house]))


def _strays(house: House, group: Sequence[NamedCombinations]) -> str:
    """A word on the clues that stick out of the house."""
    notes = []
    for held in group:
        outside = held.cells & ~house.mask
        confined = held.confined(house.mask)
        if outside and confined:
            notes.append(f"no {listed(bits(confined), 'or')} fits {named(outside, 'or')}")
    return f" (Outside {house}, {listed(notes)}.)" if notes else ""
