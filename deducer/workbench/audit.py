"""Which clues a unique puzzle needs, and whether it needs a technique."""

import math
from collections import Counter
from contextlib import suppress

from attrs import Factory, asdict, define, frozen

from deducer import budgets
from deducer.basics.clock import Clock, Progress
from deducer.basics.words import agree, listed, some
from deducer.engine.options import DEFAULT_TIMEOUT, Options
from deducer.engine.result import Result, json_head, json_ignored
from deducer.errors import OutOfTime
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.rating.card import Rating
from deducer.reasoning.steps import Step
from deducer.workbench.clues import Sources, bare
from deducer.workbench.draft_solves import WorkLimit, rated, solutions_of, solved
from deducer.workbench.solutions import DraftSolver, named_values, state_of

_WHAT_IF_WORK = 600_000
"""For all the ratings without a clue. A few seconds."""


def _brief(rating: Rating | None) -> dict[str, Json] | None:
    keys = "status", "score", "grade", "hardest", "hardest_technique"
    return {key: getattr(rating, key) for key in keys} if rating else None


@define
class Clue:
    name: str
    value: Json
    steps: list[int]
    """The steps that use it, numbered from 1 as `solve` gives them."""
    needed: bool | None = None
    """None if time ran out."""
    rating: Rating | None = None
    """Of the puzzle without it, where that is still unique. It is `stuck` if its what-ifs took too long to find."""

    def to_dict(self) -> dict[str, Json]:
        return {
            "name": self.name,
            "value": self.value,
            "needed": self.needed,
            "steps": self.steps,
            "rating": _brief(self.rating),
        }


@frozen
class Requirement:
    technique: str
    required: bool
    """Without it there is no solve whose hardest step is no harder."""
    steps: list[int]
    """The steps that use it."""
    instead: list[str]
    """If it is used and not required: the techniques that the way round uses more often."""
    text: str

    def to_dict(self) -> dict[str, Json]:
        return asdict(self)


@define(eq=False, repr=False)
class Audit:
    puzzle: Puzzle
    status: str = "timeout"
    """The puzzle's. Only a unique one is audited."""
    rating: Rating | None = None
    clues: list[Clue] = Factory(list)
    requires: Requirement | None = None
    finished: bool = False
    """False if time ran out. What is filled in is still true."""

    @property
    def redundant(self) -> list[str]:
        """The clues that can go. Each can go alone; they may not all go together."""
        return [clue.name for clue in self.clues if clue.needed is False]

    @property
    def verdict(self) -> str:
        if self.status == "timeout":
            return "Out of time before the puzzle was solved."
        if self.status != "unique":
            fault = "more than one solution" if self.status == "multiple" else "no solution"
            return f"There is {fault}, so there is nothing to audit. `check` tells what to mend."
        if any(clue.needed is None for clue in self.clues):
            return "Out of time before every clue was tried."
        if not self.redundant:
            return "Every clue is needed."
        if len(self.redundant) == 1:
            return f"One clue can go: {self.redundant[0]}."
        return f"Any one of {len(self.redundant)} clues can go: {some(self.redundant, 12, 'or')}."

    def to_dict(self) -> dict[str, Json]:
        return {
            **json_head(self.puzzle, self.status),
            "verdict": self.verdict,
            "finished": self.finished,
            "rating": _brief(self.rating),
            "redundant": self.redundant,
            "clues": [clue.to_dict() for clue in self.clues],
            "requires": self.requires.to_dict() if self.requires else None,
            **json_ignored(self.puzzle),
        }

    def __repr__(self) -> str:
        return f"<{self.verdict}>"


def audit(
    puzzle: Puzzle,
    *,
    requires: str | None = None,
    full: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress | None = None,
) -> Audit:
    """Try the puzzle without each clue in turn, and without the technique that it `requires`.

    With `full`, it is rated without every spare clue, however long the what-ifs take to find.
    """
    options = Options(timeout=timeout, without=requires or ())
    report, clock = Audit(puzzle), Clock(timeout, progress)
    with suppress(OutOfTime):
        _fill_in(report, options.without[0] if requires else None, full, clock)
        report.finished = True
    return report


def requirement(result: Result, technique: str, clock: Clock) -> Requirement:
    """Whether the puzzle of a finished solve can be solved, at no greater difficulty, without a technique."""
    uses = [number for number, step in enumerate(result.steps, 1) if _uses(step, technique)]
    if not uses:
        return Requirement(technique, False, [], [], f"It does not require {technique}: the solve never uses it.")
    hardest = max(step.difficulty for step in result.steps)
    other = solved(result.puzzle, clock, without=technique, max_difficulty=hardest)
    where = f"{agree(len(uses), 'step', 'steps')} {some(uses)}"
    if other.status != "unique":
        text = f"It requires {technique} ({where}): without it, steps up to difficulty {hardest} get stuck."
        return Requirement(technique, True, uses, [], text)
    instead = list(_tally(other) - _tally(result)) or [max(other.steps, key=lambda step: step.difficulty).technique]
    text = f"It does not require {technique} ({where}): there is a way round, by {listed(instead)}."
    return Requirement(technique, False, uses, instead, text)


def _uses(step: Step, technique: str) -> bool:
    return any(part.technique == technique for part in (step, *step.inner()))


def _tally(result: Result) -> Counter[str]:
    return Counter(step.technique for step in sorted(result.steps, key=lambda step: -step.difficulty))


def _work_worth_spending(whole: Result) -> int:
    """A clue less seldom means a what-if less. So if the whole puzzle needs many, no draft would finish."""
    what_ifs = sum(step.kind != "technique" for step in whole.steps)
    return 0 if what_ifs > budgets.FEW_WHAT_IFS else _WHAT_IF_WORK


def _fill_in(report: Audit, technique: str | None, full: bool, clock: Clock) -> None:
    puzzle = report.puzzle
    clock.report("solving", 0)
    found = solutions_of(puzzle, clock, 2)
    if len(found) != 1:
        report.status = "multiple" if found else "unsolvable"
        return
    result = solved(puzzle, clock)
    sources = Sources(puzzle, clock)
    report.status, report.rating = "unique", rated(result, clock)
    used = [sources.used_by([step]) for step in result.steps]
    for name, value in puzzle.clues.items():
        steps = [number for number, names in enumerate(used, 1) if name in names]
        report.clues.append(Clue(name, value, steps))
    if technique:
        report.requires = requirement(result, technique, clock)
    drafts = DraftSolver(bare(puzzle, sources.droppable, clock), clock)
    spare: list[tuple[Clue, dict[str, int]]] = []
    for number, clue in enumerate(report.clues):
        clock.report("trying each clue", number / len(report.clues))
        less = puzzle.without_clue(clue.name) if clue.name in sources.droppable else None
        left = drafts.solutions(less, 2) if less else []
        clue.needed = [state.model.solution(state) for state in left] != [result.solution]
        if less and not clue.needed:
            spare.append((clue, named_values(left[0])))
    work_limit = WorkLimit(clock, math.inf if full else _work_worth_spending(result))
    for number, (clue, solution) in enumerate(spare):
        clock.report("rating it without each spare clue", number / len(spare))
        less = puzzle.without_clue(clue.name)  # made again, since a model for each would fill the memory
        clue.rating = rated(work_limit.solved(less, state_of(less.model, solution)), clock)
