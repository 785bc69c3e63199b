"""How a chain wore a cell's candidates down. Its reader has only the board from before the supposition."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from deducer.basics.bits import is_single, union
from deducer.basics.words import capital, clauses, listed, named, numbers
from deducer.model.state import State
from deducer.model.variables import Values, Var

if TYPE_CHECKING:
    from deducer.reasoning.steps import Step


def narrowing(var: Var, chain: Sequence["Step"]) -> str:
    """`r6c4 was 2 or 4. It sees the 4 in r6c1, so it is 2.` The chain starts with its supposition."""
    was, left = chain[0].before[var], chain[-1].after[var]
    end = f"it is {numbers(left)}" if left else "nothing is left for it"
    if was == left:
        return f"{var} could only be {numbers(left)}."
    return f"{var} was {numbers(was)}. {capital(clauses(_losses(var, chain)))}, so {end}."


def _losses(var: Var, chain: Sequence["Step"]) -> Iterator[str]:
    seen: list[str] = []
    taken: dict[str, Values] = defaultdict(int)
    for number, step in enumerate(chain):
        left = step.before[var]
        for fact in step.changes:
            if fact.var is var:
                taken[f"step {number}" if number else "the supposition"] |= left & ~fact.values
                left &= fact.values
        for fact, rule, because in step.upkeep:
            gone = left & ~fact.values if fact.var is var else 0
            left &= ~gone
            if is_single(gone) and rule.goes_without_saying and [cause.values for cause in because] == [gone]:
                seen.append(f"the {numbers(gone)} in {because[0].var}")
            elif gone:
                taken[f"{rule} (as {listed(because)})" if because else rule.name] |= gone
    if seen:
        yield f"it sees {listed(seen)}"
    for cause, values in taken.items():
        if values:
            yield f"{cause} took {numbers(values, 'and')}"


def unseen_losses(chain: Sequence["Step"]) -> str:
    """`As r4c5 is 4, the cage at r3c5 rules 4 out of r3c6.`

    These are the pencil marks that the chain's last step is the first to need gone, and that went without a step of
    their own. A reader rubs out those of a row, a column or a box unasked, but no others.
    """
    *earlier, last = chain
    causes: dict[tuple[str, str, Values], list[Var]] = defaultdict(list)
    for number, step in enumerate(earlier):
        for mark in step.upkeep:
            var, values = mark.fact
            if not var.is_digit or mark.rule.goes_without_saying or not mark.because:
                continue
            gone = step.before[var] & ~values
            needed = gone & _excluded(var, [last]) & ~_excluded(var, earlier[number + 1 :])
            needed &= ~_plainly_gone(var, earlier)
            if needed:
                causes[listed(mark.because), mark.rule.name, needed].append(var)
    return " ".join(
        f"As {because}, {rule} rules {numbers(gone, 'and')} out of {named(union(var.cells for var in variables))}."
        for (because, rule, gone), variables in causes.items()
    )


def _excluded(var: Var, steps: Sequence["Step"]) -> Values:
    """The values that some steps need a variable not to have."""
    return union(var.full & ~fact.values for step in steps for fact in step.facts if fact.var is var)


def _plainly_gone(var: Var, steps: Sequence["Step"]) -> Values:
    """The values that some steps take from a variable in so many words."""
    return union(var.full & ~fact.values for step in steps for fact in step.changes if fact.var is var)


def at_sight(state: State) -> State:
    """What a reader has with no pencil marks: the placed values, and what those rule out."""
    start = state.model.start
    newly = state.placed & ~start.placed
    return start.after([state.fact(var) for var in state.model.variables if newly & var.bit])[0]
