"""The chains of a what-if as one step: its sentence, its citations and its difficulty."""

from collections.abc import Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from deducer.basics.bits import is_single, union
from deducer.basics.words import capital, listed
from deducer.engine.prices import NESTED, WHAT_IF, price
from deducer.engine.what_if.story import refutation, way_to
from deducer.engine.what_if.trial import Chain, supposition
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import in_every_case
from deducer.reasoning.choices import Choice
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.fact_words import brief, told
from deducer.reasoning.steps import Case, Move

_WORDS_FOR_ONE = 38
_WORDS_FOR_EACH = 26
"""What the story of a case aims at, alone and among several."""


class Argument(NamedTuple):
    """Chains that each end on a broken rule, or else a chain to one goal for each side of a `choice`."""

    chains: Sequence[Chain]
    choice: Choice | None = None

    @property
    def size(self) -> int:
        return sum(chain.size for chain in self.chains)

    @property
    def conclusions(self) -> list[Fact]:
        first = self.chains[0]
        if first.goal:
            return [first.goal]
        refuted: dict[Var, Values] = {}
        for var, values in (chain.fact for chain in self.chains):
            refuted[var] = refuted.get(var, 0) | values
        conclusions = []
        for var, gone in refuted.items():
            left = first.start[var] & ~gone
            # A split that leaves one candidate places it.
            places = len(self.chains) > 1 and is_single(left)
            conclusions.append(var.within(left) if places else var.without(gone))
        return conclusions

    def move(self) -> Move:
        chains = self.chains if self.choice or len(self.chains) > 1 else [_widened(self.chains[0])]
        conclusions, choice = Argument(chains).conclusions, self.choice
        cases = tuple(chain.case() for chain in chains)
        steps = [step for case in cases for step in case.steps]
        facts = [fact for chain in chains for fact in chain.facts]
        rules = [rule for step in steps for rule in step.deduction.rules]
        if choice:
            facts += choice.gone
            if choice.rule:
                rules.insert(0, choice.rule)
        elif len(chains) > 1:
            facts += [chains[0].start.fact(var) for var, values in conclusions if is_single(values)]
        deduction = Deduction(
            conclusions,
            rules=rules,
            facts=facts,
            text=later(_agreed, choice, cases, conclusions[0]) if choice else later(_refuted, cases, conclusions),
            look=union(chain.fact.var.cells for chain in chains),
        )
        if any(step.cases for step in steps):
            return Move("nested-what-if", "Nested what-if", price(self.size, NESTED), deduction, "what-if", cases)
        return Move("what-if", "What-if", price(self.size, WHAT_IF), deduction, "what-if", cases)


def _refuted(cases: Sequence[Case], conclusions: Sequence[Fact]) -> str:
    stories = [refutation(case, _WORDS_FOR_ONE if len(cases) == 1 else _WORDS_FOR_EACH) for case in cases]
    outcome = told(conclusions, near=cases[0].near) if cases[0].fact.var.wording else listed(conclusions)
    return f"{' '.join(stories)} So {outcome}."


def _agreed(choice: Choice, cases: Sequence[Case], goal: Fact) -> str:
    stories = " ".join(way_to(goal, case, _WORDS_FOR_EACH) for case in cases)
    if choice.rule:
        opening = f"{choice.rule} leaves {len(cases)} cases. "
    else:
        var = cases[0].fact.var
        either = var.within(union(case.fact.values for case in cases))
        opening = f"{either if var.letter is None else brief(either)}. " if either.values != var.full else ""
    outcome = told([goal], near=cases[0].near) if goal.var.wording else goal
    return capital(f"{opening}{stories} {in_every_case(len(cases))} {outcome}.")


def _widened(chain: Chain) -> Chain:
    """A chain that used only part of its supposition, such as that some clues are valid, refutes all of that part."""
    suppose = chain.supposition
    var, value = chain.fact
    if suppose.upkeep or not var.answer or var.cells or not is_single(value):
        return chain
    cited = (fact.values for step in chain.steps for fact in step.facts if fact.var is var and fact.values & value)
    used = reduce(and_, cited, var.full)
    left = suppose.before[var]
    if left & used in (left, value):
        return chain
    # Values that were ruled out already stay out of the conclusion, and are cited where the chain needs them gone.
    wide = supposition(var.within(used | ~left)).made(suppose.before)
    return chain._replace(supposition=wide, facts=[*chain.facts, var.within(used | left)])
