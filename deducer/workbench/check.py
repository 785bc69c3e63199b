"""Is a draft unique? If not, where is it open, or which clues broke it?"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal

from attrs import Factory, define

from deducer.basics.clock import Clock, Progress
from deducer.basics.words import agree, count, listed
from deducer.engine.options import DEFAULT_TIMEOUT, Options
from deducer.engine.result import json_head, json_ignored
from deducer.errors import OutOfTime
from deducer.fields.base import whole_number
from deducer.fields.entries import SOLUTION
from deducer.model.state import State
from deducer.model.variables import Json, Var
from deducer.puzzle import Puzzle
from deducer.reasoning.steps import Step
from deducer.workbench.clash import ClashFinder
from deducer.workbench.clues import clues_only_restrict
from deducer.workbench.draft_solves import solutions_of
from deducer.workbench.fixes import Fix, FixFinder
from deducer.workbench.intended import Breach, breaches
from deducer.workbench.places import Candidates, Names
from deducer.workbench.solutions import DraftSolver

DEFAULT_LIMIT = 20


@define(eq=False, repr=False)
class Check:
    puzzle: Puzzle
    status: Literal["unique", "multiple", "unsolvable", "timeout"] = "timeout"
    count: int = 0
    """The solutions found."""
    counted_all: bool = False
    states: list[State] = Factory(list)
    """Up to two solutions. The first is the one that the fixes keep: the intended one, if that is a solution."""
    varying: list[Var] = Factory(list)
    fixes: list[Fix] = Factory(list)
    clash: list[str] = Factory(list)
    """Clues that cannot all hold, though any fewer of them can."""
    suspects: list[str] = Factory(list)
    """Clues without any one of which the whole puzzle has a solution."""
    steps: list[Step] = Factory(list)
    """Why they clash. The last step is the rule that breaks."""
    breaches: list[Breach] | None = None
    """What the file's `solution` breaks. None if it has none."""
    advice: str = ""
    """If `draft` makes a difference to the verdict, what it would be the other way."""
    finished: bool = False
    """False if time ran out. What is filled in is still true."""

    @property
    def open(self) -> list[str]:
        """The variables on which the solutions differ."""
        return [var.name for var in self.varying]

    @property
    def solutions(self) -> list[dict[str, Json]]:
        return [self.puzzle.model.solution(state) for state in self.states]

    @property
    def reason(self) -> str | None:
        return self.steps[-1].text if self.steps else None

    @property
    def verdict(self) -> str:
        if self.status == "unique":
            return "The solution is unique."
        if self.status == "multiple":
            return f"There are {'' if self.counted_all else 'at least '}{self.count} solutions."
        if self.status == "timeout":
            return f"Out of time, with {count(self.count, 'solution')} found."
        if self.clash:
            fault = agree(len(self.clash), "This clue cannot hold", f"These {len(self.clash)} clues clash")
            return f"There is no solution. {fault}: {listed(self.clash)}."
        blameless = self.finished and clues_only_restrict(self.puzzle)
        return "There is no solution, whatever the clues say." if blameless else "There is no solution."

    def to_dict(self) -> dict[str, Json]:
        return {
            **json_head(self.puzzle, self.status),
            "verdict": self.verdict,
            "advice": self.advice,
            "finished": self.finished,
            "count": self.count,
            "counted_all": self.counted_all,
            "solutions": self.solutions,
            "open": self.open,
            "fixes": [fix.to_dict() for fix in self.fixes],
            "clash": self.clash,
            "suspects": self.suspects,
            "reason": self.reason,
            "steps": [step.to_dict() for step in self.steps],
            "breaches": None if self.breaches is None else [breach.to_dict() for breach in self.breaches],
            **json_ignored(self.puzzle),
        }

    def __repr__(self) -> str:
        return f"<{self.verdict}>"


def check(
    puzzle: Puzzle,
    *,
    limit: int = DEFAULT_LIMIT,
    at: Names = None,
    only: Names = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    progress: Progress | None = None,
) -> Check:
    """Count a draft's solutions, up to `limit`, and say what to mend if there is not just one.

    `at` and `only` hold the fixes to some places, and to the clues of some keys.
    """
    limit = max(2, whole_number(limit, 1, 10**9, "limit to be a whole number"))
    report, clock = Check(puzzle), Clock(Options(timeout=timeout).timeout, progress)
    allowed = Candidates(puzzle, at, only) if at or only else None
    with suppress(OutOfTime):
        _fill_in(report, limit, allowed, clock)
        report.advice = _advice(report, clock)
        report.finished = True
    return report


def _fill_in(report: Check, limit: int, allowed: Candidates | None, clock: Clock) -> None:
    puzzle, model = report.puzzle, report.puzzle.model
    entries = SOLUTION.facts(puzzle[SOLUTION], model)
    drafts = DraftSolver(puzzle, clock)
    intended = drafts.solver.find(entries) if entries else None
    if entries:
        report.breaches = [] if intended else breaches(model, entries, clock)
    found: list[State] = []
    for solution in islice(drafts.solver.solutions(), limit):
        report.count += 1
        if len(found) < DEFAULT_LIMIT:
            found.append(solution)
        report.states = found[:2]
        if report.count > 1:
            report.status = "multiple"
        clock.report("counting solutions", report.count / limit)
    report.counted_all = report.count < limit
    if report.count == 1:
        report.status = "unique"
    elif found:
        if intended:
            found = [intended, *(other for other in found if _differing([intended, other]))]
        report.states = _pair(found[0], found)
        varying = set(_differing(found))
        alike = [var for var in drafts.solver.answers if var not in varying]
        report.varying = sorted(varying | drafts.solver.varying(found[0], alike))
        kept, report.fixes = FixFinder(puzzle, drafts, allowed).fixes(found, keep_first=bool(intended))
        report.states = _pair(kept, found)
    else:
        report.status = "unsolvable"
        finder = ClashFinder(puzzle, clock)
        report.steps = finder.steps
        report.clash = finder.clash()
        report.suspects = finder.suspects(report.clash)
        report.steps = finder.argument(report.clash)


def _advice(report: Check, clock: Clock) -> str:
    puzzle = report.puzzle
    if not puzzle.is_draft and report.status != "unsolvable":
        return ""
    other = puzzle.with_keys(draft=not puzzle.is_draft)
    if _has_the_same_rules(other, puzzle, clock) and _has_the_same_rules(puzzle, other, clock):
        return ""
    found = len(solutions_of(other, clock, 2 if puzzle.is_draft else 1))
    if not puzzle.is_draft:
        return "If more clues are to come, add `draft = true`: then it has a solution." if found else ""
    if found == min(report.count, 2):
        return ""
    how_many = {0: "no solution", 1: "just one solution", 2: "several solutions"}
    return f"Without `draft = true` it has {how_many[found]}."


def _has_the_same_rules(puzzle: Puzzle, base: Puzzle, clock: Clock) -> bool:
    return DraftSolver(base, clock).additions(puzzle.model) == {}


def _pair(first: State, solutions: Sequence[State]) -> list[State]:
    """A solution and the nearest other one, which shows the fault most plainly."""
    others = (other for other in solutions if _differing([first, other]))
    return [first, min(others, key=lambda other: len(_differing([first, other])))]


def _differing(solutions: Sequence[State]) -> list[Var]:
    first = solutions[0]
    return [var for var in first.model.variables if var.answer and any(other[var] != first[var] for other in solutions)]
