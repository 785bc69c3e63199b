"""Finding the easiest named move, again and again along one line of play."""

from collections.abc import Iterable

from deducer.basics.bits import union
from deducer.basics.board import Cell, first_cell
from deducer.engine.toolbox import Toolbox
from deducer.model.state import State
from deducer.reasoning.lemmas import ProvedLemma
from deducer.reasoning.steps import Move, Step
from deducer.reasoning.technique import Technique

_FAR = 99


class Finder:
    """Keeps what each technique found on each subject until one of the subject's variables changes."""

    def __init__(self, toolbox: Toolbox, state: State) -> None:
        self.toolbox = toolbox
        self.state = state
        self.near: Cell | None = None
        self._woken = [-1]
        """The subjects that each step has changed. At the start, all are new."""
        self._seen = dict.fromkeys(toolbox.reach, 0)
        """How many of those each technique has caught up with."""
        self._found: dict[Technique, dict[int, list[Move]]] = {technique: {} for technique in toolbox.reach}

    def moves(self, technique: Technique) -> list[Move]:
        """All that the technique offers now."""
        found, seen = self._found[technique], self._seen[technique]
        stale = union(self._woken[seen:]) & self.toolbox.reach[technique]
        for subject, moves in list(found.items()):
            is_stale = stale >> subject & 1
            found[subject] = [] if is_stale else list(filter(self._is_news, moves))
            if not found[subject]:
                del found[subject]
        if stale:
            found |= self.toolbox.moves_on(technique, stale, self.state)
        self._seen[technique] = len(self._woken)
        return [move for subject in sorted(found) for move in found[subject]] if found else []

    def first_with_moves(self, techniques: Iterable[Technique]) -> list[Move]:
        """All the moves of the first technique that has any."""
        for technique in techniques:
            moves = self.moves(technique)
            if moves:
                return moves
        return []

    def easiest(self, techniques: Iterable[Technique]) -> Move | None:
        """Among equals, a broken rule comes first, and then the move nearest to the last one."""
        best: list[Move] = []
        for technique in techniques:
            if best and technique.difficulty > best[0].difficulty:
                break
            for move in self.moves(technique):
                if not best or move.difficulty < best[0].difficulty:
                    best = [move]
                elif move.difficulty == best[0].difficulty:
                    best.append(move)
        return best[0] if len(best) == 1 else min(best, key=self._remoteness, default=None)

    def make(self, move: Move) -> Step:
        step = move.made(self.state)
        self.state.forget()
        self.state = step.after
        cells = union([fact.var.cells for fact in step.changes])
        if cells:
            self.near = first_cell(cells)
        self._woken.append(self.toolbox.woken_by(step.touched()))
        return step

    def adopt(self, lemmas: Iterable[ProvedLemma]) -> bool:
        """Keep some lemmas at hand. True if any is new."""
        subjects = self.toolbox.adopt(lemmas, self.state)
        if subjects:
            self._woken.append(subjects)
        return bool(subjects)

    def _is_news(self, move: Move) -> bool:
        conclusions = move.deduction.conclusions
        return not conclusions or any(map(self.state.is_news, conclusions))

    def _remoteness(self, move: Move) -> int:
        conclusions = move.deduction.conclusions
        if not conclusions:
            return -1
        cells = conclusions[0].var.cells
        return first_cell(cells).distance(self.near) if cells and self.near else _FAR
