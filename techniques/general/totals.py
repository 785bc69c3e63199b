"""Sums whose terms are more than plain digits."""

from collections.abc import Iterator, Sequence

from deducer.basics.words import agree, capital
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.general.terms import Run, spelled
from deducer.rules.general.totals import NamedWorth, Total

Amounts = set[int]


@technique(on=Total, difficulty=1.8)
def room_in_the_total(rule: Total, state: State) -> Iterator[Deduction]:
    """A term of a sum is not so large, or so small, that the others could not make up the total.

    Where only one other is open, the term must have a partner there.
    """
    amounts = rule.amounts(state)
    if not all(amounts):
        return
    if fault := rule.fault(state, 0):
        yield broken(rule, facts=fault.facts, text=capital(f"{_claim(rule, amounts)}, {_out_of_reach(rule, amounts)}."))
        return
    for place, (term, sign) in enumerate(rule.terms):
        others = amounts[:place] + amounts[place + 1 :]
        rest = _together(others)
        fitting = [own for own in amounts[place] if any(rule.least <= own + other <= rule.most for other in rest)]
        if len(fitting) == len(amounts[place]):
            continue
        kept = {sign * amount for amount in fitting}
        facts = [fact for fact in term.narrowed(kept, state) if not state.knows(fact)]
        if not facts:
            continue
        if not kept:
            ending = f"nothing suits {term}"
        elif isinstance(term, Run):
            ending = f"{term} has length {spelled(kept)}: {told(facts, state, near=rule.where)}"
        elif term.is_plain:
            ending = told(facts)
        else:
            ending = f"{term} must count {spelled(kept)}: {told(facts)}"
        open_others = sum(len(other) > 1 for other in others)
        yield Deduction(
            facts if kept else [],
            rules=[rule],
            facts=rule.known(state),
            text=capital(f"{_reason(rule, amounts, place)}. So {ending}."),
            difficulty=1.8 + 0.4 * min(open_others, 2),
        )


def _out_of_reach(rule: Total, amounts: Sequence[Amounts]) -> str:
    if any(sign < 0 for _, sign in rule.terms):
        return "which is out of its reach"
    least, most = sum(map(min, amounts)), sum(map(max, amounts))
    return f"but {least} is certain already" if least > rule.most else f"but there is room for only {most}"


def _together(amounts: Sequence[Amounts]) -> Amounts:
    """What some terms may add up to. Gaps are seen only while just one of them is open."""
    unsettled = [each for each in amounts if len(each) > 1]
    if len(unsettled) != 1:
        return _between_extremes(amounts)
    settled = sum(min(each) for each in amounts if len(each) == 1)
    return {settled + amount for amount in unsettled[0]}


def _between_extremes(amounts: Sequence[Amounts]) -> Amounts:
    return set(range(sum(map(min, amounts)), sum(map(max, amounts)) + 1))


def _claim(rule: Total, amounts: Sequence[Amounts]) -> str:
    if isinstance(rule, NamedWorth):
        return f"{rule} is {spelled(_negated(amounts[-1]))}"
    return rule.claim


def _reason(rule: Total, amounts: Sequence[Amounts], place: int) -> str:
    """The rule, and what its terms can be but for the one at a place."""
    claim = _claim(rule, amounts)
    is_last = place == len(amounts) - 1
    if isinstance(rule, NamedWorth):
        return f"{rule.terms[0].term} can count only {spelled(amounts[0])}" if is_last else claim
    has_unknown_total = rule.terms[-1].sign < 0
    added = amounts[:-1] if has_unknown_total else amounts
    others = [*added[:place], *added[place + 1 :]]
    if has_unknown_total:
        if is_last:
            return f"{claim}, and can count only {spelled(_together(others))}"
        claim += f", which makes {spelled(_negated(amounts[-1]))}"
    if not others:
        return claim
    if rule.is_of_runs:
        return f"{claim}, and the {agree(len(others), 'other makes', 'others make')} {spelled(_together(others))}"
    return f"{claim}, and the rest of it counts {spelled(_together(others))}"


def _negated(amounts: Amounts) -> Amounts:
    return {-amount for amount in amounts}
