"""Reasoning while one clue lies. These techniques work for clues of any kind."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from deducer.basics.bits import is_single, union
from deducer.basics.words import agree, capital, listed, some
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import HasCases
from deducer.reasoning.deduction import Deduction, Text, broken, later
from deducer.reasoning.lookahead import Lookahead
from deducer.reasoning.technique import technique
from deducer.rules.liars import Liar, Misses, OneLie

from ._suspects import Claim, Suspects, SuspectsInSight, doubts, doubts_in_sight

_MOST_SUSPECTS = 6


def _quoting(
    view: Suspects, state: State, claims: Sequence[Claim], conclusions: Sequence[Fact], text: Text, harder: float
) -> Deduction:
    """A deduction made of claims. It cites that their clues are valid, but for the suspects."""
    rules = list(dict.fromkeys(rule for claim in claims for rule in claim.deduction.rules))
    hardest = max(claim.deduction.difficulty or claim.technique.difficulty for claim in claims)
    return Deduction(
        conclusions,
        rules=[*rules, view.rule],
        facts=later(lambda: [fact for claim in claims for fact in view.terms(claim, state)]),
        text=text,
        difficulty=round(hardest + harder, 1),
        look=union(rule.where for rule in rules),
        uses=[claim.technique.name for claim in claims],
    )


def _failure(view: Suspects, claim: Claim) -> str:
    if not claim.clash:
        return claim.deduction.text
    return f"Take {view.liar.named(claim.doubts)} on trust. {claim.deduction.text} But {claim.clash.opposite}."


def _the_rest_are_valid(liar: Liar) -> str:
    return "all the others there are valid" if liar.within else "all the others are valid"


@technique(on=OneLie, difficulty=1.1)
def last_suspect(rule: OneLie, state: State) -> Iterator[Deduction]:
    """If every other clue is known to be valid, this one is false."""
    liar = rule.liar
    if not liar.clues:
        where = "it" if liar.within else "the puzzle"
        yield broken(rule, text=f"Exactly one clue{liar.within} must be false, and {where} has no clue.")
    elif is_single(state[liar.var]):
        clue = liar.clues[state.value(liar.var)]
        others = [other for other in liar.clues if other is not clue]
        if not others:
            why = f"there is no other clue{liar.within}"
        elif len(others) <= _MOST_SUSPECTS:
            why = f"{listed(others)} {agree(len(others), 'is', 'are')} valid"
        else:
            why = f"no other clue{liar.within} can be the false one"
        yield Deduction(
            [state.fact(liar.var)],
            rules=[rule],
            facts=[liar.model.conditions[other] for other in others],
            text=capital(f"{why}, so {clue} is false."),
            look=clue.where,
        )


@technique(on=doubts, difficulty=2.6, title="False-clue elimination")
def false_clue_elimination(view: Suspects, state: State) -> Iterator[Deduction]:
    """A clue that cannot hold is the false one, and so all the others are valid."""
    for claim in view.claims(state):
        if claim.fails and is_single(claim.doubts):
            verdict = f"So {view.liar.named(claim.doubts)} is {view.var}, and {_the_rest_are_valid(view.liar)}."
            text = f"{_failure(view, claim)} {verdict}"
            yield _quoting(view, state, [claim], [view.liar.var.within(claim.doubts)], text, 0.4)


@technique(on=doubts_in_sight, difficulty=4.4)
def impossible_clue(view: SuspectsInSight, state: State) -> Iterator[Deduction]:
    """A clue is the false one if each of the few ways to meet it would break another rule at sight."""
    lookahead, liar = state.model.view(Lookahead), view.liar
    if is_single(state[liar.var]):
        return
    for value in state.candidates(liar.var):
        clue = liar.clues[value]
        if not isinstance(clue, HasCases):
            continue
        for cases in clue.cases(state):
            faults = [fault for way in cases.ways if (fault := lookahead.fault(state, way.facts))]
            if len(faults) != len(cases.ways):
                continue
            for proof in cases.deduce(state, dict(enumerate(faults))):
                trusted = (state.model.conditions.get(rule) for rule in proof.rules if rule is not clue)
                yield Deduction(
                    [liar.var.is_(value)],
                    rules=[*proof.rules, view.rule],
                    facts=[*proof.facts, *filter(None, trusted)],
                    text=f"{proof.text} So {clue} is {liar.var}.",
                    uses=["way-clash"],
                )


class Narrowing(NamedTuple):
    """The candidates that a claim leaves to one variable."""

    left: Values
    claim: Claim


def _by_variable(view: Suspects, state: State) -> dict[Var, list[Narrowing]]:
    """Of claims that leave the same candidates and trust the same suspects, only the first is kept."""
    found: dict[Var, list[Narrowing]] = defaultdict(list)
    seen = set()
    for claim in view.claims(state):
        if claim.fails:
            continue
        for var, values in claim.news:
            left = values & state[var]
            if (var, left, claim.doubts) not in seen:
                seen.add((var, left, claim.doubts))
                found[var].append(Narrowing(left, claim))
    return found


def _about(claim: Claim, var: Var) -> Fact:
    return next(fact for fact in claim.news if fact.var is var)


@technique(on=doubts, difficulty=3.2)
def suspects(view: Suspects, state: State) -> Iterator[Deduction]:
    """If a few clues cannot all hold, the false one is among them, and every other clue is valid."""
    liar = view.liar

    def verdict(few: Values) -> str:
        return f"{liar.var} is {liar.named(few, 'or')}, and {_the_rest_are_valid(liar)}."

    def is_news(few: Values) -> bool:
        return few != state[liar.var] and few.bit_count() <= _MOST_SUSPECTS

    for claim in view.claims(state):
        few = claim.doubts
        if claim.fails and is_news(few) and not is_single(few):
            text = f"{_failure(view, claim)} So {verdict(few)}"
            yield _quoting(view, state, [claim], [liar.var.within(few)], text, 0.6)
    for var, narrowings in state.memo(_by_variable, view).items():
        for (one_leaves, one), (other_leaves, other) in combinations(narrowings, 2):
            few = one.doubts | other.doubts
            if one_leaves & other_leaves or not is_news(few):
                continue
            text = (
                f"Take the clues on trust. {one.deduction.text} {other.deduction.text} "
                f"These disagree about {var}, so {verdict(few)}"
            )
            both = _quoting(view, state, [one, other], [liar.var.within(few)], text, 1.0)
            # They may disagree only because the values that would suit both are gone.
            if gone := _about(one, var).values & _about(other, var).values:
                both = both.amended(both.conclusions, [var.without(gone)], both.text)
            yield both


@technique(on=doubts, difficulty=3.6)
def two_lies(view: Suspects, state: State) -> Iterator[Deduction]:
    """A move that would make two clues false is wrong, whichever clue is the false one."""
    seen = set()
    for var, narrowings in state.memo(_by_variable, view).items():
        for (one_leaves, one), (other_leaves, other) in combinations(narrowings, 2):
            if one.doubts & other.doubts or one_leaves | other_leaves == state[var]:
                continue
            if (id(one), id(other)) in seen:
                continue
            seen.add((id(one), id(other)))
            agreed = one.shared_with(other, state)
            text = (
                f"Trust {view.liar.named(one.doubts)}. {one.deduction.text} "
                f"Or trust {view.liar.named(other.doubts)}. {other.deduction.text} "
                f"Only one clue{view.liar.within} is false, so at least one of these is right, "
                f"and {_summary(agreed)}."
            )
            yield _quoting(view, state, [one, other], agreed, text, 1.0)


def _summary(facts: Sequence[Fact]) -> str:
    """Cells of which the same is said are named together."""
    alike: dict[str, list[str]] = {}
    on_the_board = [fact for fact in facts if fact.var.supposed]
    for fact in on_the_board or facts:
        subject, verb, rest = str(fact).partition(" is ")
        alike.setdefault(verb + rest, []).append(subject)
    return some(listed(subjects) + agree(len(subjects), said, _plural(said)) for said, subjects in alike.items())


def _plural(said: str) -> str:
    return said.replace(" is ", " are each " if " a " in said else " are ", 1)


@technique(on=Misses, difficulty=2.5)
def liar_must_miss(rule: Misses, state: State) -> Iterator[Deduction]:
    """Where the false clue must be wrong, a move that would make it come true is wrong too.

    Likewise a clue that has come true is not the false one.
    """
    clue = rule.claim
    if not state.allows(rule.lie):
        return
    if (facts := clue.assured_by(state)) is not None:
        if state.knows(rule.lie):
            yield broken(rule, facts=[rule.lie, *facts], text=capital(f"{clue} must be false, but it has come true."))
        else:
            text = capital(f"{clue} has come true, so it is not the false clue.")
            yield Deduction([rule.lie.opposite], rules=[rule], facts=facts, text=text)
    elif state.knows(rule.lie):
        for var in clue.variables:
            if is_single(state[var]):
                continue
            for value in state.candidates(var):
                move = var.is_(value)
                if (facts := clue.assured_by(state.knowing([move]))) is not None:
                    yield Deduction(
                        [move.opposite],
                        rules=[rule],
                        facts=[rule.lie, *(fact for fact in facts if fact.var is not var)],
                        text=capital(f"{clue} is the false clue, and it comes true if {move}. So {move.opposite}."),
                    )
