"""Facts as a sentence gives them."""

from collections import defaultdict
from collections.abc import Iterable

from deducer.basics.bits import highest, is_single, lowest, span
from deducer.basics.board import Cells
from deducer.basics.words import are, joined, numbers
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact, Layer, Values, Wording


def brief(fact: Fact) -> str:
    """A fact, with a total under the name that a formula gives it."""
    if fact.var.slot:
        return str(fact)
    values, others = fact.values, fact.opposite.values
    if values.bit_count() > 3 and values == fact.var.full & span(0, highest(values)):
        return f"{fact.var} is at most {highest(values)}"
    if values.bit_count() > 3 and others == fact.var.full & span(0, highest(others)):
        return f"{fact.var} is at least {lowest(values)}"
    if others.bit_count() < min(values.bit_count(), 4):
        return f"{fact.var} is not {numbers(others)}"
    return f"{fact.var} is {numbers(values)}"


def told(facts: Iterable[Fact], state: State | None = None, *, bounds: bool = False, near: Cells = 0) -> str:
    """Some facts, with cells that share one said together, and lines told from a cell that is `near`.

    With a state, no cell is said to have a digit that it lacks. With `bounds`, a run from one end is `at most 4`.
    """
    alike: dict[tuple[Layer, Values | str], Cells] = defaultdict(int)
    worded: dict[Wording, list[Fact]] = defaultdict(list)
    others = []
    for fact in facts:
        var, values = fact
        if var.wording and is_single(values):
            worded[var.wording].append(fact)
        elif var.layer and values and var.is_digit:
            alike[var.layer, _digits(fact, state, bounds)] |= var.cells
        elif var.layer and (is_single(values) or is_single(var.full ^ values)):
            alike[var.layer, values] |= var.cells
        else:
            others.append(brief(fact) if state or bounds else str(fact))
    parts = [_are(layer, what, cells) for (layer, what), cells in alike.items()]
    parts += [*(wording.told(some, near) for wording, some in worded.items()), *others]
    return joined(parts)


def _digits(fact: Fact, state: State | None, bounds: bool) -> str:
    var, values = fact
    if bounds and not is_single(values):
        return f"at most {highest(values)}" if lowest(values) == lowest(var.full) else f"at least {lowest(values)}"
    if state and values & ~state[var] and not is_single(values):
        return f"not {numbers(var.full & ~values)}"
    return str(fact).partition(" is ")[2]


def _are(layer: Layer, what: Values | str, cells: Cells) -> str:
    if isinstance(what, str):
        is_each = cells.bit_count() > 1 and " " in what and not what.startswith("not")
        return are(cells, f"each {what}" if is_each else what)
    if is_single(what):
        return Shade(layer, lowest(what)).are(cells)
    return Shade(layer, lowest(layer.full ^ what)).are_not(cells)
