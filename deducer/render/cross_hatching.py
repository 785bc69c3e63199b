"""The digits on the board that a person looks at to see a single, where the step itself cites pencil marks."""

from collections.abc import Iterable

from deducer.basics.bits import bits, is_single, mask_of, union
from deducer.basics.board import Cells
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.narrowing import at_sight
from deducer.reasoning.steps import Step


def cross_hatching(step: Step) -> Cells:
    """The few placed cells that rubbed out the marks that a single cites, and any cell that they do not account for.

    Nothing, for any other step.
    """
    state = step.before
    if len(step.changes) != 1 or not is_single(step.changes[0].values):
        return 0
    ((placed, value),) = step.changes
    is_naked = list(step.facts) == [(placed, value)]
    is_hidden = all(var.slot == placed.slot and values == var.full & ~value for var, values in step.facts)
    if not (placed.slot and placed.announced and (is_naked or is_hidden)):
        return 0
    unexplained = _ruled_out(fact for fact in step.facts if not state.is_placed(fact.var))
    digits = mask_of(digit for _, digit in unexplained)
    blank = State.blank(state.model)
    rubbed_out_by = {}
    for source in state.model.variables:
        if source.slot == placed.slot and state.is_placed(source) and state[source] & digits:
            _, upkeep = blank.after([state.fact(source)])
            rubbed_out_by[source] = _ruled_out(mark.fact for mark in upkeep)
    cells = 0
    while rubbed_out_by:
        best = max(rubbed_out_by, key=lambda source: len(unexplained & rubbed_out_by[source]))
        if not unexplained & rubbed_out_by[best]:
            break
        cells |= best.cells
        unexplained -= rubbed_out_by[best]
    return cells | union(var.cells for var, _ in unexplained)


def _ruled_out(facts: Iterable[Fact]) -> set[tuple[Var, int]]:
    return {(var, value) for var, values in facts for value in bits(var.full & ~values)}


def seen_only_in_pencil(step: Step, pencilled: Cells) -> Cells:
    """The other cells whose candidates a step cites, where no placed digit shows that they have gone."""
    state = step.before
    cited = [fact for fact in step.facts if fact.var.is_digit and not state.is_placed(fact.var)]
    cited = [fact for fact in cited if not fact.var.cells & pencilled]
    if not cited:
        return 0
    bare = at_sight(state)
    return union(fact.var.cells for fact in cited if not bare.knows(fact))
