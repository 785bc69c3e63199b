"""Clues in cells and on their corners: odd, even and quadruples."""

from collections.abc import Iterator
from itertools import combinations

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cells, cells_in
from deducer.basics.words import are, capital, listed, named, numbers
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.technique import technique
from deducer.rules.digits.cell_clues import CellMark, Quadruple
from deducer.rules.digits.houses import DigitGrid

from ..latin._required_digit import InGrid, in_grid, needed_among
from ..sums._no_repeats import Seeing
from ..sums._open_sum import stated
from ._digit_sets import Holdings, Source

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
        wanted, values = [digit for digit in quadruple.wanted if digit in chosen], mask_of(chosen)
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


class Overlap:
    """A quadruple, and another clue on two or more of its cells."""

    def __init__(self, holdings: Holdings, quadruple: Quadruple, source: Source) -> None:
        self.holdings, self.quadruple, self.source = holdings, quadruple, source
        self.variables = list(dict.fromkeys((*quadruple.variables, *source.variables)))


def _overlaps(model: Model) -> list[Overlap]:
    return [
        Overlap(model.view(Holdings), quadruple, source)
        for quadruple in model.rules_of(Quadruple)
        for source in model.view(Holdings).sources
        if (source.where & quadruple.mask).bit_count() > 1
    ]


@technique(on=_overlaps, difficulty=3.1)
def quadruple_overlap(overlap: Overlap, state: State) -> Iterator[Deduction]:
    """A cage or line that covers part of a quadruple must hold the digits that its other cells cannot supply.

    A cage on three cells of a quadruple that lists three digits has at least two of them.
    """
    quadruple, digits = overlap.quadruple, overlap.quadruple.digits
    for held in overlap.holdings.of(overlap.source, state):
        others = digits.at(quadruple.mask & ~held.cells)
        useful = [var for var in others if state[var] & mask_of(quadruple.wanted)]
        least = len(quadruple.wanted) - len(useful)
        kept = [one for one in held.sets if (one & mask_of(quadruple.wanted)).bit_count() >= least]
        if len(kept) == len(held.sets) or len(kept) > MOST_CASES:
            continue
        conclusions = held.narrowed_to(kept, state) if kept else []
        if conclusions or not kept:
            idle = [var.without(mask_of(quadruple.wanted)) for var in others if var not in useful]
            outcome = f"That leaves {listed(map(held.spelled, kept), 'or')}, so {stated(conclusions, state)}"
            yield Deduction(
                conclusions,
                rules=[quadruple, *held.rules],
                facts=[*held.facts(), *idle],
                text=(
                    f"{capital(quadruple.name)} needs {listed(quadruple.wanted)}. Outside {held.name}, "
                    f"{f'only {listed(useful)}' if useful else 'none of its cells'} can hold one, so at least {least} "
                    f"of them must be inside. {outcome if kept else 'No set that fits there has so many'}."
                ),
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
            sights = (grid.sight(c, t) for t in cells_in(targets) for c in cells_in(union(ways) & grid.peers[t]))
            yield Deduction(
                digits.are_not(targets, digit),
                rules=[*rules, *sights],
                facts=facts,
                text=(
                    f"{lists}, so they are in {', or in '.join(map(named, ways))}. "
                    f"Either way {are(targets, f'in sight of one, and not {digit}')}."
                ),
                difficulty=3.0,
            )


def _seen(grid: DigitGrid, cells: Cells) -> Cells:
    return union(grid.peers[cell] for cell in bits(cells))
