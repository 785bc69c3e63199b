"""What follows from a setter's own rule over a few cells, whatever it says."""

from collections.abc import Iterator

from deducer.basics.bits import bits, is_single, mask_of
from deducer.basics.words import capital, listed
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.general.predicate import Predicate


def _open(rule: Predicate, state: State) -> list[Var]:
    return [var for var in rule.variables if not is_single(state[var])]


def _known(rule: Predicate, state: State) -> list[Fact]:
    return [state.fact(var) for var in rule.variables if state[var] != var.full]


def _since(rule: Predicate, state: State, text: str) -> str:
    """The sentence, after what is settled in the rule's cells."""
    settled = [state.fact(var) for var in rule.variables if is_single(state[var])]
    return f"Since {told(settled)}, {text}" if settled else capital(text)


def _narrowed(rule: Predicate, state: State) -> list[Fact]:
    """What all the fillings that are left agree on, each said in the shorter way."""
    fillings = rule.fillings(state)
    if not fillings:
        return []
    facts = []
    for var, column in zip(rule.variables, zip(*fillings, strict=True), strict=True):
        kept = mask_of(column)
        if gone := state[var] ^ kept:
            facts.append(var.within(kept) if kept.bit_count() <= gone.bit_count() else var.without(gone))
    return facts


def _is_yes_or_no(var: Var) -> bool:
    return var.full == mask_of((0, 1))


def _values(var: Var, values: Values) -> str:
    word = var.layer.noun if var.layer and _is_yes_or_no(var) else var.label
    return listed(map(word, bits(values)), "or")


@technique(on=Predicate, difficulty=1.0)
def last_open_cell(rule: Predicate, state: State) -> Iterator[Deduction]:
    """When one cell of a rule is left open, it loses each value that would break the rule.

    When two are, each loses the values that go with no candidate of the other.
    """
    unsettled = _open(rule, state)
    if len(unsettled) == 2:
        yield from _with_no_partner(rule, unsettled, state)
    if len(unsettled) > 1:
        return
    if not rule.fillings(state):
        left = "".join(
            f" whether {state.fact(var)}" if state[var] != var.full else f" whatever {var} is" for var in unsettled
        )
        yield broken(rule, facts=_known(rule, state), text=_since(rule, state, f"{rule.explained} is broken{left}."))
    elif facts := _narrowed(rule, state):
        yield Deduction(
            facts,
            rules=[rule],
            facts=_known(rule, state),
            text=_since(rule, state, f"{rule.explained} means that {facts[0]}."),
            difficulty=1.0 if _is_yes_or_no(unsettled[0]) else 2.0,
        )


def _with_no_partner(rule: Predicate, unsettled: list[Var], state: State) -> Iterator[Deduction]:
    first, second = unsettled
    if not rule.fillings(state):
        text = f"no candidate of {first} goes with one of {second} to keep {rule.explained}."
        yield Deduction([], rules=[rule], facts=_known(rule, state), text=_since(rule, state, text), difficulty=2.6)
    for fact in _narrowed(rule, state):
        var = fact.var
        other = second if var is first else first
        gone = state[var] & ~fact.values
        yield Deduction(
            [var.without(gone)],
            rules=[rule],
            facts=[known for known in _known(rule, state) if known.var is not var],
            text=_since(
                rule,
                state,
                f"{rule.explained} breaks if {var} is {_values(var, gone)}, whether {other} is "
                f"{_values(other, state[other])}. So {var.without(gone)}.",
            ),
            difficulty=2.6,
        )
