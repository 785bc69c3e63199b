"""Clues that would make an ambiguous puzzle unique."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice

from attrs import frozen

from deducer.basics.clock import Clock
from deducer.basics.words import listed
from deducer.errors import PuzzleError
from deducer.model.state import State
from deducer.model.variables import Json
from deducer.puzzle import Puzzle, fields_of
from deducer.reasoning.minimise import shrunk
from deducer.workbench.draft_solves import solutions_of
from deducer.workbench.recipe import Edit, Offer, offers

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


def fixes_of(puzzle: Puzzle, solutions: Sequence[State], clock: Clock, *, keep_first: bool) -> tuple[State, list[Fix]]:
    """One of the solutions, and ways to leave only it: single clues if any will do, or else one set of clues."""
    clock.report("looking for clues that would make it unique", 0.5)
    solutions = solutions[:_SOLUTIONS_COMPARED]
    offered = offers(puzzle, solutions, clock)
    singles = [
        [offer for offer, rivals in _ranked(own, offered[:number] + offered[number + 1 :]) if not rivals]
        for number, own in enumerate(offered[:1] if keep_first else offered)
    ]
    target, found = solutions[0], []
    for solution, likely in islice((pair for pair in zip(solutions, singles, strict=False) if pair[1]), _TARGETS_TRIED):
        working = (offer for offer in likely[:_SINGLES_TRIED] if _settles(puzzle, [offer], solution, clock))
        if found := list(islice(working, MOST_FIXES)):
            target = solution
            break
    found = found or list(_several(puzzle, target, offered[0], clock))
    return target, [Fix(edits, listed(_words(puzzle, *edit) for edit in edits)) for edits in found]


def _ranked(own: list[Offer], others: Sequence[list[Offer]]) -> list[tuple[Offer, int]]:
    """Each offer with the number of other solutions that it keeps, fewest first."""
    kept = [set(map(repr, other)) for other in others]
    return sorted(((offer, sum(repr(offer) in other for other in kept)) for offer in own), key=lambda pair: pair[1])


def _several(puzzle: Puzzle, target: State, own: list[Offer], clock: Clock) -> Iterator[Offer]:
    """Add the clue that rules out the most other solutions until none is left, then take back what can be spared."""
    wanted, chosen, draft = puzzle.model.solution(target), list[Offer](), puzzle
    for _ in range(2 * MOST_CLUES):
        rivals = [s for s in solutions_of(draft, clock, _SOLUTIONS_COMPARED) if draft.model.solution(s) != wanted]
        if not rivals:
            chosen = shrunk(chosen, lambda few: _settles(puzzle, few, target, clock))
            if len(chosen) <= MOST_CLUES and _settles(puzzle, chosen, target, clock):
                yield sum(chosen, ())
            return
        ranked = _ranked([offer for offer in own if offer not in chosen], offers(draft, rivals, clock))
        usable = ((offer, _edited(draft, [offer])) for offer, kept in ranked if kept < len(rivals))
        offer, edited = next((pair for pair in usable if pair[1]), ((), None))
        if not edited:
            return
        chosen, draft = [*chosen, offer], edited


def _edited(puzzle: Puzzle, chosen: Sequence[Offer]) -> Puzzle | None:
    try:
        return puzzle.with_clues(sum(chosen, ()))
    except PuzzleError:
        return None


def _settles(puzzle: Puzzle, chosen: Sequence[Offer], target: State, clock: Clock) -> bool:
    draft = _edited(puzzle, chosen)
    left = [draft.model.solution(solution) for solution in solutions_of(draft, clock, 2)] if draft else []
    return left == [puzzle.model.solution(target)]


def _words(puzzle: Puzzle, name: str, clue: Json) -> str:
    if clue is None:
        return f"remove {name}"
    if isinstance(clue, dict):
        clue = "{ " + ", ".join(f"{key} = {json.dumps(item, ensure_ascii=False)}" for key, item in clue.items()) + " }"
    if name in puzzle.clues:
        return f"change {name} to {clue}"
    return f"add {clue} to {name}" if name in fields_of(puzzle.genre) else f"put {clue} at {name}"
