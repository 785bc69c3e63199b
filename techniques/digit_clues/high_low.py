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
        self.digits, self.colours, self._web, self._ties = web.digits, colours, web, ties
        self.sides = [start.bit, 0]
        for cell, route in self.routes(start).items():
            self.sides[sum(ties[pair] for pair in route) % 2] |= cell.bit
        self.cells = self.sides[0] | self.sides[1]
        self.variables = self.digits.at(self.cells)

    def routes(self, start: Cell) -> dict[Cell, tuple[Pair, ...]]:
        routes: dict[Cell, tuple[Pair, ...]] = {start: ()}
        for cell in (queue := [start]):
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
    found = []
    for view in web(model):
        half, values, odd = view.digits.size // 2, view.digits.values, view.digits.odd
        heights = Colour("low", mask_of(values[:half])), Colour("high", mask_of(values[-half:]))
        for colours in (heights, (Colour("odd", odd), Colour("even", view.digits.full ^ odd))):
            kinds = {side: _alternates(side, *colours) for pair in view.drawn for side in (pair, pair.back)}
            ties = {pair: kind for pair, kind in kinds.items() if kind is not None and kind == kinds[pair.back]}
            left = view.digits.board.all
            for pair, alternates in ties.items():
                if alternates and pair.cell.bit & left:
                    found.append(Colouring(view, colours, ties, pair.cell))
                    left &= ~found[-1].cells
    return [
        colouring for colouring in found if colouring.cells.bit_count() >= _FEWEST_CELLS and colouring.is_consistent
    ]


def _alternates(pair: Pair, one: Colour, other: Colour) -> bool | None:
    """Whether the two cells have opposite colours, or the same one. None if neither is sure."""
    ones, others = pair.reach(one.digits), pair.reach(other.digits)
    if not ones & ~one.digits and not others & ~other.digits:
        return False
    colourless = pair.var.full & ~one.digits & ~other.digits
    return True if not ones & ~other.digits and not others & ~one.digits and not pair.reach(colourless) else None


@technique(on=colourings, difficulty=1.9)
def alternation(colouring: Colouring, state: State) -> Iterator[Deduction]:
    """Digits alternate between high and low along a whisper line, and between odd and even across white dots. So one
    cell whose kind is known settles the kind of them all.
    """
    digits = colouring.digits
    for colour, opposite in (colouring.colours, colouring.colours[::-1]):
        if known := next((var for var in colouring.variables if not state[var] & ~colour.digits), None):
            start = first_cell(known.cells)
            same = colouring.side_of(start)
            news = [
                (union(var.cells for var in digits.at(side) if state[var] & ~kind.digits), kind)
                for side, kind in ((same, colour), (colouring.cells ^ same, opposite))
            ]
            if (changed := news[0][0] | news[1][0]).bit_count() > 1:
                rules, why = colouring.grounds(start, changed)
                outcome = ", and ".join(
                    are(cells, f"{kind.word} ({numbers(kind.digits)})") for cells, kind in news if cells
                )
                yield Deduction(
                    [var.within(kind.digits) for cells, kind in news for var in digits.at(cells)],
                    rules=rules,
                    facts=[known.within(colour.digits)],
                    text=f"{why} As {known} is {colour.word}, {outcome}.",
                )
            return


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
    colouring, house, digits = subject.colouring, subject.house, subject.house.digits
    for side in (side & house.mask & state.open(digits) for side in colouring.sides):
        if side.bit_count() <= 1:
            continue
        for colour in colouring.colours:
            own = [var.within(state[var] & colour.digits) for var in digits.at(side)]
            if not all(fact.values for fact in own):
                continue
            rest = [state.fact(var) for var in digits.at(house.mask & state.open(digits) & ~side)]
            if not (crowd := _crowd([*own, *(fact for fact in rest if not fact.values & ~colour.digits)])):
                continue
            held, cells = union(fact.values for fact in crowd), union(fact.var.cells for fact in crowd)
            if (tied := cells & side).bit_count() > 1:
                rules, why = colouring.grounds(first_cell(tied), tied)
                yield Deduction(
                    [var.without(colour.digits) for var in digits.at(tied)],
                    rules=[*rules, house],
                    facts=[var.within(held | (~colour.digits if var.cells & tied else 0)) for var, _ in crowd],
                    text=(
                        f"{why} So {named(tied)} are of one kind. If they were {colour.word}, {len(crowd)} cells "
                        f"of {house}{'' if cells == tied else f', counting {named(cells ^ tied)},'} would have only "
                        f"{numbers(held, 'and')} between them. So they are not {colour.word}."
                    ),
                )


def _crowd(facts: list[Fact]) -> list[Fact]:
    """As few of the cells as have too few digits between them."""
    digits = bits(union(fact.values for fact in facts))
    for size in range(1, min(len(facts), len(digits) + 1)):
        for held in map(mask_of, combinations(digits, size)):
            if len(crowd := [fact for fact in facts if not fact.values & ~held]) > size:
                return crowd[: size + 1]
    return []
