"""Rules that hold only under a condition, as the alternatives of an either-or do."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice

from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.cases import MOST_CASES, MOST_SIFTED, trusted_cases
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique

from ._suspects import Claim, Doubt, conditions
from ._switches import Switch, Switchboard, in_doubt, switchboards, switches

_ONCE_REMOVED = 5.6


def _supposed(doubt: Doubt, claim: Claim, state: State) -> Fact:
    return doubt.var.within(state[doubt.var] & ~claim.doubts)


@technique(on=conditions, difficulty=2.6)
def failed_condition(doubt: Doubt, state: State) -> Iterator[Deduction]:
    """If a rule that holds only under some condition would be broken, the condition is false."""
    for claim in doubt.claims(state):
        if claim.fails:
            supposed = _supposed(doubt, claim, state)
            but = f" But {claim.clash.opposite}." if claim.clash else ""
            # A cell may have more candidates by the time that the step is told.
            left = supposed.opposite if doubt.var.is_digit else doubt.var.within(claim.doubts)
            yield Deduction(
                [supposed.opposite],
                rules=claim.deduction.rules,
                facts=doubt.terms(claim, state),
                text=f"Suppose that {supposed}. {claim.deduction.text}{but} So {left}.",
                difficulty=max(claim.deduction.difficulty, claim.technique.difficulty) + 0.4,
                uses=[claim.technique.name],
            )


@technique(on=conditions, difficulty=3.6)
def either_way(doubt: Doubt, state: State) -> Iterator[Deduction]:
    """One of two conditions holds. What follows at once from each of them is true."""
    for one, other in combinations(doubt.claims(state), 2):
        if not one.doubts & other.doubts and (agreed := one.shared_with(other, state)):
            cases = " ".join(f"If {_supposed(doubt, claim, state)}: {claim.deduction.text}" for claim in (one, other))
            yield Deduction(
                agreed,
                rules=[*one.deduction.rules, *other.deduction.rules],
                facts=[state.fact(doubt.var), *doubt.terms(one, state), *doubt.terms(other, state)],
                text=f"{cases} Either way, {told(agreed)}.",
                uses=[one.technique.name, other.technique.name],
            )


@technique(on=switches, difficulty=2.8)
def ways_of_a_condition(switch: Switch, state: State) -> Iterator[Deduction]:
    """Each value of a cell may bring a rule into force, as a number that tells the truth if it is unshaded. Where that
    makes at most six ways in all, whatever they agree on is true.
    """
    if cases := switch.cases(state, MOST_CASES):
        for deduction in cases.deduce(state, difficulty=2.4 + 0.24 * len(cases.ways)):
            yield in_doubt(deduction, state, "few-fillings")


@technique(on=switchboards, difficulty=4.2)
def condition_clash(board: Switchboard, state: State) -> Iterator[Deduction]:
    """Go through the values of a cell, each with the ways to keep the rule that it brings into force. Drop each that
    breaks a rule at sight, and keep what the rest agree on. Likewise for the ways of any other rule, which may bring
    one into force that they break.

    It is harder to see that a way forces one more thing, and that this breaks a rule.
    """
    own = (switch.cases(state, MOST_SIFTED) for switch in board.switches.values())
    tables = [*filter(None, own), *trusted_cases(state, MOST_SIFTED)]
    at_sight = [found for cases in tables for found in cases.clashing(state, partial(board.fault, state))]
    once_removed = partial(board.fault_once_removed, state)
    few = (cases for cases in sorted(tables, key=lambda cases: len(cases.ways)) if len(cases.ways) <= MOST_CASES)
    farther = (found for cases in few for found in cases.clashing(state, once_removed, _ONCE_REMOVED))
    for deduction in at_sight or islice(farther, 1):  # a person who finds one acts on it
        yield in_doubt(deduction, state, "way-clash")
