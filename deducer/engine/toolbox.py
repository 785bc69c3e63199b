"""The techniques that apply to one model, and which of them a change wakes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from inspect import isfunction
from typing import cast

from deducer import budgets
from deducer.basics.bits import bits
from deducer.basics.cache import remembered
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.engine.options import Options
from deducer.engine.prices import HARDEST_EASY
from deducer.model.model import Model
from deducer.model.recall import MOST_VARIABLES, Recall
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.doubts import Doubts
from deducer.reasoning.lemmas import LemmaSource, ProvedLemma, lemmas_among
from deducer.reasoning.steps import LEMMA, Move, Step
from deducer.reasoning.technique import Subject, Technique

_SUBJECTS_A_CHECK = 16

_ChainFinder = tuple[int, Callable[[State], Sequence[Move]]]
"""What it costs to look at a subject, and the way to do it."""


class _ChainFinders:
    """For the easy, or the other, techniques that a what-if may use."""

    def __init__(self) -> None:
        self.of: dict[int, _ChainFinder] = {}
        self.subjects = 0

    def add(self, subject: int, finder: _ChainFinder) -> None:
        cost, _ = finder
        if cost:  # if not, it has no technique
            self.of[subject] = finder
            self.subjects |= 1 << subject


def _for_chains(techniques: Iterable[Technique], *, easy: bool) -> list[Technique]:
    return [each for each in techniques if each.in_chains and (each.difficulty <= HARDEST_EASY) == easy]


class Toolbox:
    """Subjects are numbered, and a set of them is a bitmask. `work` counts effort, for budgets that ignore time."""

    def __init__(
        self, model: Model, options: Options, clock: Clock, techniques: Iterable[Technique] | None = None
    ) -> None:
        self.model = model
        self.options = options
        self.clock = clock
        self.work = 0
        techniques = registry.techniques(model).values() if techniques is None else techniques
        self.subjects: list[Subject] = []
        self.reach: dict[Technique, int] = {}
        """The subjects of each technique that has any, easiest first, and by name among equals."""
        subjects_of: dict[object, int] = {}
        for technique in sorted(techniques, key=lambda technique: (technique.difficulty, technique.name)):
            if not options.allows(technique.name, technique.difficulty):
                continue
            if technique.assumes_unique and not options.assume_unique:
                continue
            if technique.on not in subjects_of:
                subjects_of[technique.on] = self._enrol(clock.timing(technique.subjects, model, clock))
            if subjects_of[technique.on] or technique.is_on_lemmas:
                self.reach[technique] = subjects_of[technique.on]
        self._doubts = model.view(Doubts)
        self._watchers = [0] * (len(model.variables) + 1)
        """For each variable, the subjects that read it."""
        for number, subject in enumerate(clock.watching(self.subjects)):
            self._watch(number, self._doubts.near(subject))
        self._recall = Recall(budgets.MOST_LOOKS_RECALLED)
        self._on_lemmas = [technique for technique in self.reach if technique.is_on_lemmas]
        self._adopted: set[ProvedLemma] = set()
        self._chain_finders: dict[bool, _ChainFinders] = {}
        self._terms_of = remembered(model.terms_of)

    def _watch(self, subject: int, conditions: Iterable[Var]) -> None:
        bit = 1 << subject
        for var in (*self.subjects[subject].variables, *conditions):
            self._watchers[var] |= bit

    def adopt(self, lemmas: Iterable[ProvedLemma], state: State) -> int:
        """Make subjects of those that hold and are worth keeping. The result is the new subjects."""
        new = 0
        for lemma in lemmas:
            if lemma in self._adopted or not self.options.allows(LEMMA, lemma.difficulty):
                continue
            techniques = [each for each in self._on_lemmas if isinstance(lemma, cast(type, each.on))]
            terms = self._terms_of(lemma)
            if techniques and all(map(state.knows, terms)) and lemma.is_worth_keeping(state):
                self._adopted.add(lemma)
                new |= self._serve(lemma, techniques, [fact.var for fact in terms])
        return new

    def _serve(self, lemma: ProvedLemma, techniques: list[Technique], conditions: list[Var]) -> int:
        subject = len(self.subjects)
        self.subjects.append(lemma)
        self._watch(subject, conditions)
        for technique in techniques:
            self.reach[technique] |= 1 << subject
        for easy, finders in self._chain_finders.items():
            finders.add(subject, self._chain_finder(subject, _for_chains(techniques, easy=easy)))
        return 1 << subject

    def lemmas_on_offer(self, state: State) -> Iterator[ProvedLemma]:
        for source in self._lemma_sources:
            yield from source.lemmas(state)

    @cached_property
    def _lemma_sources(self) -> list[LemmaSource]:
        # A protocol is slow to check, and would take a field of that name for the method.
        kinds = {kind for kind in set(map(type, self.subjects)) if isfunction(getattr(kind, "lemmas", None))}
        sources = (subject for subject in self.subjects if type(subject) in kinds)
        return list(dict.fromkeys(cast(Iterable[LemmaSource], sources))) if self._on_lemmas else []

    def woken_by(self, variables: Iterable[Var]) -> int:
        watchers, woken = self._watchers, 0
        for var in variables:
            woken |= watchers[var]
        return woken

    def moves(self, technique: Technique, subject: int, state: State) -> list[Move]:
        """What one technique finds on one subject that is news."""
        return self.moves_on(technique, 1 << subject, state).get(subject, [])

    def subjects_of(self, step: Step) -> int:
        """Those of a step's technique."""
        return self.reach[self._technique_of(step)]

    def _technique_of(self, step: Step) -> Technique:
        return next(technique for technique in self.reach if technique.name == step.technique)

    def moves_like(self, step: Step, state: State) -> list[Move]:
        """What a step's technique finds in a state, on the subjects that read all that the step speaks of."""
        technique = self._technique_of(step)
        subjects = self.reach[technique]
        for var in dict.fromkeys(fact.var for fact in (*step.deduction.conclusions, *step.facts)):
            if subjects & self._watchers[var]:
                subjects &= self._watchers[var]
        return [move for moves in self.moves_on(technique, subjects, state).values() for move in moves]

    def moves_on(self, technique: Technique, subjects: int, state: State) -> dict[int, list[Move]]:
        """What one technique finds on each of some subjects. Most have nothing, and are left out."""
        return self.clock.timing(self._moves_on, technique, subjects, state)

    def _moves_on(self, technique: Technique, subjects: int, state: State) -> dict[int, list[Move]]:
        found: dict[int, list[Move]] = {}
        find, model, check = technique.find, self.model, self.clock.check
        for count, subject in enumerate(bits(subjects)):
            if not count % _SUBJECTS_A_CHECK:
                check()
            on = self.subjects[subject]
            if not model.conditions or model.trusts(on, state):  # type: ignore[arg-type]
                for deduction in find(on, state):
                    move = self._move(technique, deduction, state)
                    if move:
                        found.setdefault(subject, []).append(move)
        return found

    def _move(self, technique: Technique, found: Deduction, state: State) -> Move | None:
        """None if it is not news, or not allowed."""
        if found.conclusions and not any(map(state.is_news, found.conclusions)):
            return None
        deduction = self._trusted(found, state)
        if not deduction:
            return None
        difficulty = technique.difficulty
        if deduction.difficulty > difficulty:
            difficulty = round(deduction.difficulty, 2)  # 3.2 + 0.2 must pass a limit of 3.4
        allows = self.options.allows
        if not allows(technique.name, difficulty):
            return None
        if deduction.uses and not all(allows(name, difficulty) for name in deduction.uses):
            return None
        return Move(
            technique.name,
            technique.title,
            difficulty,
            deduction,
            assumes_unique=technique.assumes_unique,
            recalls_a_lemma=technique in self._on_lemmas,
        )

    def chain_moves(self, subjects: int, state: State, *, easy: bool) -> list[Move]:
        """What the easy, or the other, techniques that a what-if may use find on some subjects.

        Most suppositions leave a subject as some other one did, so results are kept by the subject's candidates.
        The work is counted all the same, so that what is kept cannot change a trace.
        """
        self.clock.check()
        return self.clock.timing(self._chain_moves, subjects, state, easy)

    def _chain_moves(self, subjects: int, state: State, easy: bool) -> list[Move]:
        moves: list[Move] = []
        finders = self._finders(easy)
        for subject in bits(subjects & finders.subjects):
            cost, find = finders.of[subject]
            self.work += cost
            moves += find(state)
        state.forget()
        return moves

    def _enrol(self, subjects: list[Subject]) -> int:
        first = len(self.subjects)
        self.subjects += subjects
        return (1 << len(self.subjects)) - (1 << first)

    def _finders(self, easy: bool) -> _ChainFinders:
        """They are made only once a what-if is needed."""
        if easy not in self._chain_finders:
            techniques_on: dict[int, list[Technique]] = defaultdict(list)
            for technique in _for_chains(self.reach, easy=easy):
                for subject in bits(self.reach[technique]):
                    techniques_on[subject].append(technique)
            finders = _ChainFinders()
            for subject, techniques in techniques_on.items():
                finders.add(subject, self._chain_finder(subject, techniques))
            self._chain_finders[easy] = finders
        return self._chain_finders[easy]

    def _chain_finder(self, subject: int, techniques: list[Technique]) -> _ChainFinder:
        on = self.subjects[subject]
        finds = [(technique, technique.find) for technique in techniques]
        variables = [*on.variables, *self._doubts.variables]
        if on in self._adopted:
            variables += [fact.var for fact in self._terms_of(on)]

        def find(state: State) -> Sequence[Move]:
            if self.model.conditions and not self.model.trusts(on, state):  # type: ignore[arg-type]
                return ()
            found = [self._move(technique, each, state) for technique, look in finds for each in look(on, state)]
            return tuple(filter(None, found)) if found else ()

        work_a_look = 1 + min(len(variables), MOST_VARIABLES) // budgets.VARIABLES_A_WORK_UNIT
        work = len(techniques) * work_a_look
        if len(variables) > budgets.MOST_VARIABLES_RECALLED:
            return work, find
        return work, self._recall.by(variables, find)

    def _trusted(self, deduction: Deduction, state: State) -> Deduction | None:
        """The deduction with the facts on which its clues and lemmas hold, or None if those are not known."""
        conditions = self.model.conditions
        reasons = [fact for lemma in lemmas_among(deduction.rules) for fact in self._terms_of(lemma)]
        if conditions and not deduction.uses:  # an argument about the doubt itself cites what it takes on trust
            reasons += [conditions[rule] for rule in deduction.rules if rule in conditions]
        if not all(map(state.knows, reasons)):
            return None
        if not reasons:
            return deduction
        return deduction.amended(deduction.conclusions, reasons, later(lambda: deduction.text))
