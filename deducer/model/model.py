"""A puzzle as the engine sees it: variables, givens and rules. A genre builds one from a puzzle file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Protocol, TypeVar

from deducer.basics.board import Board, Cells
from deducer.basics.cache import Viewed
from deducer.errors import PuzzleError
from deducer.model.drawings import Drawing, Printed
from deducer.model.state import Elimination, State
from deducer.model.variables import Fact, Json, Layer, Values, Var
from deducer.shapes import Shape

if TYPE_CHECKING:
    from deducer.model.cnf import Cnf
    from deducer.model.rule import Rule

R = TypeVar("R")


class Answer(Protocol):
    """One key of the solution, such as `digits`."""

    @property
    def key(self) -> str: ...

    def write(self, state: State) -> Json:
        """Its value in a finished state."""

    def read(self, value: Json) -> Iterable[Fact]:
        """The facts in a value of the same shape. A cell that is None is not filled in."""


class Word(Protocol):
    """Something that a genre adds to its model, and that may stand for several rules."""

    def add_to(self, model: "Model") -> None: ...


class Restatement(Protocol):
    """Clauses that say just what some rules say together, in a form that is quicker to solve."""

    @property
    def rules(self) -> Sequence["Rule"]: ...

    def encode(self, cnf: "Cnf") -> None: ...


class Model(Viewed):
    """Ask for a `view` of it only when it is complete."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.variables: list[Var] = []
        self.layers: list[Layer] = []
        self.bitboards = [0]
        """Those of a state in which nothing is known."""
        self.givens: list[Fact] = []
        self.given_by: dict[Rule, Fact] = {}
        """Those of the givens that only copy out a clue, and go if the clue may be false."""
        self.rules: list[Rule] = []
        self.conditions: dict[Rule, Fact] = {}
        """Rules that hold only if a fact does, as a clue that may be false. A step that uses one cites the fact."""
        self.supposing: Fact | None = None
        """The condition of the rules that are being added. A rule has only one, so a word must fit in with it."""
        self.restatement: Restatement | None = None
        """Its rules must hold with no condition, and in a draft too. A lemma among them follows from the others."""
        self.why_trusted: Callable[[Sequence[Rule], State], str] | None = None
        """Says why the conditions of some rules are met, for the end of a step that uses them."""
        self.worth_supposing: dict[Var, Callable[[State, Var], Values]] = {}
        """For a variable with candidates that are not worth supposing, those that are."""
        self.answers: list[Answer] = []
        self.clues_only_restrict = True
        """Whether dropping a clue keeps every solution. It does not where each group holds one, or one may lie."""
        self.drawings: list[Drawing] = []
        self.when_complete: list[Callable[[Model], None]] = []
        """What is to be done once the genre and its add-ons have added all their rules."""
        self.code: Callable[[State], str] | None = None
        self.code_rule = ""
        """For a code of the genre's own: what it gives along its lines, to end a sentence."""
        self._marks: dict[tuple[int, int], list[Elimination]] = {}

    def variable(
        self,
        name: str,
        values: Values,
        *,
        noun: str | None = None,
        label: Callable[[int], Json] = int,
        phrase: Callable[[Fact], str] | None = None,
        cells: Cells = 0,
        answer: bool = False,
        supposed: bool = True,
        announced: bool = False,
    ) -> Var:
        """A new variable. `Var` says what the arguments mean."""
        var = Var(len(self.variables) + 1)  # from 1, so that no variable is falsy
        var.name, var.noun, var.full, var.cells = name, noun or name, values, cells
        var.label, var.meaning, var.phrase = label, label, phrase
        var.answer, var.supposed, var.announced = answer, supposed, announced
        var.bit, var.slot, var.spot, var.layer, var.wording = 1 << var, 0, cells, None, None
        self.variables.append(var)
        return var

    def add_layer(self, layer: Layer) -> int:
        self.layers.append(layer)
        return self.add_bitboards(layer.board.all, layer.full)

    def add_bitboards(self, spots: int, values: Values) -> int:
        """Their slot. The spots that are not yet placed stand just before it, and then those of each value."""
        slot = len(self.bitboards) + 1
        self.bitboards += [spots, *(spots * (values >> value & 1) for value in range(values.bit_length()))]
        return slot

    def add(self, *rules: "Rule | Word", only_if: Fact | None = None) -> None:
        """A lemma comes with its parents, or after them."""
        if only_if is not None and not isinstance(only_if, Fact):
            raise PuzzleError(f"only_if takes one fact, such as choice.is_(value), not {only_if!r:.40}")
        first, outer = len(self.rules), self.supposing
        self.supposing = only_if or outer
        for rule in rules:
            if not hasattr(rule, "add_to"):
                raise PuzzleError(f"model.add takes rules, not {rule!r:.40}; put a * before a list of them")
            rule.add_to(self)
        self.supposing = outer
        if only_if:
            self.conditions.update((rule, only_if) for rule in self.rules[first:] if rule not in self.conditions)
        for added in self.rules[first:]:
            if added.is_lemma and any(condition != only_if for condition in self.terms_of(added)):
                raise PuzzleError(f"{added} cannot be added: it follows from a rule that need not hold")

    def refuse_condition(self, word: str) -> None:
        if self.supposing:
            raise PuzzleError(f"{word} must always hold, so it cannot be in an Either or have an only_if")

    def loosen(self) -> None:
        """Make it a draft's: each rule as it holds while clues are to come, and the lemmas that still follow."""
        rules, self.rules = self.rules, []
        for rule in rules:
            if (looser := rule.in_draft()) and rule in self.conditions:
                self.conditions[looser] = self.conditions[rule]
            self.rules += filter(None, [looser])
        self.rules = list(filter(self._is_granted, self.rules))

    def _is_granted(self, rule: "Rule") -> bool:
        try:
            self.terms_of(rule)
        except PuzzleError:
            return False
        return True

    def rule(self, kind: type[R], **having: object) -> R:
        """The rule of a class that has these attributes."""
        for rule in self.rules_of(kind):
            if all(getattr(rule, name) == value for name, value in having.items()):
                return rule
        raise PuzzleError(f"the puzzle has no such rule as {kind.__name__}")

    def terms_of(self, rule: "Rule") -> list[Fact]:
        """The facts on which the puzzle grants a rule. One that is neither its own nor a lemma of them is refused."""
        if not rule.is_lemma and rule in self.rules:
            return [self.conditions[rule]] if rule in self.conditions else []
        try:
            parents = list(rule.parents(self)) if rule.is_lemma else []
        except PuzzleError as error:
            raise PuzzleError(f"{rule} lacks a rule that it follows from: {error}") from None
        if not parents:
            raise PuzzleError(f"{rule} is no rule of the puzzle, and follows from none")
        return [condition for parent in parents for condition in self.terms_of(parent)]

    def give(self, *facts: Fact) -> None:
        if wrong := [fact for fact in facts if not isinstance(fact, Fact)]:
            raise PuzzleError(f"model.give takes facts, not {wrong[0]!r:.40}; put a * before a list of them")
        self.givens += facts

    def add_as_given(self, rule: "Rule", fact: Fact) -> None:
        """Add a clue that says just this fact. It is there from the start, so copying it out is no step."""
        self.add(rule)
        self.give(fact)
        self.given_by[rule] = fact

    def mark(self, *shapes: Shape) -> None:
        """Draw some clues that no key of the file draws."""
        self.drawings.append(Printed(self, shapes))

    def layer(self, kind: type[R]) -> R:
        for layer in self.layers:
            if isinstance(layer, kind):
                return layer
        raise PuzzleError(f"this puzzle has no layer of {kind.__name__}")

    def rules_of(self, kind: type[R]) -> list[R]:
        return [rule for rule in self.rules if isinstance(rule, kind)]

    def trusts(self, rule: "Rule", state: State) -> bool:
        return rule not in self.conditions or state.knows(self.conditions[rule])

    def broken_rules(self, state: State) -> list["Rule"]:
        """The plain check of a finished state."""
        rules = (
            rule
            for rule in self.rules
            if not rule.is_definition or all(state[var].bit_count() == 1 for var in rule.variables)
        )
        return [rule for rule in rules if self.trusts(rule, state) and not rule.holds(state)]

    def solution(self, state: State) -> dict[str, Json]:
        return {answer.key: answer.write(state) for answer in self.answers}

    def draw(self, state: State) -> Iterator[Shape]:
        for layer in self.layers:
            yield from layer.draw(state)
        for drawing in chain[Drawing](self.rules, self.drawings):
            yield from drawing.draw(state)

    @cached_property
    def start(self) -> State:
        """The givens and their upkeep. Ask for it only when the model is complete."""
        start = State.blank(self).after(self.givens)[0]
        first: State = vars(self).setdefault("start", start)  # it is told by identity, so threads must agree on one
        return first

    def upkeep(self, state: State, var: Var) -> Sequence[Elimination]:
        """The marks that follow from the value just placed in `var`."""
        key = var, state.domains[var]
        if not key[1]:
            return ()
        fixed, changing = self._keepers[var]
        if fixed and key not in self._marks:
            self._marks[key] = [mark for rule in fixed for mark in rule.upkeep(state, var)]
        marks = self._marks[key].copy() if fixed else []
        for rule in changing:
            marks += rule.upkeep(state, var)
        return marks

    @cached_property
    def _keepers(self) -> list[tuple[list["Rule"], list["Rule"]]]:
        keepers: list[tuple[list[Rule], list[Rule]]] = [([], []) for _ in range(len(self.variables) + 1)]
        for rule in self.rules:
            if rule.eliminates and rule not in self.conditions:
                for var in rule.variables:
                    keepers[var][rule.upkeep_reads_state].append(rule)
        return keepers
