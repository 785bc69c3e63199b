"""Two clues that lie over the same cells, and must agree on them."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from deducer.basics.bits import union
from deducer.basics.words import capital, listed, named, numbers
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Values
from deducer.reasoning.cases import told
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import digit_grid

from ..sums._open_sum import narrowing
from ._digit_sets import Linkage, NamedCombinations, SetClues, Source, is_listable


class Overlap:
    def __init__(self, set_clues: SetClues, sources: tuple[Source, Source]) -> None:
        self.set_clues, self.sources = set_clues, sources
        self.variables = list(dict.fromkeys(var for source in sources for var in source.variables))


def _overlaps(model: Model) -> Iterator[Overlap]:
    if not digit_grid(model):
        return
    set_clues = model.view(SetClues)
    for one, other in combinations(set_clues.sources, 2):
        are_both_linkages = isinstance(one, Linkage) and isinstance(other, Linkage)
        if (one.where & other.where).bit_count() > 1 and not are_both_linkages:
            yield Overlap(set_clues, (one, other))


@technique(on=_overlaps, difficulty=3.8)
def overlapping_clues(overlap: Overlap, state: State) -> Iterator[Deduction]:
    """Where two cages, lines or runs of dots share some cells, those hold digits that are in a set of each. A set goes
    if it has too few digits in common with every set of the other clue.

    A cage of 1+2+3+6 has no 6 on a renban of three cells that it shares two with: no run has both 6 and 1, 2 or 3.
    """
    for pair in product(*(overlap.set_clues.of(source, state) for source in overlap.sources)):
        # The sentence goes through the sets of the first, so it is shorter with the clue that has fewer.
        for held, other in permutations(sorted(pair, key=lambda it: len(it.sets))):
            if (held.cells & other.cells).bit_count() > 1 and is_listable(held) and other.sets:
                yield from _agreed(held, other, state)


def _agreed(held: NamedCombinations, other: NamedCombinations, state: State) -> Iterator[Deduction]:
    shared = [var for var in held.variables if var.cells & other.cells]
    # For each set of the first clue, the digits that it can put in the shared cells.
    offered = {
        own: union(own & theirs for theirs in other.sets if (own & theirs).bit_count() >= len(shared))
        for own in held.sets
    }
    kept = [own for own in held.sets if offered[own]]
    conclusions = []
    outcome = "Nothing fits."
    if kept:
        conclusions = narrowing(state, shared, [union(offered.values())] * len(shared))
        if not conclusions and len(kept) < len(held.sets):
            conclusions = held.narrowed_to(kept, state)
        if not conclusions:
            return
        outcome = f"So {told(conclusions, state)}."
    yield Deduction(
        conclusions,
        rules=[*held.rules, *other.rules],
        facts=later(lambda: [*held.facts(), *other.facts()]),
        text=later(_told, held, other, offered, outcome),
    )


def _told(held: NamedCombinations, other: NamedCombinations, offered: dict[Values, Values], outcome: str) -> str:
    shared = held.cells & other.cells
    cases = []
    for own, digits in offered.items():
        what = f"only {numbers(digits)}" if digits else "too few digits"
        cases.append(f"{held.spelled(own)} can put {what} there")
    return capital(f"{held} shares {named(shared)} with {other}. To suit both, {listed(cases)}. {outcome}")
