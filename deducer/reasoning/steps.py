"""A deduction once it is made, and how steps rest on one another."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from attrs import define, evolve

from deducer.basics.bits import is_single, union
from deducer.basics.board import Cells, cells_in
from deducer.basics.words import capital, named
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import Elimination, State
from deducer.model.variables import Fact, Json, Values, Var
from deducer.reasoning.deduction import Deduction, broken, later, now
from deducer.reasoning.fact_words import told
from deducer.reasoning.lemmas import ProvedLemma, lemmas_among, with_parents
from deducer.reasoning.names import Names
from deducer.reasoning.narrowing import narrowing, unseen_losses
from deducer.shapes import HATCHED, Area

Kind = Literal["technique", "what-if", "search"]
LEMMA = "lemma"
"""The `technique` of a step that proves one."""


class Case(NamedTuple):
    """One line of a what-if: the step that supposes a fact, and the steps that follow from it."""

    supposition: "Step"
    steps: tuple["Step", ...]

    @property
    def fact(self) -> Fact:
        return self.supposition.deduction.conclusions[0]

    @property
    def near(self) -> Cells:
        """Where the chain first uses its supposition. An edge is named from there."""
        var = self.fact.var
        return next((step.near for step in self.steps if any(fact.var is var for fact in step.facts)), 0)

    @property
    def said(self) -> str:
        return told([self.fact], near=self.near) if self.fact.var.wording else str(self.fact)


def case_of(supposition: "Step", steps: Iterable["Step"]) -> Case:
    """With each step aware of those before it."""
    chain = [supposition]
    for step in steps:
        chain.append(evolve(step, earlier=tuple(chain)))
    case = Case(supposition, tuple(chain[1:]))
    if not case.fact.var.wording:
        return case
    worded = supposition.deduction.amended(
        supposition.deduction.conclusions, (), later(lambda: f"Suppose that {case.said}.")
    )
    return case._replace(supposition=evolve(supposition, move=supposition.move._replace(deduction=worded)))


class Move(NamedTuple):
    """A deduction that is on offer, with its name and its price."""

    technique: str
    title: str
    difficulty: float
    deduction: Deduction
    kind: Kind = "technique"
    cases: tuple[Case, ...] = ()
    assumes_unique: bool = False
    recalls_a_lemma: bool = False
    """Its price is for using a lemma that is at hand, and not for finding it."""
    proves: ProvedLemma | None = None
    """The lemma that it states, in place of any conclusion."""
    names: Names = Names()
    denied: Fact | None = None
    """The conclusion that it came to, if the board ruled that out."""

    def made(self, state: State) -> "Step":
        """Make the move. If the state rules out its conclusion, the step says that its rules are broken."""
        for fact in self.deduction.conclusions:
            if not state.allows(fact):
                clash = self._replace(deduction=_clash(self.deduction, fact, state), denied=fact)
                return Step(clash, state, state, (), ())
        changes = [fact for fact in self.deduction.conclusions if state.is_news(fact)]
        after, upkeep = state.after(changes)
        return Step(self, state, after, changes, upkeep)


def _clash(deduction: Deduction, fact: Fact, state: State) -> Deduction:
    text = later(lambda: f"{deduction.text} But {contrary(fact, state)}: a contradiction.")
    return deduction.amended((), [fact.opposite], text)


def contrary(fact: Fact, state: State) -> Fact:
    """What a reader sees on the board, where it rules a fact out."""
    return state.fact(fact.var) if is_single(state[fact.var]) else fact.opposite


def dead_end(var: Var) -> Move:
    fact = Fact(var, 0)
    return Move("dead-end", "Dead end", 1.0, broken(facts=[fact], text=later(lambda: f"{capital(str(fact))}.")))


@runtime_checkable
class Voucher(Protocol):
    """A rule that puts others in doubt, and so can say, at the end of a step, why some of them may be used."""

    def why_trusted(self, rules: Sequence[Rule], state: State) -> str: ...


def _vouchers(model: Model) -> list[Voucher]:
    return [rule for rule in model.rules if isinstance(rule, Voucher)]


@define(eq=False)
class Step:
    move: Move
    before: State
    after: State
    changes: Sequence[Fact]
    upkeep: Sequence[Elimination]
    earlier: Sequence["Step"] = ()
    """Within a what-if, the supposition and the steps since."""

    @property
    def technique(self) -> str:
        return self.move.technique

    @property
    def title(self) -> str:
        return self.move.title

    @property
    def kind(self) -> Kind:
        return self.move.kind

    @property
    def difficulty(self) -> float:
        return self.move.difficulty

    @property
    def deduction(self) -> Deduction:
        return self.move.deduction

    @property
    def lemma(self) -> ProvedLemma | None:
        """The one that it is there to prove."""
        return self.move.proves

    @property
    def names(self) -> Names:
        return self.move.names

    @property
    def text(self) -> str:
        return f"{self.names.introduction(self.names.new_letters)} {self.argument}".strip()

    @property
    def argument(self) -> str:
        """Its text, for a reader who knows what the letters stand for."""
        names, worn_down = self.names, self._worn_down()
        text = self.deduction.text if worn_down is None else narrowing(worn_down, self.earlier)
        if self.earlier:  # a step of a chain may have no picture of its own
            text = _without_a_picture(text, self.areas)
        if self.kind == "technique":
            text = " ".join([self._after_its_lemmas(self.deduction.rules, text), *self._why_trusted()]).strip()
            text += self._what_is_left()
        if self.earlier and worn_down is None:
            text = f"{unseen_losses([*self.earlier, self])} {text}".strip()
        if self.lemma:
            text = f"{text.removesuffix('.')} {names.of(self.lemma)}."
        return names.in_text(text, self.deduction.rules)

    def _worn_down(self) -> Var | None:
        """Within a what-if, the cell of which it says only that one digit is left, or none."""
        if not self.earlier or not self.facts:
            return None
        var, values = self.facts[0]
        is_naked = not self.deduction.rules and list(self.facts) == list(self.deduction.conclusions)
        return var if var.is_digit and (is_naked or not values) else None

    @property
    def areas(self) -> Sequence[Area]:
        return [area for area in now(self.deduction.areas) if area.cells]

    @property
    def near(self) -> Cells:
        """The clues that it uses, from which it names edges."""
        return self.cases[0].near if self.cases else union(rule.where for rule in self.deduction.rules)

    def _after_its_lemmas(self, rules: Iterable[Rule], text: str) -> str:
        """A text that goes on from the lemmas among some rules, with each of those cited or else proved."""
        for lemma in reversed(lemmas_among(rules)):
            if lemma in self.names.numbers:
                text = lemma.cited(self.names.of(lemma), text)
            else:
                text = self._after_its_lemmas(lemma.parents(self.before.model), f"{lemma.proof} {text}")
        return text.strip()

    def _what_is_left(self) -> str:
        """A number with no pencil marks is written in as soon as the others have gone, and that must be said."""
        after = self.after
        narrowed = (var for var, values in self.changes if self._is_written_in(var) and not is_single(values))
        filled = [after.fact(var) for var in narrowed if after.is_placed(var) and not self.before.is_placed(var)]
        return f" With nothing else left, {told(filled)}." if filled and not after.has_dead_end else ""

    def _is_written_in(self, var: Var) -> bool:
        """Within a what-if a clue's unknown number counts too, since no picture shows what is left of it."""
        if var.layer:
            return var.answer
        return bool(self.earlier) and var.letter is None and not var.wording

    def _why_trusted(self) -> list[str]:
        model = self.before.model
        if not model.conditions:
            return []
        trusted = [rule for rule in self.rules if rule in model.conditions and model.conditions[rule] in self.facts]
        return list(filter(None, (rule.why_trusted(trusted, self.before) for rule in model.view(_vouchers))))

    @property
    def facts(self) -> Sequence[Fact]:
        return self.deduction.facts

    @property
    def rules(self) -> Sequence[Rule]:
        rules = self.deduction.rules
        if not lemmas_among(rules):
            return rules
        return list(dict.fromkeys(with_parents(rules, self.before.model, self.names.numbers)))

    @property
    def cases(self) -> tuple[Case, ...]:
        return self.move.cases

    @property
    def chain(self) -> list["Step"]:
        return [step for case in self.cases for step in case.steps]

    @property
    def is_broken(self) -> bool:
        """It ends on a rule that cannot hold."""
        return not self.deduction.conclusions and not self.lemma

    def inner(self) -> Iterator["Step"]:
        """The steps of its chain, and of theirs."""
        for step in self.chain:
            yield step
            yield from step.inner()

    def touched(self) -> list[Var]:
        return [fact.var for fact in self.changes] + [mark.fact.var for mark in self.upkeep]

    def emptied(self) -> Var | None:
        """A variable that it left with no candidate."""
        domains = self.after.domains
        return next(filterfalse(domains.__getitem__, self.touched()), None)

    def _settled_too(self) -> list[Fact]:
        """The parts of the answer that go without saying."""
        after = self.after
        narrowed = [var for var, values in self.changes if values.bit_count() > 1 and var.wording]
        marked = [var for (var, _), _, _ in self.upkeep]
        variables = dict.fromkeys([var for var in narrowed + marked if after.placed & var.bit])
        return [after.fact(var) for var in variables if var.answer and after[var]]

    def to_dict(self) -> dict[str, Json]:
        step = {
            "technique": self.technique,
            "kind": self.kind,
            "difficulty": self.difficulty,
            "text": self.text,
            "changes": [fact.to_dict(self.before[fact.var]) for fact in (*self.changes, *self._settled_too())],
            "facts": [fact.to_dict() for fact in dict.fromkeys(self.facts) if fact.values != fact.var.full],
            "rules": list(map(self.names.of, self.rules)),
            "chain": [inner.to_dict() for inner in self.chain],
        }
        if self.lemma:
            step["lemma"] = {"name": self.names.of(self.lemma), "text": self.names.in_text(self.lemma.statement)}
        if marked := {area.mark: list(map(str, cells_in(area.cells))) for area in self.areas if area.is_spoken_of}:
            step["marked"] = marked
        if self.cases:
            step["cases"] = [{"suppose": case.fact.to_dict(), "steps": len(case.steps)} for case in self.cases]
        return step

    def __repr__(self) -> str:
        return f"{self.title}. {self.text}"


def _without_a_picture(text: str, areas: Iterable[Area]) -> str:
    """With the cells by name, where the text points at their marks."""
    for area in areas:
        if not area.is_spoken_of:
            continue
        cells = named(area.cells)
        marked = "the hatched cells" if area.mark == HATCHED else f"the cells marked {area.mark}"
        if marked in text:
            text = text.replace(marked, cells)
        elif area.mark == HATCHED and "hatched area" in text:
            text = f"{text.replace('hatched area', 'area')} The area is {cells}."
        else:
            text = f"{text} {area}"
    return text


def size_of(steps: Iterable[Step]) -> int:
    """How many steps these are, with those of their chains."""
    return sum(1 + size_of(step.chain) for step in steps)


class Needs:
    """Facts that are still to be accounted for, while walking back along a trace."""

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self._excluded: dict[Var, int] = {}
        self._placed: set[Var] = set()
        self.add(facts)

    def add(self, facts: Iterable[tuple[Var, Values]]) -> None:
        excluded = self._excluded
        for var, values in facts:
            excluded[var] = excluded.get(var, 0) | var.full & ~values
            if var.announced and is_single(values):
                self._placed.add(var)

    def met_by(self, step: Step) -> bool:
        """Strike off what the step supplies. If it supplies anything, what it rests on is needed in turn."""
        used = False
        for mark in reversed(step.upkeep):
            if mark.fact.var in self._excluded and self._strike(mark.fact, step.before):
                self.add(mark.because)
                used = True
        for fact in step.changes:
            if fact.var in self._excluded and self._strike(fact, step.before):
                used = True
        if used:
            self.add(step.facts)
        return used

    def left(self) -> list[Fact]:
        return [var.without(values) for var, values in self._excluded.items() if values]

    def _strike(self, fact: Fact, before: State) -> bool:
        var, values = fact
        places = var in self._placed and is_single(values)
        if not places and not self._excluded[var] & before.domains[var] & ~values:
            return False
        self._excluded[var] &= values
        if places:
            self._placed.remove(var)
        return True


def needed(steps: Sequence[Step], needs: Needs) -> list[Step]:
    """The steps that the needs rest on, in order. What no step supplies stays in `needs`."""
    return [step for step in reversed(steps) if needs.met_by(step)][::-1]


def replay(steps: Iterable[Step], state: State) -> list[Step]:
    """The same moves made afresh from a state, as after some others were dropped."""
    made = []
    for step in steps:
        made.append(step.move.made(state))
        state = made[-1].after
    return made
