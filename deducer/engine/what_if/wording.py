"""The chains of a what-if as one step: its sentence, its citations and its difficulty."""

import math
from collections.abc import Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from deducer.basics.bits import bits, union
from deducer.basics.words import capital, listed
from deducer.engine.what_if.trial import Chain, supposition
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, Text, later
from deducer.reasoning.steps import Move

WHAT_IF, NESTED = 8.0, 9.0
LONGEST_CHAIN = 60
_MOST_RULES_NAMED = 2


class Argument(NamedTuple):
    """A chain that ends on a broken rule, or a chain to one goal for each side of a choice."""

    chains: Sequence[Chain]

    @property
    def size(self) -> int:
        return sum(chain.size for chain in self.chains)

    @property
    def conclusion(self) -> Fact:
        return self.chains[0].goal or self.chains[0].fact.opposite

    def move(self) -> Move:
        return _agreed(self.chains, self.conclusion) if self.chains[0].goal else _refuted(self.chains[0])


def price(size: int, least: float) -> float:
    """From `least` for one or two steps to 0.9 more for the longest chain, by equal amounts for each doubling."""
    return round(least + 0.9 * math.log2(max(size, 2) / 2) / math.log2(LONGEST_CHAIN / 2), 1)


def _refuted(chain: Chain) -> Move:
    chain = _widened(chain)
    fact, ending, clash = chain.fact, chain.steps[-1], chain.clash

    @later
    def text() -> str:
        when = f"In {len(chain.steps)} steps that" if len(chain.steps) > 1 else "That"
        names, how = [rule.name for rule in ending.rules], ending.deduction.text
        if clash:
            reason = f"because of {listed(names)}" if 0 < len(names) <= _MOST_RULES_NAMED else "by the last step"
            what = f"leads to a contradiction: {clash.opposite}, and yet, {reason}, {clash}."
        elif not names or any(name.lower() in how.lower() for name in names):
            what = f"leads to a contradiction. {how}"
        else:
            what = f"breaks {names[0]}. {how}"
        return f"Suppose that {fact}. {when} {what} So {fact.opposite}."

    return _move([chain], fact.opposite, [], text)


def _agreed(chains: Sequence[Chain], conclusion: Fact) -> Move:
    var = chains[0].fact.var
    choice = var.within(union(chain.fact.values for chain in chains))

    @later
    def text() -> str:
        if var.phrase:
            sides = listed((chain.fact for chain in chains), "or")
        else:
            sides = f"{var} is {listed(map(var.label, bits(choice.values)), 'or')}"
        ways = "either way" if len(chains) == 2 else "in every case"
        return f"{capital(sides)}. Suppose each in turn: {ways} it follows that {conclusion}."

    return _move(chains, conclusion, [choice], text)


def _widened(chain: Chain) -> Chain:
    """A chain that used only part of its supposition, such as that some clues are valid, refutes all of that part."""
    suppose, (var, value) = chain.supposition, chain.fact
    if suppose.upkeep or not var.answer or var.cells:
        return chain
    cited = (fact.values for step in chain.steps for fact in step.facts if fact.var is var and fact.values & value)
    used, left = reduce(and_, cited, var.full), suppose.before[var]
    if left & used in (left, value):
        return chain
    # Values that were ruled out already stay out of the conclusion, and are cited where the chain needs them gone.
    wide = supposition(var.within(used | ~left)).made(suppose.before)
    return chain._replace(supposition=wide, facts=[*chain.facts, var.within(used | left)])


def _move(chains: Sequence[Chain], conclusion: Fact, facts: list[Fact], text: Text) -> Move:
    cases = tuple(chain.case() for chain in chains)
    steps = [step for case in cases for step in case.steps]
    deduction = Deduction(
        [conclusion],
        rules=list(dict.fromkeys(rule for step in steps for rule in step.rules)),
        facts=[*facts, *(fact for chain in chains for fact in chain.facts)],
        text=text,
        look=chains[0].fact.var.cells,
    )
    size = Argument(chains).size
    if any(step.cases for step in steps):
        return Move("nested-what-if", "Nested what-if", price(size, NESTED), deduction, "what-if", cases)
    return Move("what-if", "What-if", price(size, WHAT_IF), deduction, "what-if", cases)
