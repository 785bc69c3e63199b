"""What some steps have found, as a short list."""

import re
from collections import defaultdict
from collections.abc import Sequence

from deducer.basics.bits import is_single, lowest
from deducer.basics.board import Cells, first_cell
from deducer.basics.words import are, clauses
from deducer.model.variables import Fact
from deducer.reasoning.fact_words import told
from deducer.reasoning.steps import Step

_MOST_FACTS = 4


def outcome(step: Step) -> list[Fact]:
    """The first few changes of a step, each by what it leaves or by what it takes, whichever is shorter."""
    facts = []
    for var, _ in step.changes[:_MOST_FACTS]:
        left = step.after[var]
        gone = step.before[var] & ~left
        is_short = left.bit_count() <= gone.bit_count() + 1 or var.letter is not None
        facts.append(var.within(left) if is_short else var.without(gone))
    return facts


def in_words(facts: Sequence[Fact], near: Cells = 0) -> str:
    """Digits that are placed come as `r1c1 = 4`, and cells that are alike come together."""
    numbers, worded, others = [], [], []
    cells_that_are: dict[str, Cells] = defaultdict(int)
    for fact in facts:
        var = fact.var
        subject, _, predicate = str(fact).partition(" is ")
        if is_a_number(fact):
            numbers.append(f"{var} = {lowest(fact.values)}")
        elif var.wording:
            worded.append(fact)
        elif is_single(var.cells) and subject == str(first_cell(var.cells)):
            cells_that_are[predicate] |= var.cells
        else:
            others.append(str(fact))
    alike = [are(cells, _agreeing(predicate, cells)) for predicate, cells in cells_that_are.items()]
    return clauses([*numbers, *alike, *([told(worded, near=near)] if worded else []), *others])


def is_a_number(fact: Fact) -> bool:
    """It places a digit."""
    var, values = fact
    return is_single(values) and var.announced and var.answer and not var.phrase and var.label is int


def _agreeing(predicate: str, cells: Cells) -> str:
    """`a star` or `stars`, `not a centre` or `not centres`."""
    return predicate if is_single(cells) else re.sub("^(not )?an? ([^ ]+)", r"\1\2s", predicate)
