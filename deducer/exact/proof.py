"""The proof check: every step must follow from what it cites, and cite only what earlier steps established."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from attrs import Factory, define

from deducer.basics.clock import Clock
from deducer.errors import OutOfTime, PuzzleError
from deducer.exact.prover import Prover
from deducer.exact.sat import OutOfBudget
from deducer.exact.solver import ExactSolver
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import Elimination, State
from deducer.model.variables import Fact
from deducer.reasoning.lemmas import ProvedLemma, lemmas_among
from deducer.reasoning.steps import Step, size_of


@define
class Verified:
    """The count of steps, inner ones included, and why each failed one failed."""

    proved: int = 0
    unchecked: int = 0
    failures: list[str] = Factory(list)

    @property
    def failed(self) -> int:
        return len(self.failures)

    def to_dict(self) -> dict[str, int]:
        return {"proved": self.proved, "unchecked": self.unchecked, "failed": self.failed}


class _Flaw(Exception):
    """Why a step is no proof."""


def verify(
    model: Model, steps: Sequence[Step], clock: Clock | None = None, *, solvable: bool = True, near: State | None = None
) -> Verified:
    """Check a trace from the givens on. A solution, as `near`, only speeds the search for fillings."""
    checker = _Checker(model, clock or Clock(), near)
    blank = State.blank(model)
    _, upkeep = blank.after(model.givens)
    try:
        known = checker.kept_up(blank.knowing(model.givens), upkeep)
    except _Flaw as flaw:
        return Verified(failures=[f"the givens: {flaw}"])
    except (OutOfBudget, OutOfTime):
        return Verified(unchecked=size_of(steps))
    for number, step in enumerate(steps, 1):
        checker.clock.report("checking the proof", number / len(steps))
        known = checker.check(step, known, f"step {number}", solvable=solvable)
    return checker.tally


def ungranted(model: Model, rules: Sequence[Rule], facts: Sequence[Fact]) -> str | None:
    """Why a step that cites these facts may not cite these rules."""
    for rule in rules:
        try:
            terms = model.terms_of(rule)
        except PuzzleError as error:
            return str(error)
        # The prover itself holds the puzzle's own rules to their conditions.
        if rule.is_lemma and terms and not all(map(State.blank(model).knowing(facts).knows, terms)):
            return f"{rule} follows from a rule that is not known to hold"
    return None


def unproved(prover: Prover, lemma: ProvedLemma) -> str | None:
    """Why a lemma is not proved by its parents and its premises, if it is not."""
    parents, facts = list(lemma.parents(prover.model)), prover.model.terms_of(lemma)
    if lemma.follows_by_arithmetic() or prover.implies(parents, facts, lemma):
        return None
    return f"that {lemma.statement} does not follow from what its proof cites"


class _Checker:
    def __init__(self, model: Model, clock: Clock, near: State | None) -> None:
        self.model = model
        self.clock = clock
        self.tally = Verified()
        self.prover = Prover(model, clock, near)
        self._kept: set[Elimination] = set()
        self._proved: set[ProvedLemma] = set()

    def check(self, step: Step, known: State, place: str, *, solvable: bool) -> State:
        """Count the step, and return what is known after it."""
        after = known.knowing(step.deduction.conclusions)
        try:
            missing = [fact for fact in step.facts if not known.knows(fact)]
            if missing:
                raise _Flaw(f"it cites that {missing[0]}, which is not known")
            if not step.cases:  # a chain may itself show that a clue holds, so each of its steps answers for its rules
                self._granted(step.rules, step.facts)
                self._lemmas(step)
            if step.cases:
                self._what_if(step, place)
            elif step.lemma:
                self._prove(step.lemma)
            elif step.move.assumes_unique:
                self._against_the_puzzle(step)
            else:
                self._argument(step, solvable=solvable)
            after = self.kept_up(after, step.upkeep)
            self.tally.proved += 1
            return after
        except _Flaw as flaw:
            self.tally.failures.append(f"{place} ({step.technique}): {flaw}")
        except (OutOfBudget, OutOfTime):
            self.tally.unchecked += 1
        return after.knowing(mark.fact for mark in step.upkeep)

    def kept_up(self, known: State, upkeep: Iterable[Elimination]) -> State:
        """Prove and add the marks that follow from what is known."""
        groups: dict[tuple[Rule, tuple[Fact, ...]], list[Elimination]] = defaultdict(list)
        for mark in upkeep:
            if all(map(known.knows, mark.because)):
                known = known.knowing([mark.fact])
                if mark not in self._kept:
                    groups[mark.rule, mark.because].append(mark)
        for (rule, because), marks in groups.items():
            self._granted([rule], because)
            if not self.prover.forces([rule], because, [mark.fact for mark in marks]):
                raise _Flaw(f"the pencil marks rubbed out by {rule} do not follow")
            self._kept.update(marks)
        return known

    def _granted(self, rules: Sequence[Rule], facts: Sequence[Fact]) -> None:
        flaw = ungranted(self.model, rules, facts)
        if flaw:
            raise _Flaw(flaw)

    def _lemmas(self, step: Step) -> None:
        """One that it cites by number must have been proved. Any other it proves itself."""
        for lemma in lemmas_among(step.rules):
            if lemma not in step.names.numbers:
                self._prove(lemma)
            elif lemma not in self._proved:
                raise _Flaw(f"it cites {step.names.of(lemma)}, which no step has proved")

    def _prove(self, lemma: ProvedLemma) -> None:
        if lemma in self._proved:
            return
        try:
            flaw = unproved(self.prover, lemma)
        except (OutOfBudget, OutOfTime):
            self._proved.add(lemma)  # its own step is unchecked, and those that cite it are no worse than that
            raise
        if flaw:
            raise _Flaw(flaw)
        self._proved.add(lemma)

    def _argument(self, step: Step, *, solvable: bool) -> None:
        if step.is_broken:
            if self.prover.possible(step.rules, step.facts):
                raise _Flaw("what it cites can all hold, so nothing is broken")
        elif not self.prover.forces(step.rules, step.facts, step.deduction.conclusions):
            raise _Flaw("what it cites does not force its conclusions")
        elif not self.prover.possible(step.rules, step.facts):
            # Anything follows from a contradiction. Under a false supposition that is no fault, but no proof either.
            if solvable:
                raise _Flaw("what it cites cannot all hold")
            raise OutOfBudget

    def _against_the_puzzle(self, step: Step) -> None:
        solver = ExactSolver(self.model, self.clock)
        if any(solver.find([fact.opposite]) for fact in step.deduction.conclusions):
            raise _Flaw("a solution of the puzzle goes against it")

    def _what_if(self, step: Step, place: str) -> None:
        """Each case starts from the cited facts alone, and ends on a broken rule or on the conclusions."""
        cited = State.blank(self.model).knowing(step.facts)
        failed, unchecked = self.tally.failed, self.tally.unchecked
        for case in step.cases:
            known = self.kept_up(cited.knowing([case.fact]), case.supposition.upkeep)
            for number, inner in enumerate(case.steps, 1):
                known = self.check(inner, known, f"{place}.{number}", solvable=False)
            refuted = any(inner.is_broken for inner in case.steps)
            if not refuted and (step.is_broken or not all(map(known.knows, step.deduction.conclusions))):
                raise _Flaw(f"the case that {case.fact} does not reach the conclusion")
        self._covers_every_case(step, cited)
        if self.tally.failed > failed:
            raise _Flaw("a step of its chain fails")
        if self.tally.unchecked > unchecked:
            raise OutOfBudget

    def _covers_every_case(self, step: Step, cited: State) -> None:
        others = [case.fact.opposite for case in step.cases]
        rest = cited.knowing(others)
        if not rest.has_dead_end and (step.is_broken or not all(map(rest.knows, step.changes))):
            # Cases on several variables, such as the places for a digit, are those that the first rule allows.
            var = others[0].var
            if any(fact.var is not var for fact in others):
                self._granted(step.rules[:1], step.facts)
                if not self.prover.possible(step.rules[:1], [*step.facts, *others]):
                    return
            raise _Flaw(f"it leaves out the case that {rest.fact(var)}")
