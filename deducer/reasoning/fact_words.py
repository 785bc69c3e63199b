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


def as_seen(premise: Fact, state: State) -> Fact:
    """A premise, made tight enough that it offers no value which the reader can see is gone.

    One that is told by what it rules out stays as it is, since to cite more would keep more notes in the solve.
    """
    var, values = premise
    left = state[var]
    if is_single(left) or 2 * values.bit_count() <= var.full.bit_count():
        return state.fact(var)
    if values == var.full & span(0, highest(values)) != var.full:
        return var.within(span(0, highest(left)))
    if values == var.full & -1 << lowest(values) != var.full:
        return var.within(-1 << lowest(left))
    return premise


def told(facts: Iterable[Fact], state: State | None = None, *, bounds: bool = False, near: Cells = 0) -> str:
    """Some facts, with cells that share one said together, and lines told from a cell that is `near`.

    With a state they are conclusions: what it knows is left out, and no digit is offered that the cells all lack.
    With `bounds`, a run from one end is `at most 4`.
    """
    alike: dict[tuple[Layer, Values | str], Cells] = defaultdict(int)
    worded: dict[Wording, list[Fact]] = defaultdict(list)
    others = []
    facts = list(facts)
    offered: dict[Values, Values] = defaultdict(int)
    if state:
        facts = list(filter(state.is_news, facts)) or facts
        for var, values in facts:
            offered[values] |= state[var]
    for fact in facts:
        var, values = fact
        if var.wording and is_single(values):
            worded[var.wording].append(fact)
        elif var.layer and values and var.is_digit:
            alike[var.layer, _digits(fact, offered.get(values, values), bounds)] |= var.cells
        elif var.layer and (is_single(values) or is_single(var.full ^ values)):
            alike[var.layer, values] |= var.cells
        else:
            others.append(brief(fact) if state or bounds else str(fact))
    parts = [_are(layer, what, cells) for (layer, what), cells in alike.items()]
    parts += [*(wording.told(some, near) for wording, some in worded.items()), *others]
    return joined(parts)


def _digits(fact: Fact, offered: Values, bounds: bool) -> str:
    """`offered` is the candidates of the cells of which the same is said."""
    var, values = fact
    if bounds and not is_single(values):
        return f"at most {highest(values)}" if lowest(values) == lowest(var.full) else f"at least {lowest(values)}"
    others = var.full & ~values
    if others and not is_single(values) and (values & ~offered or others.bit_count() < values.bit_count()):
        return f"not {numbers(others)}"
    return str(fact).partition(" is ")[2]


def _are(layer: Layer, what: Values | str, cells: Cells) -> str:
    if isinstance(what, str):
        is_each = cells.bit_count() > 1 and " " in what and not what.startswith("not")
        return are(cells, f"each {what}" if is_each else what)
    if is_single(what):
        return Shade(layer, lowest(what)).are(cells)
    return Shade(layer, lowest(layer.full ^ what)).are_not(cells)
