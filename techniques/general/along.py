"""Rules that are read along a line, such as skyscrapers or the runs of a nonogram."""

from collections.abc import Iterator

from deducer.basics.words import capital
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.fact_words import told
from deducer.reasoning.minimise import loosened
from deducer.reasoning.technique import technique
from deducer.rules.general.along import Along

_MOST_FACTS = 4
"""A reader can try a line against so many other cells. More is search."""


def _can_hold_with(rule: Along, place: int, values: Values, known: tuple[Values, ...]) -> bool:
    return rule.can_hold((*known[:place], values, *known[place + 1 :]))


def _where(rule: Along, facts: list[Fact]) -> str:
    """How far a reader must go along the line to see it fail."""
    known = {var: var.full for var in rule.unknowns}
    for var, values in facts:
        known[var] &= values
    candidates = tuple(known[var] for var in rule.unknowns)
    if failure := rule.failure(candidates):
        return f": {failure}"
    last = rule.breaks_at(candidates)
    if last is None or last is rule.unknowns[-1]:
        return ", however its other cells are filled"
    return f": read from {rule.unknowns[0]}, it cannot get past {last}"


@technique(on=Along, difficulty=2.0)
def no_way_along(rule: Along, state: State) -> Iterator[Deduction]:
    """A cell of a line does not have a value with which the line could not keep its rule, going by that cell alone
    or by a few others.
    """
    candidates = rule.candidates(state)
    if not rule.can_hold(candidates):
        facts = loosened(state, rule.unknowns, rule.can_hold)
        given = f"Since {told(facts)}, " if facts else ""
        yield broken(rule, facts=facts, text=capital(f"{given}{rule.explained} fails{_where(rule, facts)}."))
        return
    for place, (var, kept) in enumerate(zip(rule.unknowns, rule.support(candidates), strict=True)):
        if gone := state[var] & ~kept:
            facts = loosened(state, rule.unknowns, _can_hold_with, rule, place, gone)
            if len(facts) <= _MOST_FACTS:
                given = f"Since {told(facts)}, " if facts else ""
                refuted = f"{rule.explained} fails if {var.within(gone)}{_where(rule, [*facts, var.within(gone)])}"
                yield Deduction(
                    [var.without(gone)],
                    rules=[rule],
                    facts=facts,
                    text=capital(f"{given}{refuted}. So {var.without(gone)}."),
                    difficulty=2.0 + 0.4 * len(facts),
                )
