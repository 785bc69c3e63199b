"""Digits that count the cells of their own region."""

from collections.abc import Iterator

from deducer.basics.bits import highest, lowest, span
from deducer.basics.words import capital, count
from deducer.model.state import State
from deducer.reasoning.cases import told
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.technique import technique
from deducer.rules.regions.division import APART, TOGETHER

from ..region_clues import RegionTally


@technique(on=RegionTally, difficulty=1.8)
def region_tally(rule: RegionTally, state: State) -> Iterator[Deduction]:
    """A digit that counts cells of its region is at least those known to be in it, and at most those that may be."""
    var, less = rule.digit, f", less {rule.offset}" * bool(rule.offset)
    least, most = rule.least(state), rule.most(state)
    for values, facts, bound in (
        (~span(0, least - rule.offset - 1) if least > rule.offset else -1, rule.joins(state), f"at least {least}"),
        (span(0, most - rule.offset) if most >= rule.offset else 0, rule.walls(state), f"at most {most}"),
    ):
        text = capital(f"{rule} counts {bound}{less}, with its own cell.")
        if not state[var] & values:
            yield broken(rule, facts=[*facts, state.fact(var)], text=f"{text} But {state.fact(var)}.")
        elif state[var] & ~values:
            yield Deduction([var.within(values)], rules=[rule], facts=facts, text=f"{text} So {var.within(values)}.")


@technique(on=RegionTally, difficulty=2.0)
def tally_needs(rule: RegionTally, state: State) -> Iterator[Deduction]:
    """If the other directions cannot make up a digit that counts its region, the region goes on in this one."""
    var = rule.digit
    needed = lowest(state[var]) + rule.offset
    spare = rule.most(state) - needed
    joins = (edge for arm in rule.arms for edge in arm[: max(rule.room(arm, state) - spare, 0)]) if spare >= 0 else ()
    if news := [edge.is_(TOGETHER) for edge in joins if not state.is_placed(edge)]:
        slack = f"only {count(spare, 'cell')} more" if spare else "no more"
        yield Deduction(
            news,
            rules=[rule],
            facts=[*rule.walls(state), var.without(span(0, lowest(state[var]) - 1))],
            text=capital(f"{rule} must count at least {needed}, and has room for {slack}. So {told(news)}."),
        )


@technique(on=RegionTally, difficulty=2.0)
def tally_full(rule: RegionTally, state: State) -> Iterator[Deduction]:
    """A region does not take in a cell with which a digit would count too many."""
    var, news, beyond = rule.digit, [], []
    allowed = highest(state[var]) + rule.offset
    for arm in rule.arms:
        if (seen := rule.run(arm, state)) < rule.room(arm, state):
            further = arm[seen + 1 :][: rule.run(arm[seen + 1 :], state)]
            if rule.least(state) + 1 + len(further) > allowed:
                news.append(arm[seen].is_(APART))
                beyond += [edge.is_(TOGETHER) for edge in further]
    if news:
        counts = f"{rule} counts {rule.least(state)} already, and may count at most {allowed}."
        yield Deduction(
            news,
            rules=[rule],
            facts=[*rule.joins(state), *beyond, var.within(span(0, highest(state[var])))],
            text=capital(f"{counts} So {told(news)}, or it would count too many."),
        )
