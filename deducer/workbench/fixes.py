"""Clues that would make an ambiguous puzzle unique."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from attrs import frozen

from deducer.basics.words import listed
from deducer.fields.base import Edit
from deducer.model.state import State
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.reasoning.minimise import shrunk
from deducer.workbench.places import edited, in_words, is_addition
from deducer.workbench.recipe import Offer, offers
from deducer.workbench.solutions import DraftSolver

MOST_FIXES, MOST_CLUES = 3, 12
_SOLUTIONS_COMPARED = 8
_TARGETS_TRIED, _SINGLES_TRIED = 3, 6


@frozen
class Fix:
    """Edits that together leave one solution. `puzzle.with_clues(fix.edits)` makes them."""

    edits: tuple[Edit, ...]
    text: str

    def to_dict(self) -> dict[str, Json]:
        return {"edits": [{"clue": name, "value": clue} for name, clue in self.edits], "text": self.text}


class FixFinder:
    """Looks among `allowed`, or else among the clues that the genre reads off a solution."""

    def __init__(self, puzzle: Puzzle, drafts: DraftSolver, allowed: Iterable[Edit] | None) -> None:
        self.puzzle, self.drafts, self.allowed = puzzle, drafts, allowed

    def fixes(self, solutions: Sequence[State], *, keep_first: bool) -> tuple[State, list[Fix]]:
        """A solution, and ways to leave only it: single clues if any will do, or else one set of clues."""
        self.drafts.clock.report("looking for clues that would make it unique", 0.5)
        solutions = solutions[:_SOLUTIONS_COMPARED]
        find = self._likely_singles if self.allowed is None else self._every_single
        # A few kinds of clue may be able to single out one solution and not another.
        targets = solutions[: 1 if keep_first or self.allowed is None else _TARGETS_TRIED]
        sets = ((target, [edits]) for target in targets for edits in self._several(target))
        target, found = find(solutions, keep_first) or next(sets, (solutions[0], []))
        return target, [Fix(edits, listed(in_words(self.puzzle, *edit) for edit in edits)) for edits in found]

    def _likely_singles(self, solutions: Sequence[State], keep_first: bool) -> tuple[State, list[Offer]] | None:
        """Of the solutions, first those that the nicest kind of clue may single out."""
        offered = self._offers(self.puzzle, solutions)
        targets = offered[:1] if keep_first else offered
        singles: dict[int, list[Offer]] = {}
        first_place: dict[int, int] = {}
        for number, own in enumerate(targets):
            others = offered[:number] + offered[number + 1 :]
            likely = [offer for offer, others_kept in _ranked(own, others) if not others_kept]
            if likely:
                singles[number] = likely[:_SINGLES_TRIED]
                first_place[number] = own.index(likely[0])
        nicest_first = sorted(singles, key=lambda number: first_place[number])
        for number in nicest_first[:_TARGETS_TRIED]:
            working = (offer for offer in singles[number] if self._settles([offer], solutions[number]))
            found = list(islice(working, MOST_FIXES))
            if found:
                return solutions[number], found
        return None

    def _every_single(self, solutions: Sequence[State], keep_first: bool) -> tuple[State, list[Offer]] | None:
        target = solutions[0] if keep_first else None
        found: list[Offer] = []
        for edit in self._solvable:
            left = self.drafts.solutions(self.puzzle.with_clues([edit]), 2)
            if len(left) != 1:
                continue
            target = target or left[0]
            if _answer(left[0]) == _answer(target):
                found.append((edit,))
            if len(found) == MOST_FIXES:
                break
        kept = self.drafts.solutions(self.puzzle, 1, _answer(target)) if target and found else []
        return (kept[0], found) if kept else None

    def _several(self, target: State) -> Iterator[Offer]:
        """Add the clue that rules out the most other solutions until none is left, then take back what is spare."""
        [own] = self._offers(self.puzzle, [target])
        chosen: list[Offer] = []
        draft = self.puzzle
        for _ in range(2 * MOST_CLUES):
            rivals = [s for s in self.drafts.solutions(draft, _SOLUTIONS_COMPARED) if _written(s) != _written(target)]
            if not rivals:
                chosen = shrunk(chosen, lambda few: self._settles(few, target))
                if len(chosen) <= MOST_CLUES and self._settles(chosen, target):
                    yield sum(chosen, ())
                return
            ranked = _ranked([offer for offer in own if offer not in chosen], self._offers(draft, rivals))
            for offer, rivals_kept in ranked:
                fuller = edited(draft, offer) if rivals_kept < len(rivals) else None
                if fuller:
                    chosen.append(offer)
                    draft = fuller
                    break
            else:
                return

    def _offers(self, puzzle: Puzzle, solutions: Sequence[State]) -> list[list[Offer]]:
        """For each solution, the edits that keep it."""
        if self.allowed is None:
            return offers(puzzle, solutions, self.drafts.clock)
        answers = list(map(_answer, solutions))
        keeping: list[list[Offer]] = [[] for _ in answers]
        for edit in self._solvable:
            draft = self.puzzle.with_clues([edit])
            for answer, own in zip(answers, keeping, strict=True):
                if self.drafts.solutions(draft, 1, answer):
                    own.append((edit,))
        return keeping

    @cached_property
    def _solvable(self) -> list[Edit]:
        """The allowed clues that leave a solution. Their puzzles are not kept, since they would fill the memory."""
        clues, solvable = self.puzzle.clues, []
        for edit in self.allowed or ():
            self.drafts.clock.check()
            draft = edited(self.puzzle, [edit]) if is_addition(edit, clues) else None
            if draft and self.drafts.solutions(draft, 1):
                solvable.append(edit)
        return solvable

    def _settles(self, chosen: Sequence[Offer], target: State) -> bool:
        """A clue that is moved may be the false one, and then only the board can stay the same."""
        edits = sum(chosen, ())
        draft = edited(self.puzzle, edits)
        if not draft:
            return False
        compared = _answer if any(clue is None for _, clue in edits) else _written
        return list(map(compared, self.drafts.solutions(draft, 2))) == [compared(target)]


def _ranked(own: list[Offer], others: Sequence[list[Offer]]) -> list[tuple[Offer, int]]:
    """Each offer with the number of other solutions that it keeps, fewest first."""
    kept = [set(map(repr, other)) for other in others]
    return sorted(((offer, sum(repr(offer) in other for other in kept)) for offer in own), key=lambda pair: pair[1])


def _written(solution: State) -> Json:
    return solution.model.solution(solution)


def _answer(solution: State) -> dict[str, int]:
    """The parts that lie on the board. Which clue is false has other values once a clue is added."""
    return {var.name: solution[var] for var in solution.model.variables if var.answer and var.cells}
