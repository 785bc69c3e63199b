"""Putting a solve in the order in which a person would tell it: each note just before the step that needs it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from deducer.basics.bits import bits
from deducer.engine.premises import ADVANCED, is_note
from deducer.engine.toolbox import Toolbox
from deducer.engine.trimming import replayed
from deducer.errors import OutOfTime
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.steps import Move, Step

_WORDED_FROM_CANDIDATES = 2.0
"""The sentence of an easier step says only what the step cites, so it stays true wherever the step can be made."""
_QUICKLY_FOUND = 3.0
"""A harder step costs too much to find again, so it moves only as far as it reads the same."""


class _LacksPremise(Exception):
    """A rule's upkeep can depend on the order in which values are placed, so not every order works."""


class _TooLate(Exception):
    """A note cannot be found again where it is wanted, so its sentence would not fit the board there."""

    def __init__(self, number: int) -> None:
        self.number = number


def retold(steps: Sequence[Step], trace: Sequence[Step], toolbox: Toolbox) -> Sequence[Step]:
    """The steps of a finished solve, less the notes that turn out not to be needed. `trace` is where they came from."""
    if len(steps) == len(trace) and not any(map(is_note, steps)):
        return steps
    try:
        return _Teller(steps, trace, toolbox).tell_all()
    except (_LacksPremise, OutOfTime):
        return steps


class _Teller:
    def __init__(self, steps: Sequence[Step], trace: Sequence[Step], toolbox: Toolbox) -> None:
        self.steps, self.toolbox, self.state = steps, toolbox, steps[0].before
        self.told: list[Step] = []
        self._worded_in = {step.deduction: step.before for step in trace}
        self._techniques = {technique.name: technique for technique in toolbox.reach}
        self._notes_on: dict[Var, list[int]] = defaultdict(list)
        self._movable = {number for number, step in enumerate(steps) if is_note(step)}
        self._untold: dict[int, None] = {}

    def tell_all(self) -> list[Step]:
        for number in sorted(self._movable):
            for var in dict.fromkeys(self.steps[number].touched()):
                self._notes_on[var].append(number)
        reached: dict[int, tuple[State, int, dict[int, None]]] = {}
        number = 0
        while number <= len(self.steps):
            try:
                if number in self._movable:
                    reached[number] = self.state, len(self.told), dict(self._untold)
                    self._untold[number] = None
                elif number < len(self.steps):
                    self._tell(number)
                else:
                    self._supply(self._answers(), number)
                number += 1
            except _TooLate as late:
                # Go back, and tell it where it was found.
                self.toolbox.clock.check()
                self._movable.remove(number := late.number)
                self.state, told, self._untold = reached[number]
                del self.told[told:]
        return self.told

    def _answers(self) -> list[Fact]:
        end = self.steps[-1].after
        return [end.fact(var) for var in end.model.variables if var.answer and not self.state.is_placed(var)]

    def _tell(self, number: int, wanted: Fact | None = None) -> None:
        """Make a step, after the notes that it needs. A note is made for the sake of a `wanted` fact."""
        step = self.steps[number]
        self._untold.pop(number, None)
        if not self._is_news(step):
            return
        # What has been placed since a note was found may do in place of the notes that it rested on.
        lacks_premises = not all(map(self.state.knows, step.facts))
        move = self._found_again(step, wanted) if wanted and lacks_premises else None
        if not move or move is step.move:
            self._supply(step.facts, number)
            move = self._found_again(step, wanted)
        if not move and number in self._movable:
            raise _TooLate(number)
        move = move or step.move
        made = replayed([step if move is step.move else move.made(self.state)], self.state)
        if made is None:
            raise _LacksPremise
        self.told += made
        self.state = made[0].after if made else self.state
        if self._is_news(step):
            self._untold[number] = None

    def _is_news(self, step: Step) -> bool:
        return any(map(self.state.is_news, step.deduction.conclusions))

    def _supply(self, facts: Sequence[Fact], before: int) -> None:
        """Tell the notes, from before some step, that give these facts."""
        for fact in facts:
            for number in self._notes_on.get(fact.var, ()):
                if number >= before or not self.state.is_news(fact):
                    break
                note = self.steps[number]
                gone = note.before[fact.var] & ~note.after[fact.var] & self.state[fact.var] & ~fact.values
                if number in self._untold and (gone or self.state.knows(fact)):
                    self._tell(number, fact.var.without(gone) if gone else fact)
        # What upkeep drew from a note is not listed under it, so go through the rest.
        while not all(map(self.state.knows, facts)):
            if (number := min(self._untold, default=before)) >= before:
                raise _LacksPremise
            self._tell(number)

    def _found_again(self, step: Step, wanted: Fact | None) -> Move | None:
        """The step's move as it reads now, or failing that one no harder that gives what is wanted of it."""
        technique = self._techniques.get(step.technique)
        if not technique or step.difficulty >= ADVANCED or (not wanted and step.difficulty < _WORDED_FROM_CANDIDATES):
            return step.move
        if _reads_alike(step, self._worded_in[step.deduction], self.state):
            return step.move
        if step.difficulty > _QUICKLY_FOUND:
            return None
        subjects = self._subjects(step, self.toolbox.reach[technique])
        moves = [move for subject in bits(subjects) for move in self.toolbox.moves(technique, subject, self.state)]
        news = [fact for fact in step.deduction.conclusions if self.state.is_news(fact)] or step.changes
        move = self._giving(news, moves, step) or (wanted and self._giving([wanted], moves, step))
        self.state.forget()
        return move or None

    def _subjects(self, step: Step, subjects: int) -> int:
        """Those that read all that the step speaks of."""
        for var in dict.fromkeys(fact.var for fact in (*step.deduction.conclusions, *step.facts)):
            subjects = subjects & self.toolbox.woken_by([var]) or subjects
        return subjects

    def _giving(self, facts: Sequence[Fact], moves: Sequence[Move], step: Step) -> Move | None:
        """Of the moves that give the facts and are no harder than a step, the most like it."""
        fitting = (move for move in moves if move.difficulty <= step.difficulty and _concludes(move, facts, self.state))
        return min(fitting, key=lambda move: (move.deduction.rules != step.rules, move.difficulty), default=None)


def _reads_alike(step: Step, then: State, now: State) -> bool:
    """No candidate that its sentence may speak of has died, and it would rule out no more now."""
    if any(now[var] & ~then[var] for var, _ in step.deduction.conclusions):
        return False
    cited = (fact.var for fact in (*step.deduction.conclusions, *step.facts))
    read = (var for rule in step.rules for var in rule.variables) if step.rules else then.model.variables
    return not any(then[var] & ~now[var] for var in chain(cited, read))


def _concludes(move: Move, facts: Sequence[Fact], state: State) -> bool:
    if not any(fact.var == facts[0].var for fact in move.deduction.conclusions):
        return False
    return not any(map(state.knowing(move.deduction.conclusions).is_news, facts))
