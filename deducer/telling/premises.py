"""Which step of a solve rests on which, and what part each plays.

Sets of steps are bitmasks, with the first step as bit 0. Every solve's JSON needs them, so this does without networkx.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from deducer.basics.bits import bits, is_single, union
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.steps import Step

HARDEST_SINGLE = 1.5
"""Up to here a step is read off the board, and takes a dozen words."""
NEEDS_THOUGHT = 1.6
"""Below this a step only reads off a single or a finished clue."""
ROUTINE = 2.5
"""Below this a step is seen at a glance."""
ADVANCED = 4.2
"""From here on a step is never routine, however hard the rest of the puzzle is."""


def placed_by(step: Step) -> list[Var]:
    variables = step.before.model.variables
    return [variables[number - 1] for number in bits(step.after.placed ^ step.before.placed)]


def is_note(step: Step) -> bool:
    """It is bookkeeping: easy enough, and it settles nothing that a solver would write in."""
    placed = step.after.placed ^ step.before.placed
    return step.move.difficulty < ADVANCED and not placed & step.before.model.view(_written_in)


def _written_in(model: Model) -> int:
    return union(var.bit for var in model.variables if var.answer or var.supposed)


def is_an_argument(step: Step) -> bool:
    """It is more than reading off a single or a finished clue. A lemma is told with the step that uses it."""
    if is_about_helpers(step) and not is_hard(step):
        return False
    return step.difficulty >= NEEDS_THOUGHT and bool(step.rules) and not step.lemma


def is_about_helpers(step: Step) -> bool:
    """It changes unknowns that the genre hides, so its words would mean little to a solver."""
    return not step.before.model.hidden.isdisjoint(var for var, _ in step.changes)


def names_a_helper(step: Step) -> bool:
    hidden = step.before.model.hidden
    return bool(hidden) and any(var in hidden for var, _ in (*step.facts, *step.changes))


def is_hard(step: Step) -> bool:
    return step.difficulty >= ADVANCED and not step.lemma


def is_by_houses(step: Step) -> bool:
    """It uses only rows, columns and boxes, whose patterns solvers know by name."""
    return bool(step.rules) and all(rule.goes_without_saying for rule in step.rules)


def twist_of(step: Step) -> Fact | None:
    """What it settles of the puzzle as a whole, such as which clue is false."""
    settled = (var for var, _ in step.changes if not var.cells and (var.answer or var.supposed))
    return next((step.after.fact(var) for var in settled if step.after.is_placed(var)), None)


def premises_of(steps: Sequence[Step]) -> list[int]:
    """For each step, those that gave the facts and the lemmas that it cites."""
    # For each variable, what each step ruled out of it, and the steps behind that.
    history: dict[Var, list[tuple[Values, int]]] = defaultdict(list)
    announcer: dict[Var, int] = {}
    prover: dict[Rule, int] = {}

    def behind(facts: Iterable[Fact]) -> int:
        found = 0
        for var, values in facts:
            for gone, suppliers in history.get(var, ()):
                if gone & ~values:
                    found |= suppliers
            if var in announcer and is_single(values):
                found |= announcer[var]
        return found

    premises = []
    for number, step in enumerate(steps):
        lemmas = union(prover.get(rule, 0) for rule in step.deduction.rules)
        premises.append(behind(step.facts) | lemmas)
        before = step.before.domains
        itself = 1 << number
        if step.lemma:
            prover[step.lemma] = itself
        for var, values in step.changes:
            history[var].append((before[var] & ~values, itself))
            if is_single(values):
                announcer[var] = itself
        for (var, values), _, because in step.upkeep:
            # A lone reason is the value that this very step placed.
            suppliers = itself | behind(because) if len(because) > 1 else itself
            history[var].append((before[var] & ~values, suppliers))
    return premises
