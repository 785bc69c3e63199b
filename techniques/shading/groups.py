"""The cells that are left between islands. How one island grows is among the techniques for regions."""

from collections.abc import Iterator

from deducer.basics.bits import is_single
from deducer.basics.board import Cells, components, first_cell
from deducer.basics.words import pointed_at
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.groups.known import KnownGroups
from deducer.rules.groups.sizes import ShadeGroups


@technique(on=ShadeGroups, difficulty=2.0)
def unreachable(rule: ShadeGroups, state: State) -> Iterator[Deduction]:
    """Where every island has a clue, a cell that none can reach, without touching another, is in no island."""
    if not rule.one_clue_each:
        return
    known, shade = rule.known(state), rule.shade
    for area in components(known.possible & ~known.reached):
        if area & known.cells:
            stranded = first_cell(area & known.cells)
            text = f"No {rule.noun} with a clue can reach {stranded}."
            yield broken(rule, facts=later(_why_unreached, known, stranded.bit), text=text, look=area)
        else:
            they_are = "it is" if is_single(area) else "they are"
            text = f"No {rule.noun} with a clue can reach {pointed_at(area, 'or')}, so {they_are} {shade.otherwise}."
            facts = later(_why_unreached, known, area)
            yield Deduction(shade.not_at(area), rules=[rule], facts=facts, text=text, look=area)


def _why_unreached(known: KnownGroups, cells: Cells) -> list[Fact]:
    return known.why_so(lambda less: not less.reached & cells, kept=cells & known.cells)
