"""The techniques that apply to one model, and which of them a change wakes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from deducer.basics.bits import bits, mask_of
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.engine.options import Options
from deducer.model.model import Model
from deducer.model.recall import MOST_VARIABLES, Recall
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.doubts import Doubts
from deducer.reasoning.steps import Move
from deducer.reasoning.technique import Subject, Technique

HARDEST_EASY = 2.5
_MOST_RECALLED = 60_000
_MOST_VARIABLES_RECALLED = 48
"""No two probes leave more than this the same."""
_VARIABLES_A_UNIT = 12
_SUBJECTS_A_CHECK = 16

_ChainFinder = tuple[int, Callable[[State], Sequence[Move]]]
"""What it costs to look at a subject, and the way to do it."""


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
            if options.allows(technique.name, technique.difficulty) and (
                options.assume_unique or not technique.assumes_unique
            ):
                if technique.on not in subjects_of:
                    subjects_of[technique.on] = self._enrol(clock.timing(technique.subjects, model, clock))
                if subjects_of[technique.on]:
                    self.reach[technique] = subjects_of[technique.on]
        self._doubts = model.view(Doubts)
        self._watchers = [0] * (len(model.variables) + 1)
        for number, subject in enumerate(clock.watching(self.subjects)):
            bit = 1 << number
            for var in (*subject.variables, *self._doubts.near(subject)):
                self._watchers[var] |= bit
        self._recall = Recall(_MOST_RECALLED)

    def woken_by(self, variables: Iterable[Var]) -> int:
        watchers, woken = self._watchers, 0
        for var in variables:
            woken |= watchers[var]
        return woken

    def moves(self, technique: Technique, subject: int, state: State) -> list[Move]:
        """What one technique finds on one subject that is news."""
        return self.moves_on(technique, 1 << subject, state).get(subject, [])

    def moves_on(self, technique: Technique, subjects: int, state: State) -> dict[int, list[Move]]:
        """The same for many subjects. Most have nothing, and are left out."""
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
                    if move := self._move(technique, deduction, state):
                        found.setdefault(subject, []).append(move)
        return found

    def _move(self, technique: Technique, found: Deduction, state: State) -> Move | None:
        """None if it is not news, or not allowed."""
        deduction = self._trusted(found, state) if self.model.conditions else found
        if not deduction or (deduction.conclusions and not any(map(state.is_news, deduction.conclusions))):
            return None
        difficulty = technique.difficulty
        if deduction.difficulty > difficulty:
            difficulty = round(deduction.difficulty, 2)  # 3.2 + 0.2 must pass a limit of 3.4
        allows = self.options.allows
        if not allows(technique.name, difficulty) or (
            deduction.uses and not all(allows(n, difficulty) for n in deduction.uses)
        ):
            return None
        return Move(technique.name, technique.title, difficulty, deduction, assumes_unique=technique.assumes_unique)

    def chain_moves(self, subjects: int, state: State, *, easy: bool) -> list[Move]:
        """What the easy, or the other, techniques that a what-if may use find on some subjects.

        Most suppositions leave a subject as some other one did, so results are kept by the subject's candidates.
        The work is counted all the same, so that what is kept cannot change a trace.
        """
        self.clock.check()
        return self.clock.timing(self._chain_moves, subjects, state, easy)

    def _chain_moves(self, subjects: int, state: State, easy: bool) -> list[Move]:
        moves: list[Move] = []
        finders, among = self._in_chains[easy]
        for subject in bits(subjects & among):
            cost, find = finders[subject]
            self.work += cost
            moves += find(state)
        state.forget()
        return moves

    def _enrol(self, subjects: list[Subject]) -> int:
        first = len(self.subjects)
        self.subjects += subjects
        return (1 << len(self.subjects)) - (1 << first)

    @cached_property
    def _in_chains(self) -> dict[bool, tuple[dict[int, _ChainFinder], int]]:
        """For the easy techniques and for the others, the finder of each subject, and the subjects that have one."""
        tools: dict[bool, dict[int, list[Technique]]] = {True: defaultdict(list), False: defaultdict(list)}
        for technique, subjects in self.reach.items():
            for subject in bits(subjects) if technique.in_chains else ():
                tools[technique.difficulty <= HARDEST_EASY][subject].append(technique)
        return {
            easy: ({subject: self._chain_finder(subject, some) for subject, some in of.items()}, mask_of(of))
            for easy, of in tools.items()
        }

    def _chain_finder(self, subject: int, techniques: list[Technique]) -> _ChainFinder:
        on, finds = self.subjects[subject], [(technique, technique.find) for technique in techniques]
        variables = [*on.variables, *self._doubts.variables]

        def find(state: State) -> Sequence[Move]:
            if self.model.conditions and not self.model.trusts(on, state):  # type: ignore[arg-type]
                return ()
            found = [self._move(technique, it, state) for technique, look in finds for it in look(on, state)]
            return tuple(filter(None, found)) if found else ()

        cost = len(techniques) * (1 + min(len(variables), MOST_VARIABLES) // _VARIABLES_A_UNIT)
        return cost, self._recall.by(variables, find) if len(variables) <= _MOST_VARIABLES_RECALLED else find

    def _trusted(self, deduction: Deduction, state: State) -> Deduction | None:
        """The deduction with the reason that its clues can be trusted, or None if they cannot."""
        if deduction.uses:
            return deduction  # an argument about the doubt itself, which cites what it takes on trust
        reasons = [self.model.conditions[rule] for rule in deduction.rules if rule in self.model.conditions]
        if not all(map(state.knows, reasons)):
            return None
        return (
            deduction.amended(deduction.conclusions, reasons, later(lambda: deduction.text)) if reasons else deduction
        )
