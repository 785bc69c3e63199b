"""How many different values some cells hold."""

from collections.abc import Iterator

from deducer.basics.bits import is_single
from deducer.basics.words import capital, listed
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.general.different import Different


@technique(on=Different, difficulty=1.8)
def new_or_repeated(rule: Different, state: State) -> Iterator[Deduction]:
    """Cells that have as many different values as they may can only repeat them. If they have just enough cells left
    to bring the values that they lack, none of those repeats one.
    """
    if fault := rule.fault(state, 0):
        yield broken(rule, facts=fault.facts, text=f"That would {fault.would}.")
        return
    held, bringers = rule.held(state), rule.bringers(state)
    if not held or not bringers:
        return
    labels = dict.fromkeys(var.label(state.value(var)) for var in rule.unknowns if is_single(state[var]))
    has = capital(f"{rule} has {listed(labels)}")
    if held.bit_count() == rule.most:
        facts = [var.within(held) for var in bringers]
        text = f"{has}, and may have only {rule.amount(rule.most)}. So {told(facts, state)}."
        yield Deduction(facts, rules=[rule], facts=rule.settled(state), text=text)
    elif held.bit_count() + len(bringers) == rule.least:
        facts = [var.without(held) for var in bringers if state[var] & held]
        needs = f"needs {rule.amount(rule.least)}, and only {listed(bringers)} can bring more"
        if facts:
            yield Deduction(
                facts, rules=[rule], facts=rule.known(state), text=f"{has}, {needs}. So {told(facts, state)}."
            )
