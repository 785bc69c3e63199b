"""Of many ways to fill a room, those that go against one conclusion may be few enough to list."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from string import ascii_lowercase

from deducer.basics.bits import each_bit, union
from deducer.basics.board import Cells
from deducer.basics.words import joined, pointed_at
from deducer.model.rule import Fault
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.reasoning.cases import MOST_CASES, Cases, few
from deducer.reasoning.deduction import Areas, Deduction, Text, later, now
from deducer.shapes import Area

Fillings = Mapping[Cells, Cells]
"""For each way, the cells that it gives the shade, and then those that it keeps from it."""
FaultOf = Callable[[Cells], Fault | None]
_A_CASE = 0.2


def sifted(
    shade: Shade,
    fillings: Fillings,
    table: Callable[[Sequence[Cells]], Cases],
    fault_of: FaultOf,
    state: State,
    price: float,
) -> Iterator[Deduction]:
    """What is so because each way that says otherwise has a fault. `table` puts some of the ways into words."""
    fault_of = cache(fault_of)
    if len(fillings) <= MOST_CASES:
        left = [way for way in fillings if not fault_of(way)]
        if len(left) < min(len(fillings), 2):
            yield from _all_told(shade, fillings, table(list(fillings)), fault_of, state, price)
            return
    for ways, (inside, outside) in _few_against(fillings, shade.open(state)).items():
        if all(map(fault_of, ways)):
            cases, said = table(ways), later(_said, shade, inside, outside)
            supposing = cases._replace(opening=later(_supposing, shade, inside, outside, cases))
            for found in _with_faults(ways, supposing, fault_of, state, price):
                yield found.amended(shade.at(inside) + shade.not_at(outside), (), later(_concluded, found, said))


def _all_told(
    shade: Shade, fillings: Fillings, cases: Cases, fault_of: FaultOf, state: State, price: float
) -> Iterator[Deduction]:
    """Where one way is left, or none, it is plainer to go through them all."""
    unsettled = shade.open(state)
    ways = [
        way._replace(facts=shade.at(cells & unsettled) + shade.not_at(fillings[cells] & unsettled))
        for way, cells in zip(cases.ways, fillings, strict=True)
    ]
    return _with_faults(list(fillings), cases._replace(ways=ways), fault_of, state, price)


def _few_against(fillings: Fillings, unsettled: Cells) -> dict[tuple[Cells, ...], list[Cells]]:
    """For some few of the ways, the cells to which all the others give the shade, and those that they keep from it."""
    found: dict[tuple[Cells, ...], list[Cells]] = defaultdict(lambda: [0, 0])
    for side, settled in enumerate((list(fillings), list(fillings.values()))):
        for cell in each_bit(union(settled) & unsettled):
            if against := few(way for way, cells in zip(fillings, settled, strict=True) if not cells & cell):
                found[tuple(against)][side] |= cell
    return found


def _with_faults(
    ways: Sequence[Cells], cases: Cases, fault_of: FaultOf, state: State, price: float
) -> Iterator[Deduction]:
    faults = {place: fault for place, way in enumerate(ways) if (fault := fault_of(way))}
    for found in cases.deduce(state, faults, price + _A_CASE * len(faults)):
        found.gist = f"every way to fill {cases.rules[0]} breaks a rule"
        found.areas = later(_pictured, found.areas, ways)
        yield found


def _pictured(areas: Areas, ways: Sequence[Cells]) -> Sequence[Area]:
    if len(ways) < 2:
        return []
    marked = zip(ways, ascii_lowercase, strict=False)
    return now(areas) or [Area(way, "the shapes that take a cell", letter) for way, letter in marked]


def _said(shade: Shade, inside: Cells, outside: Cells) -> str:
    return joined([words(cells) for words, cells in ((shade.are, inside), (shade.are_not, outside)) if cells])


def _supposing(shade: Shade, inside: Cells, outside: Cells, cases: Cases) -> str:
    """That any one of the conclusions fails."""
    sides = ((inside, shade.otherwise), (outside, shade.noun))
    failing = ", or ".join(f"{pointed_at(cells, 'or')} were {noun}" for cells, noun in sides if cells)
    return f"if {failing}, {now(cases.opening).replace(' can ', ' could ', 1)}"


def _concluded(found: Deduction, said: Text) -> str:
    return f"{found.text} So {now(said)}."
