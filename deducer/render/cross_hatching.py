"""The digits on the board that a person looks at to see a single, where the step itself cites pencil marks."""

from deducer.basics.bits import bits, is_single, union
from deducer.basics.board import Cells
from deducer.model.state import State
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
    gone = {(var, v) for var, values in step.facts if not state.is_placed(var) for v in bits(var.full & ~values)}
    values = union(1 << v for _, v in gone)
    blank = State.blank(state.model)
    rubbed_out = {
        source: {(var, v) for (var, left), *_ in blank.after([state.fact(source)])[1] for v in bits(var.full & ~left)}
        for source in state.model.variables
        if source.slot == placed.slot and state.is_placed(source) and state[source] & values
    }
    cells = 0
    while rubbed_out and gone & rubbed_out[best := max(rubbed_out, key=lambda var: len(gone & rubbed_out[var]))]:
        cells |= best.cells
        gone -= rubbed_out[best]
    return cells | union(var.cells for var, _ in gone)
