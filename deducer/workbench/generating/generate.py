"""New puzzles: plant a solution with clues to spare, and thin them out until the puzzle is what was asked for.

No choice depends on the clock, which only ends the work. So a seed gives the same puzzle on any machine.
"""

import itertools
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random

from attrs import frozen

from deducer.basics.clock import Clock, Progress
from deducer.basics.words import count, listed
from deducer.budgets import LONGEST_HUMAN_CHAIN
from deducer.catalog import registry
from deducer.engine.options import Options
from deducer.engine.prices import WHAT_IF
from deducer.engine.toolbox import Toolbox
from deducer.errors import OutOfTime, PuzzleError, blamed_on, unknown
from deducer.fields.base import whole_number
from deducer.puzzle import Puzzle
from deducer.rating.card import GRADES, Rating
from deducer.reasoning.steps import Step
from deducer.workbench.audit import requirement
from deducer.workbench.clues import clues_only_restrict
from deducer.workbench.draft_solves import QUICK, rated, solutions_of, solved
from deducer.workbench.generating.nudges import nudged
from deducer.workbench.generating.recipes import recipe_of
from deducer.workbench.generating.thinning import Group, is_solved, spare_clues, symmetric
from deducer.workbench.recipe import PlantingOptions, Recipe, may_be_thinned, offers
from deducer.workbench.symmetry import Symmetry

LARGEST_SEED = 10**18
TIME_TO_GENERATE = 600.0
_IDLE_NUDGES_A_ROW = 40
_IDLE_OFFERS_A_ROW = 2
"""Most offers leave a puzzle unique, and so cost a solve. A new planting soon does more."""
_ANY_WHAT_IF = WHAT_IF + 0.9
_STAGES = {
    "easy": (1.5, 2.5),
    "medium": (2.8, 4.0, 5.5),
    "hard": (5.5, 7.9, _ANY_WHAT_IF),
    "fiendish": (5.5, _ANY_WHAT_IF),
}
"""For each grade, the hardest step allowed in one round of thinning after another."""
_BANDS = {None: (4.0, 0.0), "easy": (2.8, 0.0), "medium": (5.5, 2.8), "hard": (_ANY_WHAT_IF, 4.0)}
_BANDS["fiendish"] = _BANDS["hard"]
"""Where nothing can be thinned: the hardest step allowed, and the hardest that should not be enough."""

Change = Callable[[Puzzle, PlantingOptions], Puzzle | None]


class NotGenerated(PuzzleError):
    """The time limit came first. The message says how close the generator came, and `closest` is that puzzle."""

    closest: Puzzle | None = None


@frozen
class Request:
    genre: str
    size: int
    grade: str | None
    requires: str | None
    symmetry: Symmetry

    @staticmethod
    def read(genre: str, size: int | None, grade: str | None, requires: str | None, symmetry: str | None) -> "Request":
        recipe = recipe_of(registry.genre_named(genre))
        if size is not None and (type(size) is not int or size not in recipe.sizes):
            sizes = recipe.sizes
            choices = f"from {sizes[0]} to {sizes[-1]}" if isinstance(sizes, range) else f"of {listed(sizes, 'or')}"
            raise PuzzleError(f"expected a {recipe.name} size {choices}, found {size!r}")
        if grade is not None:
            grade = grade.lower()
            if grade not in GRADES:
                raise unknown("grade", grade, GRADES)
        if requires is not None:
            (requires,) = Options(without=requires).without
            if requires != "what-if":
                requires = registry.technique_named(requires).name
        pattern = Symmetry((symmetry or "none").lower())
        if pattern and not recipe.has_symmetry:
            raise PuzzleError(f"{recipe.name} cannot be generated with a symmetry")
        return Request(recipe.name, size or recipe.usual_size, grade, requires, pattern)

    def command(self, seed: int) -> str:
        options = {"size": self.size, "seed": seed, "grade": self.grade, "requires": self.requires}
        if self.symmetry:
            options["symmetry"] = self.symmetry.name
        flags = (f"--{name} {value}" for name, value in options.items() if value is not None)
        return " ".join(["deducer generate", self.genre, *flags])


@frozen
class Draft:
    """A unique puzzle with a human solve, and how far it is from the request."""

    puzzle: Puzzle
    rating: Rating
    distance: int
    fault: str


def generate(
    genre: str,
    size: int | None = None,
    *,
    seed: int | None = None,
    grade: str | None = None,
    requires: str | None = None,
    symmetry: str | None = None,
    timeout: float | None = TIME_TO_GENERATE,
    progress: Progress | None = None,
) -> Puzzle:
    """A unique puzzle that has a human solve. Its `source` is the command that makes it again.

    Raises `NotGenerated` at the time limit.
    """
    request = Request.read(genre, size, grade, requires, symmetry)
    return drafted(request, chosen_seed(seed), Options(timeout=timeout).timeout, progress).puzzle


def drafted(request: Request, seed: int, timeout: float | None, progress: Progress | None = None) -> Draft:
    clock = Clock(timeout, progress)
    return first_fit(request, (attempt(request, seed, number, clock) for number in itertools.count()))


def chosen_seed(seed: int | None) -> int:
    return secrets.randbelow(10**6) if seed is None else whole_number(seed, 0, LARGEST_SEED, "a seed")


def first_fit(request: Request, attempts: Iterable[Draft | None]) -> Draft:
    """The first draft that meets the request. The attempts end only by running out of time."""
    closest, tries = None, 0
    with suppress(OutOfTime):
        for draft in attempts:
            tries += 1
            if draft and not draft.distance:
                return draft
            closest = min(filter(None, [closest, draft]), key=lambda draft: draft.distance, default=None)
    came = "none was unique with a human solve" if tries else "a smaller size or a longer time limit may do"
    if closest:
        came = (
            f"the closest was unique and rated {closest.rating.grade} (score {closest.rating.score}), {closest.fault}"
        )
    error = NotGenerated(f"out of time after {count(tries, 'finished try', 'finished tries')}: {came}")
    error.closest = closest.puzzle if closest else None
    raise error


def attempt(request: Request, seed: int, number: int, clock: Clock) -> Draft | None:
    """One planting, and the puzzle nearest to the request that comes of it."""
    clock.check()
    clock.report(f"try {number + 1}", 0)
    recipe = recipe_of(registry.genre_named(request.genre))
    chance = Random(f"{request.genre} {seed} {number}")
    easy_steps = request.grade in ("easy", "medium") or request.requires not in (None, "what-if")
    band = _BANDS["hard" if request.requires == "what-if" else request.grade]
    planting = PlantingOptions(request.size, request.symmetry, chance, clock, easy_steps, *band)
    with blamed_on(recipe.plant):
        puzzle = recipe.plant(planting)
    if not puzzle:
        return None
    puzzle = puzzle.with_keys(title=f"Generated {puzzle.genre.title} {seed}", source=request.command(seed))
    draft = _thinned(puzzle, request, recipe, planting)
    if not draft or request.grade in (None, draft.rating.grade) or request.symmetry:
        return draft
    if recipe.may_be_nudged and not _is_too_hard(draft, request):
        return _steered(draft, request, planting, _nudged, _IDLE_NUDGES_A_ROW)
    if recipe.offers and not clues_only_restrict(puzzle):
        return _steered(draft, request, planting, _rearranged, _IDLE_OFFERS_A_ROW)
    return draft


def _steered(draft: Draft, request: Request, planting: PlantingOptions, changed: Change, patience: int) -> Draft:
    """Keep each small change that leaves it unique, and neither further from the grade nor past it."""
    seen, idle = {str(draft.puzzle.to_dict())}, 0
    is_too_hard = _is_too_hard(draft, request)
    while draft.rating.grade != request.grade and idle < patience * request.size:
        idle += 1
        rival = changed(draft.puzzle, planting)
        if not rival or (text := str(rival.to_dict())) in seen:
            continue
        seen.add(text)
        other = _judged(rival, request, planting.clock) if len(solutions_of(rival, planting.clock, 2)) == 1 else None
        if not other or (other.rating.grade != request.grade and _is_too_hard(other, request) != is_too_hard):
            continue
        rise = (other.rating.score or 0) - (draft.rating.score or 0)
        if rise <= 0 if is_too_hard else rise >= 0:
            idle = 0 if rise else idle
            draft = other
    return draft


def _nudged(puzzle: Puzzle, planting: PlantingOptions) -> Puzzle | None:
    return nudged(puzzle, planting.chance)


def _rearranged(puzzle: Puzzle, planting: PlantingOptions) -> Puzzle | None:
    """With one of the edits that keep its solution. For a hard grade, none that only adds a clue."""
    [edits] = offers(puzzle, solutions_of(puzzle, planting.clock, 1), planting.clock)
    if not planting.needs_easy_steps:
        edits = [edit for edit in edits if any(clue is None for _, clue in edit)]
    return puzzle.with_clues(planting.chance.choice(edits)) if edits else None


def _thinned(puzzle: Puzzle, request: Request, recipe: Recipe, planting: PlantingOptions) -> Draft | None:
    clock = planting.clock
    stages = _stages(request, puzzle, clock)
    if not may_be_thinned(puzzle.genre) or not clues_only_restrict(puzzle):
        return _judged(puzzle, request, clock) if len(solutions_of(puzzle, clock, 2)) == 1 else None
    puzzle = symmetric(puzzle, planting)
    drafts = []
    for hardest in stages:
        if not is_solved(puzzle, hardest, clock):
            continue
        full = puzzle
        spare = spare_clues(full, recipe, planting, hardest)
        puzzle = full.without_clue(*sum(spare, ()))
        draft = _judged(puzzle, request, clock)
        drafts.append(draft)
        if not draft or _is_too_hard(draft, request):
            drafts += _eased(full, spare, request, clock)
        if not draft or not draft.distance or _is_too_hard(draft, request):
            break
    return min(filter(None, drafts), key=lambda draft: (draft.distance, len(draft.puzzle.clues)), default=None)


def _stages(request: Request, puzzle: Puzzle, clock: Clock) -> Sequence[float]:
    stages = _STAGES[request.grade] if request.grade else (QUICK,)
    if request.requires == "what-if":
        return QUICK, _ANY_WHAT_IF
    if request.requires:
        technique = registry.technique_named(request.requires)
        if technique not in Toolbox(puzzle.model, Options(), clock).reach:
            raise PuzzleError(f"{technique} is not a technique that solves {request.genre}")
        # A longer or wider instance of a technique may cost more than its simplest.
        least = technique.difficulty
        return [least, least + 0.5, *(stage for stage in stages if request.grade and stage > least + 0.5)]
    return stages


def _eased(full: Puzzle, spare: Sequence[Group], request: Request, clock: Clock) -> Iterator[Draft]:
    """Put clues back, by halves, in search of the barest puzzle that is not too hard."""
    low, high = -1, len(spare)
    while high - low > 1:
        middle = (low + high) // 2
        draft = _judged(full.without_clue(*sum(spare[:middle], ())), request, clock)
        if not draft or _is_too_hard(draft, request):
            high = middle
        else:
            low = middle
        if draft:
            yield draft


def _is_too_hard(draft: Draft, request: Request) -> bool:
    return bool(request.grade) and GRADES.index(draft.rating.grade) > GRADES.index(request.grade)


def _judged(puzzle: Puzzle, request: Request, clock: Clock) -> Draft | None:
    """By the very solve that `solve` and `rate` will give. None if that is not unique and human."""
    # The limits only cut short a solve that would not be human.
    result = solved(puzzle, clock, max_chain=LONGEST_HUMAN_CHAIN, without="nested-what-if", search=False)
    if result.status == "unique" and any(step.cases for step in result.steps):
        result = solved(puzzle, clock)
    if result.status != "unique" or not all(map(_is_human, result.steps)):
        return None
    rating = rated(result, clock)
    distance = 0
    faults = []
    if request.grade and rating.grade != request.grade:
        distance += abs(GRADES.index(rating.grade) - GRADES.index(request.grade))
        faults.append(f"is not {request.grade}")
    need = requirement(result, request.requires, clock) if request.requires else None
    if need and not need.required:
        distance += 1 if need.steps else 2
        faults.append(f"{'has a way round' if need.steps else 'does not use'} {request.requires}")
    return Draft(puzzle, rating, distance, f"but it {listed(faults)}")


def _is_human(step: Step) -> bool:
    return step.kind != "search" and len(step.chain) <= LONGEST_HUMAN_CHAIN and not any(s.cases for s in step.chain)
