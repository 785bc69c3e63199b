"""Clues that draw on the digits of one house: what each must hold, and what they leave for one another."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_

from deducer.basics.bits import bits, union
from deducer.basics.words import capital, listed, named, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.cases import MOST_CASES, told
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.digits.cell_clues import CellMark
from deducer.rules.digits.houses import House, digit_grid
from deducer.rules.digits.pairs import briefly
from deducer.rules.sums.linear import LinearSum

from ..sums._open_sum import no_repeats
from ._digit_sets import Bunch, Holdings, Linkage, Linked, NamedCombinations, Source, Summed, is_listable

_MOST_PARTIAL_WAYS = 40
_MOST_CANDIDATES = 5
Filling = tuple[Values, ...]


class Piece:
    """Linked cells, with the cells that see them all."""

    def __init__(self, holdings: Holdings, linkage: Linkage) -> None:
        self.holdings, self.linkage = holdings, linkage
        self.onlookers = holdings.grid.seeing_all(linkage.where)
        self.variables = holdings.grid.digits.at(linkage.where | self.onlookers)


def _pieces(model: Model) -> list[Piece]:
    views = [model.view(Holdings) for _ in digit_grid(model)]
    return [Piece(view, linkage) for view in views for linkage in view.linkages if len(linkage.variables) > 2]


@technique(on=_pieces, difficulty=3.2)
def linked_cells(piece: Piece, state: State) -> Iterator[Deduction]:
    """Three or four cells that see each other, and that dots or a line tie together, may have few sets of digits.

    A candidate that fits none goes, and a digit that is in all leaves the cells that see them. So two black dots in a
    row hold 1-2-4 or 2-4-8, and the row has no other 2 or 4.
    """
    grid = piece.holdings.grid
    for held in piece.holdings.of(piece.linkage, state):
        if not isinstance(held, Linked) or len(held.sets) > MOST_CASES:
            continue
        own = held.narrowed_to(held.sets, state) if held.sets else []
        losers = [var for var in grid.digits.at(piece.onlookers) if state[var] & held.required]
        if held.sets and not own and not losers:
            continue
        others, clues = [var.without(held.required) for var in losers], piece.linkage.clues
        sights = grid.sights_between(union(var.cells for var in losers), held.cells)
        rules = list(dict.fromkeys([*held.rules, *sights]))
        yield Deduction(
            own + others,
            rules=rules,
            facts=later(held.least_facts, state),
            text=later(_linked_text, piece, clues, held, own, state, others),
            look=held.cells,
        )


def _linked_text(
    piece: Piece, clues: Sequence[Rule], held: Linked, own: list[Fact], state: State, others: list[Fact]
) -> str:
    aside = no_repeats([rule for rule in piece.linkage.sights if rule not in clues])
    start = f"By {briefly(clues)}, the candidates of {named(held.cells)}{aside} allow"
    if not held.sets:
        return f"{start} no filling."
    ways = ["-".join(map(str, way)) for digits in held.sets for way in held.fillings[digits]]
    sets = f"{listed(map(held.spelled, held.sets), 'or')}, in some order"
    parts = [f"{start} only {listed(ways, 'or') if len(ways) <= MOST_CASES else sets}."]
    parts += [f"So {told(own, state)}."] if own else []
    parts += [f"That takes {numbers(held.required, 'and')} in any case, so {told(others, state)}."] if others else []
    return " ".join(parts)


class Household:
    """A house, and the clues that have two cells or more in it."""

    def __init__(self, holdings: Holdings, house: House, sources: Sequence[Source]) -> None:
        self.holdings, self.house, self.sources = holdings, house, sources
        self.variables = list(dict.fromkeys(var for each in (house, *sources) for var in each.variables))


def _households(model: Model) -> list[Household]:
    """Where there are only sums and no marked cells, the techniques of cages do this work."""
    found = []
    for grid in digit_grid(model):
        holdings, marked = model.view(Holdings), union(mark.mask for mark in model.rules_of(CellMark))
        for house in grid.houses:
            sources = [
                source
                for source in holdings.sources
                if (source.where & house.mask).bit_count() > 1
                and not (isinstance(source, Linkage) and source.where & ~house.mask)
            ]
            if not all(isinstance(source, LinearSum) for source in sources) or (sources and marked & house.mask):
                found.append(Household(holdings, house, sources))
    return found


def _lodgers(household: Household, state: State) -> list[NamedCombinations]:
    held = (held for source in household.sources for held in household.holdings.of(source, state))
    inside = (each for each in held if each.sets and (each.cells & household.house.mask).bit_count() > 1)
    return list({(each.cells, *each.sets): each for each in inside}.values())


@technique(on=_households, difficulty=3.5)
def crowded_out(household: Household, state: State) -> Iterator[Deduction]:
    """A renban's run, or a filling of linked cells, goes if it would leave a cell or another clue in the house with
    nothing. So does a sum's set that would leave such a clue, or a few cells, with too little.

    Beside a cell that is 5 or 6, a white dot is not 5-6.
    """
    house, lodgers = household.house, state.memo(_lodgers, household)
    bunches = _bunches(house, state) if lodgers else []
    for held in lodgers:
        inside = held.confined(house.mask)
        for other in [*bunches, *lodgers]:
            if other.cells & held.cells or not is_listable(other):
                continue
            if isinstance(held, Summed) and (isinstance(other, Summed) or len(other.variables) == 1):
                continue
            common, lost = inside & other.confined(house.mask), held.sets
            for theirs in other.sets:
                if not (lost := [digits for digits in lost if digits & theirs & common]):
                    break
            else:
                if len(lost) <= MOST_CASES:
                    yield from _crowded_out(house, held, other, lost, state)


def _bunches(house: House, state: State) -> list[NamedCombinations]:
    """Each cell with few candidates, and cells that have just one digit to spare, as four odd cells do."""
    small = [(var, state[var]) for var in house.variables if 1 < state[var].bit_count() <= _MOST_CANDIDATES]
    found: list[NamedCombinations] = [
        Bunch((var,), values) for var, values in small if values.bit_count() < _MOST_CANDIDATES
    ]
    for values in dict.fromkeys(values for _, values in small):
        inside = tuple(var for var, own in small if not own & ~values)
        if 1 < len(inside) == values.bit_count() - 1:
            found.append(Bunch(inside, values))
    return found


def _crowded_out(
    house: House, held: NamedCombinations, other: NamedCombinations, lost: Sequence[Values], state: State
) -> Iterator[Deduction]:
    kept = [digits for digits in held.sets if digits not in lost]
    own = held.narrowed_to(kept, state) if kept else []
    taken = reduce(and_, kept) & ~held.required & held.confined(house.mask) if kept else 0
    others = _cleared(house, [held], taken, state)
    if own or others or not kept:
        sets = listed(map(held.spelled, kept), "or")
        rest = (
            "Nothing else fits"
            if not kept
            else f"That leaves {sets}, in any order that fits, so {told(own + others, state)}"
        )
        yield Deduction(
            own + others,
            rules=_rules(house, (held, other)),
            facts=later(lambda: [*held.facts(), *other.facts()]),
            text=(
                f"In {house}, {listed(map(held.spelled, lost), 'or')} for {held.name} would leave nothing for {other}."
                f"{_strays(house, (held, other))} {rest}."
            ),
            difficulty=3.5 if len(other.variables) == 1 else 3.7,
            look=held.cells | other.cells,
        )


@technique(on=_households, difficulty=3.9)
def shared_house(household: Household, state: State) -> Iterator[Deduction]:
    """Two or three clues in one house cannot share a digit. List the few ways in which they fit together: a digit that
    every way uses leaves the rest of the house.

    Two renbans of four cells in a row leave only 1, 5 or 9 for its last cell.
    """
    house, lodgers = household.house, state.memo(_lodgers, household)
    for size in (2, 3):
        for group in combinations(lodgers, size):
            if union(held.cells for held in group).bit_count() < sum(held.cells.bit_count() for held in group):
                continue
            if not all(isinstance(held, Summed) for held in group) and (ways := _ways(house, group)) is not None:
                yield from _shared(house, group, ways, state)


def _ways(house: House, group: Sequence[NamedCombinations]) -> list[tuple[Filling, Values]] | None:
    """A set for each clue, and the digits that those put in the house. None if they are too many to list."""
    ways: list[tuple[Filling, Values]] = [((), 0)]
    for held in group:
        inside = held.confined(house.mask)
        ways = [
            ((*way, one), used | one & inside) for way, used in ways for one in held.sets if not one & inside & used
        ]
        if len(ways) > _MOST_PARTIAL_WAYS:
            return None
    return ways if len({frozenset(way) for way, _ in ways}) <= MOST_CASES else None


def _shared(
    house: House, group: Sequence[NamedCombinations], ways: Sequence[tuple[Filling, Values]], state: State
) -> Iterator[Deduction]:
    taken = reduce(and_, (used for _, used in ways)) if ways else 0
    conclusions = _cleared(house, group, taken, state)
    if ways:
        for place, held in enumerate(group):
            if len(kept := sorted({way[place] for way, _ in ways})) < len(held.sets):
                conclusions += held.narrowed_to(kept, state)
    if ways and not conclusions:
        return

    @later
    def text() -> str:
        start = capital(
            f"{listed(held.name for held in group)} cannot share a digit in {house}.{_strays(house, group)}"
        )
        if not ways:
            return f"{start} Their candidates leave no way to fit them together."
        cases = {frozenset(way): way for way, _ in reversed(ways)}
        each = (f"({', '.join(held.spelled(s) for held, s in zip(group, way, strict=True))})" for way in cases.values())
        order = ", whichever has which" if len(cases) < len(ways) else ""
        return (
            f"{start} Their candidates allow only {listed(sorted(each), 'or')}{order}. So {told(conclusions, state)}."
        )

    yield Deduction(
        conclusions,
        rules=_rules(house, group),
        facts=later(lambda: [fact for held in group for fact in held.facts()]),
        text=text,
        difficulty=3.9 if len(group) == 2 else 4.6,
        look=union(held.cells for held in group),
    )


def _cleared(house: House, group: Sequence[NamedCombinations], taken: Values, state: State) -> list[Fact]:
    rest = house.mask & ~union(held.cells for held in group) if taken else 0
    return [var.without(taken) for var in house.digits.at(rest) if state[var] & taken]


def _rules(house: House, group: Sequence[NamedCombinations]) -> list[Rule]:
    return list(dict.fromkeys([*(rule for held in group for rule in held.rules), house]))


def _strays(house: House, group: Sequence[NamedCombinations]) -> str:
    """A word on the clues that stick out of the house."""
    outside = ((held.cells & ~house.mask, held.confined(house.mask)) for held in group)
    notes = [
        f"no {listed(bits(inside), 'or')} fits {named(cells, 'or')}" for cells, inside in outside if cells and inside
    ]
    return f" (Outside {house}, {listed(notes)}.)" if notes else ""
