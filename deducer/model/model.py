"""A puzzle as the engine sees it: variables, givens and rules. A genre builds one from a puzzle file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Protocol, TypeVar

from deducer.basics.board import Board, Cell, Cells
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
    """A genre builds one with `variable`, `add`, `give` and `mark`. After that it never changes.

    A technique needs only `board`, `layer`, `rules_of`, `trusts` and `view`. Ask for a view only when it is complete.
    """

    def __init__(self, board: Board) -> None:
        # The puzzle
        self.board = board
        self.variables: list[Var] = []
        self.layers: list[Layer] = []
        self.givens: list[Fact] = []
        self.rules: list[Rule] = []
        self.conditions: dict[Rule, Fact] = {}
        """Rules that hold only if a fact does, as a clue that may be false. A step that uses one cites the fact."""
        self.clues_only_restrict = True
        """Whether dropping a clue keeps every solution. It does not where each group holds one, or one may lie."""

        # How it is shown
        self.answers: list[Answer] = []
        self.drawings: list[Drawing] = []
        self.hidden: set[Var] = set()
        self.code: Callable[[State], str] | None = None
        self.code_rule = ""
        """For a code of the genre's own: what it gives along its lines, to end a sentence."""

        # Advice to the solvers, which changes no verdict
        self.restatement: Restatement | None = None
        """Its rules must hold with no condition, and in a draft too. A lemma among them follows from the others."""
        self.worth_supposing: dict[Var, Callable[[State, Var], Values]] = {}
        """For a variable with candidates that are not worth supposing, those that are."""

        # Only while it is being built
        self.supposing: Fact | None = None
        """The condition of the rules that are being added. A rule has only one, so a word must fit in with it."""
        self.when_complete: list[Callable[[Model], None]] = []
        """What is to be done once the genre and its add-ons have added all their rules."""

        self._given_by: dict[Rule, Fact] = {}
        self._bitboards = [0]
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
        var = Var(
            len(self.variables) + 1,  # from 1, so that no variable is falsy
            full=values,
            cells=cells,
            answer=answer,
            name=name,
            noun=noun or name,
            label=label,
            phrase=phrase,
            supposed=supposed,
            announced=announced,
        )
        self.variables.append(var)
        return var

    def add_layer(self, layer: Layer) -> int:
        self.layers.append(layer)
        return self.add_bitboards(layer.board.all, layer.full)

    def add_bitboards(self, spots: int, values: Values) -> int:
        """Their slot. The spots that are not yet placed stand just before it, and then those of each value."""
        slot = len(self._bitboards) + 1
        self._bitboards.append(spots)
        self._bitboards += [spots if values >> value & 1 else 0 for value in range(values.bit_length())]
        return slot

    def blank_bitboards(self) -> list[int]:
        """Those of a state in which nothing is known."""
        return self._bitboards.copy()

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

    def drop(self, *rules: "Rule | type[Rule]") -> None:
        """Take out some rules, or all those of a class. For a twist on a genre."""
        for given in rules:
            dropped = self.rules_of(given) if isinstance(given, type) else [given]
            if not dropped or not all(rule in self.rules for rule in dropped):
                raise PuzzleError(f"the puzzle has no such rule as {getattr(given, '__name__', given)} to drop")
            for rule in dropped:
                if not rule.can_be_dropped or rule in self.conditions:
                    raise PuzzleError(f"{rule} cannot be dropped: other rules rest on it")
                self.rules.remove(rule)

    def drop_what_no_longer_follows(self) -> None:
        """The lemmas, and the restatement, of rules that have been dropped or put in doubt."""
        for lemma in [rule for rule in self.rules if rule.is_lemma and not self._still_follows(rule)]:
            self.rules.remove(lemma)
            self.conditions.pop(lemma, None)
        restated = self.restatement.rules if self.restatement else ()
        if not all(rule in self.rules and rule not in self.conditions for rule in restated):
            self.restatement = None

    def _still_follows(self, lemma: "Rule") -> bool:
        own = self.conditions.get(lemma)
        return self._is_granted(lemma) and all(condition == own for condition in self.terms_of(lemma))

    def refuse_condition(self, word: str) -> None:
        if self.supposing:
            raise PuzzleError(f"{word} must always hold, so it cannot be in an Either or have an only_if")

    def loosen(self) -> None:
        """Make it a draft's: each rule as it holds while clues are to come, and the lemmas that still follow."""
        rules, self.rules = self.rules, []
        for rule in rules:
            looser = rule.in_draft()
            if looser:
                self.rules.append(looser)
                if rule in self.conditions:
                    self.conditions[looser] = self.conditions[rule]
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
        inherited = (condition for parent in parents for condition in self.terms_of(parent))
        return list(dict.fromkeys([*rule.premises, *inherited]))

    def give(self, *facts: Fact) -> None:
        if wrong := [fact for fact in facts if not isinstance(fact, Fact)]:
            raise PuzzleError(f"model.give takes facts, not {wrong[0]!r:.40}; put a * before a list of them")
        self.givens += facts

    def add_as_given(self, rule: "Rule", fact: Fact) -> None:
        """Add a clue that says just this fact. It is there from the start, so copying it out is no step."""
        self.add(rule)
        self.give(fact)
        self._given_by[rule] = fact

    def make_conditional(self, rule: "Rule", condition: Fact) -> None:
        """Let a rule that has been added hold only if a fact does. What it gave at the start goes."""
        self.conditions[rule] = condition
        if rule in self._given_by:
            self.givens.remove(self._given_by.pop(rule))

    def mark(self, *shapes: Shape) -> None:
        """Draw some clues that no key of the file draws."""
        self.drawings.append(Printed(self, shapes))

    def hide(self, *helpers: Answer) -> None:
        """Keep some layers or choices out of the answer, the picture and the code. They only help to state a rule."""
        for helper in helpers:
            own = list(helper.vars.values()) if isinstance(helper, Layer) else [getattr(helper, "var", None)]
            if not all(isinstance(var, Var) for var in own):
                raise PuzzleError(f"model.hide takes a Shading, Digits or a Choice, not {helper!r:.40}")
            self.hidden.update(filter(None, own))
            self.answers = [answer for answer in self.answers if answer is not helper]
        for var in self.hidden:
            var.answer = var.supposed = False
        self.drawings = [it for it in self.drawings if not it.variables or not self.hidden.issuperset(it.variables)]

    @property
    def shown_layers(self) -> list[Layer]:
        if not self.hidden:
            return self.layers
        return [layer for layer in self.layers if self.hidden.isdisjoint(layer.vars.values())]

    def layer(self, kind: type[R]) -> R:
        """The first of a kind: digits, a shading, a loop or regions."""
        for layer in (*self.layers, *self.answers):
            if isinstance(layer, kind):
                return layer
        raise PuzzleError(f"this puzzle has no layer of {kind.__name__}")

    def rules_of(self, kind: type[R]) -> list[R]:
        return [rule for rule in self.rules if isinstance(rule, kind)]

    def clues_in(self, cells: Iterable[Cell]) -> list["Rule"]:
        """The rules whose source is one of these cells."""
        names = set(map(str, cells))
        return [rule for rule in self.rules if rule.clue in names and not rule.is_lemma]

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
        for layer in self.shown_layers:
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
        value = state.domains[var]
        if not value:
            return ()
        by_value, by_state = self._keepers[var]
        if by_value and (var, value) not in self._marks:
            self._marks[var, value] = [mark for rule in by_value for mark in rule.upkeep(state, var)]
        marks = self._marks[var, value].copy() if by_value else []
        for rule in by_state:
            marks += rule.upkeep(state, var)
        return marks

    @cached_property
    def _keepers(self) -> list[tuple[list["Rule"], list["Rule"]]]:
        """For each variable, the rules whose upkeep depends on its value alone, and those that read the state too."""
        keepers: list[tuple[list[Rule], list[Rule]]] = [([], []) for _ in range(len(self.variables) + 1)]
        for rule in self.rules:
            if rule.eliminates and rule not in self.conditions:
                for var in rule.variables:
                    by_value, by_state = keepers[var]
                    (by_state if rule.upkeep_reads_state else by_value).append(rule)
        return keepers
