"""The chains of a what-if as one step: its sentence, its citations and its difficulty."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from deducer.basics.bits import is_single, union
from deducer.basics.words import capital, listed
from deducer.engine.prices import NESTED, WHAT_IF, price
from deducer.engine.what_if.trial import Chain, supposition
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.choices import Choice
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.steps import Move, Step

_MOST_NAMED = 3
"""The facts that a sentence passes through."""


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
            text=later(_agreed, choice, chains) if choice else later(_refuted, chains, conclusions),
            look=union(chain.fact.var.cells for chain in chains),
        )
        if any(step.cases for step in steps):
            return Move("nested-what-if", "Nested what-if", price(self.size, NESTED), deduction, "what-if", cases)
        return Move("what-if", "What-if", price(self.size, WHAT_IF), deduction, "what-if", cases)


def _refuted(chains: Sequence[Chain], conclusions: Sequence[Fact]) -> str:
    """It says where each case leads. The reasons are in the chains, and are not said twice."""
    cases = "; ".join(f"if {chain.fact}, {_course(chain, alone=len(chains) == 1)}" for chain in chains)
    return f"{capital(cases)}. So {listed(conclusions)}."


def _course(chain: Chain, *, alone: bool) -> str:
    *steps, last = chain.steps
    emptied = [fact.var for fact in last.facts if not fact.values]
    if emptied:
        end = f"leaves nothing for {emptied[0]}"
    else:
        end = f"breaks {last.deduction.rules[0]}" if last.rules else "gives a contradiction"
    return _route(chain, steps, end, in_full=alone)


def _route(chain: Chain, steps: Sequence[Step], end: str, *, in_full: bool) -> str:
    """The facts that some steps pass through, or the first and last of them, and then how the chain ends."""
    passed = [list(_used(step, chain.steps[number + 1 :])) for number, step in enumerate(steps)]
    if not passed:
        return f"that {end}"
    if sum(map(len, passed)) <= (_MOST_NAMED if in_full else 1):
        return f"then {listed(fact for facts in passed for fact in facts)}, which {end}"
    if in_full and len(passed) > 1:
        early, late = passed[0], passed[-1]
        return f"then {early[0]}, and later {late[0]}. In {len(chain.steps)} steps that {end}"
    return f"a chain of {len(chain.steps)} steps {end}"


def _used(step: Step, later_steps: Sequence[Step]) -> Iterator[Fact]:
    """Those of a step's changes that the later ones cite, each by what it leaves or by what it takes, if fewer."""
    cited = {fact.var for later_step in later_steps for fact in later_step.facts}
    for var, values in [fact for fact in step.changes if fact.var in cited] or step.changes:
        left, gone = step.before[var] & values, step.before[var] & ~values
        yield var.without(gone) if 0 < gone.bit_count() < left.bit_count() else var.within(left)


def _agreed(choice: Choice, chains: Sequence[Chain]) -> str:
    goal = chains[0].goal
    cases: list[str] = []
    for chain in chains:
        end = "shows the same" if cases else f"shows that {goal}"
        cases.append(f"if {chain.fact}, {_route(chain, chain.steps[:-1], end, in_full=False)}")
    others = f"{choice.rule} allows nothing else" if choice.rule else "there is no other case"
    return f"{capital('; '.join(cases))}. As {others}, {goal}."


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
