"""How a chain wore a cell's candidates down. Its reader has only the board from before the supposition."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from deducer.basics.bits import is_single
from deducer.basics.words import capital, clauses, listed, numbers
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
