"""The last resort: the exact solver proves one fact, and the step says so."""

from heapq import nsmallest

from deducer import budgets
from deducer.basics.words import some
from deducer.engine.prices import SEARCH
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.survey import doubt
from deducer.engine.what_if.trial import Trial
from deducer.exact.prover import Prover
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.steps import Move


def search(toolbox: Toolbox, state: State, solution: State, prover: Prover | None) -> Move:
    """Reveal the fact from which techniques get furthest, so that search is needed as seldom as can be.

    With a `prover` the step cites only what is needed, and without one all that is known.
    """
    facts = [solution.fact(var) for var in state.model.variables if var.answer and not state.is_placed(var)]
    spacing = 1 + len(facts) // budgets.SEARCH_FACTS_COMPARED
    trials = [Trial(toolbox, state, fact) for fact in facts[::spacing]]
    for trial in trials:
        trial.run(1)
    finalists = nsmallest(budgets.SEARCH_FACTS_FOLLOWED, trials, key=lambda trial: doubt(trial.state))
    for trial in finalists:
        trial.run()
    fact = min(finalists, key=lambda trial: doubt(trial.state)).fact
    rules, used = state.model.rules, state.facts()
    if prover:
        rules, used = prover.core(rules, [*used, fact.opposite])
    deduction = Deduction(
        [fact],
        rules=rules,
        facts=[premise for premise in used if premise != fact.opposite],
        text=f"No technique applies here, and no what-if was found. A search by the exact solver shows that {fact}.",
        look=0,
    )
    return Move("search", "Search", SEARCH, deduction, "search")


def why_unsolvable(prover: Prover, state: State) -> Move:
    """Why a position has no solution, when no technique shows it."""
    rules, facts = prover.core(state.model.rules, state.facts())
    which = some([rule for rule in rules if not rule.is_lemma] or rules, 8) if rules else "the facts so far"
    text = f"A search by the exact solver shows that these cannot all hold from here: {which}."
    return Move("search", "Search", SEARCH, broken(*rules, facts=facts, text=text, look=0), "search")
