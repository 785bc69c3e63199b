"""What a solve returns."""

from functools import cached_property
from typing import TYPE_CHECKING

from attrs import frozen

from deducer.basics.bits import bits
from deducer.basics.words import capital, count, some
from deducer.engine.ladder import Status
from deducer.engine.options import Options
from deducer.engine.second_opinion import Mistake
from deducer.errors import PuzzleError
from deducer.exact.proof import Verified
from deducer.fields.entries import SOLUTION
from deducer.model.state import State
from deducer.model.variables import Json, Var
from deducer.puzzle import BREAK_IN, RULES_TEXT, Puzzle
from deducer.reasoning.steps import Step
from deducer.telling.path import Detail, SolvePath

if TYPE_CHECKING:
    import networkx

FORMAT = 1


@frozen(eq=False, repr=False)
class Result:
    puzzle: Puzzle
    options: Options
    status: Status
    steps: tuple[Step, ...]
    """Those that the verdict rests on."""
    trace: tuple[Step, ...]
    """Every step that was taken, needed or not."""
    state: State
    """The position reached."""
    solutions: tuple[State, ...] = ()
    """Up to two, where they are known."""
    reason: Step | None = None
    """For an unsolvable puzzle, the rule that breaks after the steps."""
    varying: frozenset[Var] | None = None
    verified: Verified | None = None
    mistakes: tuple[Mistake, ...] = ()
    """False steps that the exact solver caught. The `options` leave out their techniques, and no step uses them."""

    @property
    def is_unique(self) -> bool:
        """It is known to have one solution, though time may have run out before the steps reached that."""
        return self.status in ("unique", "timeout") and len(self.solutions) == 1

    @property
    def solution(self) -> dict[str, Json] | None:
        return self.puzzle.model.solution(self.solutions[0]) if self.is_unique else None

    @property
    def code(self) -> str | None:
        code = self.puzzle.model.code
        return code(self.solutions[0]) if code and self.is_unique else None

    @property
    def open(self) -> list[Var]:
        """What an ambiguous puzzle leaves open, or an unfinished solve unsettled."""
        if self.status in ("unique", "unsolvable"):
            return []
        unsettled = [var for var in self.puzzle.model.variables if var.answer and not self.state.is_placed(var)]
        return unsettled if self.varying is None else [var for var in unsettled if var in self.varying]

    @property
    def position(self) -> list[Json]:
        """What is known of the answer, as changes."""
        return [fact.to_dict() for fact in self.state.facts() if fact.var.answer]

    @property
    def notes(self) -> list[str]:
        """What was assumed in reading, our own errors, and a warning if the verdict suggests that a rule was missed."""
        notes = [*self.puzzle.notes, *map(str, self.mistakes)]
        doubt = self._doubt()
        if not doubt:
            return notes
        where = "It may have a rule that we did not read."
        text = " ".join(self.puzzle[RULES_TEXT].split())
        if text:
            where = f'Its text may hold a rule that we did not read: "{text}"'
        return [*notes, f"{doubt} {where}"]

    def _doubt(self) -> str:
        if self.status in ("multiple", "unsolvable") and (self.puzzle[RULES_TEXT] or self.puzzle[SOLUTION]):
            has = "no solution" if self.status == "unsolvable" else "several solutions"
            return f"As we read it, this puzzle has {has}."
        try:
            answer = SOLUTION.facts(self.puzzle[SOLUTION], self.puzzle.model) if self.status == "unique" else []
        except PuzzleError:
            return "The answer that came with this puzzle does not fit its board."
        agrees = all(self.solutions[0].allows(fact) for fact in answer)
        return "" if agrees else "Our solution is not the answer that came with this puzzle."

    @cached_property
    def path(self) -> SolvePath:
        """The break-in, the key steps, a summary, and the steps as paragraphs."""
        return SolvePath(self.steps, self.status == "unique", self.puzzle[BREAK_IN])

    def graph(self) -> "networkx.DiGraph[int]":
        """Which step rests on which: an edge leads from a step to each that cites it. Steps count from 1.

        A node has its `step`, its `phase`, and its `tag`: `break-in`, `key step` or nothing.
        """
        import networkx

        path = self.path
        graph: networkx.DiGraph[int] = networkx.DiGraph()
        for phase, numbers in enumerate(path.phases, 1):
            for number in numbers:
                graph.add_node(number, step=self.steps[number - 1], phase=phase, tag=path.tag(number))
                graph.add_edges_from((premise + 1, number) for premise in bits(path.premises[number - 1]))
        return graph

    @property
    def verdict(self) -> str:
        """The status in a sentence or two."""
        steps = count(len(self.steps), "step")
        if self.status == "unique":
            return f"The solution is unique, and took {steps}."
        if self.status == "unsolvable":
            return f"There is no solution. {self._why_not()}".strip()
        if self.status == "multiple":
            return f"There is more than one solution. {self._left_open()}"
        if self.status == "stuck":
            return f"Stuck after {steps}: the allowed techniques go no further."
        found = " The exact solver finds that the solution is unique." if self.is_unique else ""
        return f"Out of time after {steps}.{found}"

    def _why_not(self) -> str:
        """Where a clue may be false, the last step seldom names those that clash, so they are listed too."""
        if not self.reason:
            return ""
        cited = (rule for step in (*self.steps, self.reason) for rule in step.rules)
        doubted = {rule.clue or rule: rule for rule in cited if rule in self.puzzle.model.conditions}
        if len(doubted) <= 1:
            return self.reason.text
        return f"{self.reason.text} The argument rests on {some(doubted.values(), 12)}."

    def _left_open(self) -> str:
        on_board = [var for var in self.open if var.cells]
        sentences = []
        if on_board:
            sentences.append(f"Left open: {some(dict.fromkeys(map(str, on_board)), 12)}.")
        for var in self.open:
            if var.cells:
                continue
            candidates = map(var.label, self.state.candidates(var))
            if on_board:
                # While cells are open, a candidate that logic has not struck out may still be in no solution.
                sentences.append(f"Not ruled out as {var}: {some(candidates, 8)}.")
            else:
                sentences.append(f"{capital(str(var))} may be {some(candidates, 8, 'or')}.")
        return " ".join(sentences)

    def to_dict(self) -> dict[str, Json]:
        path = self.path
        result = {
            **json_head(self.puzzle, self.status),
            "notes": self.notes,
            "verdict": self.verdict,
            "summary": path.summary,
            "break_in": path.break_in,
            "key_steps": path.key,
            "solution": self.solution,
            "code": self.code,
            "open": [var.name for var in self.open],
            "reason": self.reason.to_dict() if self.reason else None,
            "steps": [step.to_dict() for step in self.steps],
        }
        if self.status == "stuck":
            result["position"] = self.position
        result |= json_ignored(self.puzzle)
        if self.verified:
            result["verified"] = self.verified.to_dict()
        return result

    def to_html(self, detail: Detail = "normal") -> str:
        """The walkthrough page."""
        from deducer.render.display import result_page

        return result_page(self, detail)

    def _repr_html_(self) -> str:
        from deducer.render.display import result_cell

        return result_cell(self)

    def __repr__(self) -> str:
        return f"<{self.status}: {count(len(self.steps), 'step')}>"


def json_head(puzzle: Puzzle, status: str) -> dict[str, Json]:
    """How the JSON of every report on a puzzle begins."""
    return {"format": FORMAT, "genre": puzzle.genre.name, "status": status, "notes": list(puzzle.notes)}


def json_ignored(puzzle: Puzzle) -> dict[str, Json]:
    """A report has this key only if some of the input was passed over."""
    return {"ignored": list(puzzle.ignored)} if puzzle.ignored else {}
