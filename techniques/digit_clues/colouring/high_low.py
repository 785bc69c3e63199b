"""Colouring: ties that make digits alternate, high with low or odd with even."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.basics.words import are, named, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import House
from deducer.rules.digits.pairs import Pair, Web, briefly, rules_of, web

_FEWEST_CELLS = 3


class Colour(NamedTuple):
    word: str
    digits: Values


class Colouring:
    """Tied cells on two `sides`. The cells of one side have one colour, and those of the other side the other."""

    def __init__(self, web: Web, colours: tuple[Colour, Colour], ties: dict[Pair, bool], start: Cell) -> None:
        self.digits = web.digits
        self.colours = colours
        self._web = web
        self._ties = ties
        """Whether each tie changes the colour."""
        self.sides = [start.bit, 0]
        for cell, route in self.routes(start).items():
            changes = sum(ties[pair] for pair in route)
            self.sides[changes % 2] |= cell.bit
        self.cells = self.sides[0] | self.sides[1]
        self.variables = self.digits.at(self.cells)

    def routes(self, start: Cell) -> dict[Cell, tuple[Pair, ...]]:
        routes: dict[Cell, tuple[Pair, ...]] = {start: ()}
        queue = [start]
        for cell in queue:
            for pair in self._web.pairs_of[cell]:
                if pair in self._ties and pair.other not in routes:
                    routes[pair.other] = (*routes[cell], pair)
                    queue.append(pair.other)
        return routes

    def side_of(self, cell: Cell) -> Cells:
        return self.sides[0] if self.sides[0] & cell.bit else self.sides[1]

    def grounds(self, start: Cell, cells: Cells) -> tuple[list[Rule], str]:
        """The rules that tie some cells to one, and `by ..., digits alternate between high and low`."""
        routes = self.routes(start)
        pairs = [pair for cell in cells_in(cells) for pair in routes[cell]]
        clues = list(dict.fromkeys(rule for pair in pairs for rule in pair.rules))
        one, other = (colour.word for colour in self.colours)
        what = "alternate between" if all(self._ties[pair] for pair in pairs) else "match or alternate as"
        rules = rules_of(bond for pair in pairs for bond in pair.bonds)
        return rules, f"By {briefly(clues)}, digits {what} {one} and {other}."

    @property
    def is_consistent(self) -> bool:
        """No loop alternates an odd number of times."""
        own = ((pair, flips) for pair, flips in self._ties.items() if pair.cell.bit & self.cells)
        return all(flips != bool(self.side_of(pair.cell) & pair.other.bit) for pair, flips in own)


def colourings(model: Model) -> list[Colouring]:
    return model.view(_colourings)


def _colourings(model: Model) -> list[Colouring]:
    found: list[Colouring] = []
    for view in web(model):
        digits = view.digits
        half = digits.size // 2
        low, high = Colour("low", mask_of(digits.values[:half])), Colour("high", mask_of(digits.values[-half:]))
        odd, even = Colour("odd", digits.odd), Colour("even", digits.full ^ digits.odd)
        found += _colourings_by(view, (low, high))
        found += _colourings_by(view, (odd, even))
    return found


def _colourings_by(web: Web, colours: tuple[Colour, Colour]) -> Iterator[Colouring]:
    kinds = {side: _alternates(side, *colours) for pair in web.drawn for side in (pair, pair.back)}
    ties = {pair: kind for pair, kind in kinds.items() if kind is not None and kind == kinds[pair.back]}
    coloured = 0
    for pair, alternates in ties.items():
        if alternates and not pair.cell.bit & coloured:
            colouring = Colouring(web, colours, ties, pair.cell)
            coloured |= colouring.cells
            if colouring.cells.bit_count() >= _FEWEST_CELLS and colouring.is_consistent:
                yield colouring


def _alternates(pair: Pair, one: Colour, other: Colour) -> bool | None:
    """Whether the two cells have opposite colours, or the same one. None if neither is sure."""
    after_one, after_other = pair.reach(one.digits), pair.reach(other.digits)
    if not after_one & ~one.digits and not after_other & ~other.digits:
        return False
    colourless = pair.var.full & ~one.digits & ~other.digits
    if not after_one & ~other.digits and not after_other & ~one.digits and not pair.reach(colourless):
        return True
    return None


@technique(on=colourings, difficulty=1.9)
def alternation(colouring: Colouring, state: State) -> Iterator[Deduction]:
    """Digits alternate between high and low along a whisper line, and between odd and even across white dots. So one
    cell whose kind is known settles the kind of them all.
    """
    one, other = colouring.colours
    for colour, opposite in ((one, other), (other, one)):
        for var in colouring.variables:
            if not state[var] & ~colour.digits:
                yield from _coloured_from(colouring, first_cell(var.cells), colour, opposite, state)
                return


def _coloured_from(
    colouring: Colouring, start: Cell, colour: Colour, opposite: Colour, state: State
) -> Iterator[Deduction]:
    digits = colouring.digits
    same = colouring.side_of(start)
    news = {}
    for side, kind in ((same, colour), (colouring.cells ^ same, opposite)):
        if cells := union(var.cells for var in digits.at(side) if state[var] & ~kind.digits):
            news[kind] = cells
    changed = union(news.values())
    if changed.bit_count() > 1:
        rules, why = colouring.grounds(start, changed)
        outcome = ", and ".join(are(cells, f"{kind.word} ({numbers(kind.digits)})") for kind, cells in news.items())
        yield Deduction(
            [var.within(kind.digits) for kind, cells in news.items() for var in digits.at(cells)],
            rules=rules,
            facts=[digits[start].within(colour.digits)],
            text=f"{why} As {start} is {colour.word}, {outcome}.",
        )


class ColouredHouse:
    def __init__(self, colouring: Colouring, house: House) -> None:
        self.colouring, self.house, self.variables = colouring, house, house.variables


def _coloured_houses(model: Model) -> list[ColouredHouse]:
    return [
        ColouredHouse(colouring, house)
        for view in web(model)
        for colouring in colourings(model)
        for house in view.grid.houses
        if any((side & house.mask).bit_count() > 1 for side in colouring.sides)
    ]


@technique(on=_coloured_houses, difficulty=3.8)
def crowded_colour(subject: ColouredHouse, state: State) -> Iterator[Deduction]:
    """Cells of a house that must be all high or all low, or all odd or all even, cannot be of the kind that has too few
    digits left for them.

    Five cells of a row that are all odd or all even are odd.
    """
    colouring, house = subject.colouring, subject.house
    for side in colouring.sides:
        cells = side & house.mask & state.open(house.digits)
        if cells.bit_count() > 1:
            for colour in colouring.colours:
                yield from _too_few_digits(colouring, house, cells, colour, state)


def _too_few_digits(
    colouring: Colouring, house: House, side: Cells, colour: Colour, state: State
) -> Iterator[Deduction]:
    """Suppose that the cells of a side have a colour, beside those of the house that have it anyway."""
    digits = house.digits
    supposed = [var.within(state[var] & colour.digits) for var in digits.at(side)]
    if not all(fact.values for fact in supposed):
        return
    others = digits.at(house.mask & state.open(digits) & ~side)
    crowd = _crowd(supposed + [state.fact(var) for var in others if not state[var] & ~colour.digits])
    cells = union(fact.var.cells for fact in crowd)
    tied = cells & side
    if tied.bit_count() < 2:
        return
    held = union(fact.values for fact in crowd)
    rules, why = colouring.grounds(first_cell(tied), tied)
    counting = "" if cells == tied else f", counting {named(cells ^ tied)},"
    yield Deduction(
        [var.without(colour.digits) for var in digits.at(tied)],
        rules=[*rules, house],
        facts=[var.within(held | ~colour.digits) if var.cells & tied else var.within(held) for var, _ in crowd],
        text=(
            f"{why} So {named(tied)} are of one kind. If they were {colour.word}, {len(crowd)} cells "
            f"of {house}{counting} would have only {numbers(held, 'and')} between them. So they are not {colour.word}."
        ),
    )


def _crowd(facts: list[Fact]) -> list[Fact]:
    """As few of the cells as have too few digits between them."""
    digits = bits(union(fact.values for fact in facts))
    for size in range(1, min(len(facts), len(digits) + 1)):
        for held in map(mask_of, combinations(digits, size)):
            crowd = [fact for fact in facts if not fact.values & ~held]
            if len(crowd) > size:
                return crowd[: size + 1]
    return []
