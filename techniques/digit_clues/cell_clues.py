"""Clues in cells and on their corners: odd, even and quadruples."""

from collections.abc import Iterator
from itertools import combinations

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cells, cells_in
from deducer.basics.words import are, capital, listed, named, numbers
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.technique import technique
from deducer.rules.digits.cell_clues import CellMark, Quadruple
from deducer.rules.digits.houses import DigitGrid

from ..latin._required_digit import InGrid, in_grid, needed_among
from ..sums._no_repeats import Seeing

_TIMES = {2: "twice", 3: "three times", 4: "four times"}


@technique(on=CellMark, difficulty=1.0)
def marked_cell(mark: CellMark, state: State) -> Iterator[Deduction]:
    """A cell that is marked as odd or even loses its other candidates."""
    if not state.knows(mark.fact):
        text = f"By {mark}, that cell is {mark.meaning}, so it is {numbers(mark.fact.values)}."
        yield Deduction([mark.fact], rules=[mark], text=text)


@technique(on=Quadruple, difficulty=1.8)
def full_quadruple(quadruple: Quadruple, state: State) -> Iterator[Deduction]:
    """If some of a quadruple's digits have just as many cells open to them, those cells hold nothing else."""
    digits, kinds = quadruple.digits, list(quadruple.copies)
    for chosen in (group for size in range(len(kinds), 0, -1) for group in combinations(kinds, size)):
        wanted = [digit for digit in quadruple.wanted if digit in chosen]
        values = mask_of(chosen)
        cells = quadruple.mask & union(state.places(digits, digit) for digit in chosen)
        facts = [var.without(values) for var in digits.at(quadruple.mask ^ cells)]
        where = f"only {named(cells)} can hold" if cells else "no cell can hold"
        needs = capital(f"{quadruple} needs {listed(wanted)}")
        if cells.bit_count() < len(wanted):
            yield broken(quadruple, facts=facts, text=f"{needs}, but {where} {numbers(values)}.")
            return
        if cells.bit_count() == len(wanted) > 1 and any(state[var] & ~values for var in digits.at(cells)):
            yield Deduction(
                [var.within(values) for var in digits.at(cells)],
                rules=[quadruple],
                facts=facts,
                text=f"{needs}{f', which {where}' if facts else ''}. So {are(cells, numbers(values))}.",
                difficulty=2.4 if facts else 1.8,
            )


@technique(on=in_grid(Quadruple), difficulty=1.5)
def quadruple_digit(subject: InGrid[Quadruple], state: State) -> Iterator[Deduction]:
    """A digit of a quadruple with one place left goes there. If it has more, it leaves the cells that see them all."""
    for quadruple in subject.rules:
        for digit, copies in quadruple.copies.items():
            if copies > 1:
                yield from _copies(subject.grid, quadruple, digit, state)
                continue
            yield from needed_among(
                subject.grid,
                state,
                1 << digit,
                quadruple.mask,
                rules=[quadruple],
                facts=(),
                why=capital(f"{quadruple} lists {digit}."),
            )


def _copies(grid: DigitGrid, quadruple: Quadruple, digit: int, state: State) -> Iterator[Deduction]:
    """The copies of a digit cannot see each other, which leaves a diagonal or two."""
    digits, copies = grid.digits, quadruple.copies[digit]
    everywhere = state.places(digits, digit)
    places = everywhere & quadruple.mask
    ways = [mask_of(way) for way in combinations(bits(places), copies)]
    ways = [way for way in ways if not way & _seen(grid, way)]
    rules = [quadruple, *state.model.view(Seeing).reasons(places)]
    facts = digits.are_not(quadruple.mask ^ places, digit)
    lists = capital(f"{quadruple} lists {digit} {_TIMES[copies]}, and the copies cannot see each other")
    if not ways:
        yield broken(*rules, facts=facts, text=f"{lists}. No such places are left.")
    elif len(ways) == 1:
        yield Deduction(
            digits.are(ways[0], digit),
            rules=rules,
            facts=facts,
            text=f"{lists}. The only such places are {named(ways[0])}.",
            difficulty=2.0,
        )
    else:
        for way in ways:
            everywhere &= _seen(grid, way)
        if targets := everywhere & ~union(ways):
            sights = (
                grid.sight(cell, target)
                for target in cells_in(targets)
                for cell in cells_in(union(ways) & grid.peers[target])
            )
            yield Deduction(
                digits.are_not(targets, digit),
                rules=[*rules, *sights],
                facts=facts,
                text=(
                    f"{lists}, so they are in {', or in '.join(map(named, ways))}. "
                    f"Either way {are(targets, f'in sight of one, and so not {digit}')}."
                ),
                difficulty=3.0,
            )


def _seen(grid: DigitGrid, cells: Cells) -> Cells:
    return union(grid.peers[cell] for cell in bits(cells))
