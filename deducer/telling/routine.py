"""Routine work, told by what it finds and not by how. All that is said holds on the board where the work ends."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Protocol, runtime_checkable

from deducer.basics.bits import union
from deducer.basics.board import Cells
from deducer.basics.words import agree, capital, clauses, grouped, kind_of, listed, plural, with_article
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.steps import Step
from deducer.telling.findings import in_words, is_a_number, outcome
from deducer.telling.places import part_with
from deducer.telling.premises import ADVANCED, ROUTINE, placed_by, twist_of
from deducer.telling.weights import is_special

_MOST_FACTS, _MOST_CLUES, _MOST_FINISHED, _MOST_HARD = 4, 3, 3, 2
_MOST_MEANS = 2
_LONGEST_FIRST_STEP = 35
_MOST_CANDIDATES = 3
_MOST_OF_IT = 0.7


@runtime_checkable
class Builder(Protocol):
    """A rule whose answer comes in parts that are no rules themselves, such as crosses or regions."""

    def finished(self, state: State) -> Iterable[str]:
        """The names of the parts that are complete: `the cross at r2c3`."""


def _builders(model: Model) -> list[Builder]:
    return [rule for rule in (*model.rules, *model.answers) if isinstance(rule, Builder)]


class Routine:
    """Some steps in a row. What comes next cites the `wanted` variables."""

    def __init__(self, steps: Sequence[Step], wanted: Iterable[Var] = ()) -> None:
        self.steps = steps
        self.start, self.end = steps[0].before, steps[-1].after
        self.model = self.end.model
        self._wanted = list(dict.fromkeys(wanted))
        self._settled = [var for step in steps for var in placed_by(step) if var.answer or var.supposed]
        self._cells = union(var.cells for var in self._settled) & self.model.board.all

    @property
    def is_the_end(self) -> bool:
        return all(self.end.is_placed(var) for var in self.model.variables if var.answer)

    @property
    def heading(self) -> str:
        if self.is_the_end:
            return "The finish" if self.start is not self.model.start else "The solve"
        if self.start is self.model.start:
            return "The opening"
        part = part_with(self._cells or self._narrowed, self.model.board)
        return capital(part.name) if part else "Across the grid"

    @property
    def text(self) -> str:
        """For a paragraph of its own: where it starts, how far it gets, and what the reader must take from it."""
        first = self._first_found if self.start is not self.model.start else []
        start = self._first_step or _saying("now ", first)
        rest = [fact for fact in self._findings if fact not in first]
        if self._cells or self.is_the_end:
            lead = "on the way, " if self.is_the_end else "note that "
            sentences = [start, self._route, self._progress, self._hard_steps, _saying(lead, rest)]
        else:
            sentences = [start, self.aside or f"{self._route} {self._progress}".strip()]
        return " ".join(filter(None, sentences))

    @property
    def aside(self) -> str:
        """For a few steps between others that are told: just what those take from them."""
        facts = self._findings
        behind = [step for step in self.steps if any(var == fact.var for var, _ in step.changes for fact in facts)]
        clues = _clues_of(behind)
        lead = f"from {grouped(clues)}, " if 0 < len(clues) <= _MOST_CLUES else "routine work shows that "
        return " ".join(filter(None, [self._hard_steps, _saying(lead, facts)]))

    # How far it gets

    @property
    def _first_found(self) -> list[Fact]:
        """What a reader can write in at once."""
        easy = takewhile(lambda step: step.difficulty < ROUTINE, self.steps[:_MOST_FACTS])
        placed = (step.after.fact(var) for step in easy for var, _ in step.changes if step.after.is_placed(var))
        return [fact for fact in placed if is_a_number(fact)][: _MOST_FACTS - 1]

    @cached_property
    def _first_step(self) -> str:
        """A reader who has an empty grid needs to be shown one way in."""
        step = self.steps[0]
        is_plain = step.kind == "technique" and not step.names.letters_in(step.argument) and not step.lemma
        is_brief = len(step.argument.split()) <= _LONGEST_FIRST_STEP
        return step.argument if self.start is self.model.start and is_plain and is_brief else ""

    @property
    def _route(self) -> str:
        """The first clues to turn to, in their order."""
        clues = self._clues_in_order
        if not clues:
            return ""
        start = "Start with" if self.start is self.model.start and not self._first_step else "Go on with"
        return f"{start} {grouped(clues[:_MOST_CLUES])}."

    @property
    def _clues_in_order(self) -> list[str]:
        steps = self.steps[1:] if self._first_step else self.steps
        plain = (step for step in steps if step.difficulty < ADVANCED and not step.lemma)
        return list(dict.fromkeys(rule.name for step in plain for rule in step.rules if is_special(rule)))

    @property
    def _progress(self) -> str:
        verb, what = self._achievement
        means = self._means
        if not means:
            return f"That {verb}s {what}."
        then = "then " if self._route or self._first_step else ""
        is_plural = len(means) > 1 or not means[0].split()[0].endswith("ing")
        return capital(f"{listed(means)} {then}{verb}{'' if is_plural else 's'} {what}.")

    @property
    def _means(self) -> list[str]:
        """What else the work is done with: `the other cages`, `singles`, `avoiding checkerboards`."""
        plain = [step for step in self.steps if not step.cases]
        others = self._clues_in_order[_MOST_CLUES:]
        kinds = list(dict.fromkeys(map(kind_of, others)))
        means = [f"the other {plural(kinds[0]) if len(kinds) == 1 else 'clues'}"] if others else []
        by_houses = [step for step in plain if step.rules and all(rule.goes_without_saying for rule in step.rules)]
        if by_houses:
            is_singles = all(step.after.placed != step.before.placed for step in by_houses)
            means.append("singles" if is_singles else "pencil marks")
        habits = Counter(rule.in_practice for step in plain for rule in step.rules if rule.in_practice)
        return [*means, *(habit for habit, _ in habits.most_common(_MOST_MEANS - len(means)))]

    @property
    def _achievement(self) -> tuple[str, str]:
        """A verb and its object."""
        if self.is_the_end:
            return "settle", "the rest of the grid" if self.start is not self.model.start else "the whole grid"
        finished = self._finished
        if finished:
            more = ", among others" if len(finished) > _MOST_FINISHED else ""
            return "complete", f"{grouped(finished[:_MOST_FINISHED])}{more}"
        part = part_with(self._cells or self._narrowed, self.model.board)
        if not self._cells:
            return "narrow", f"the options in {part}" if part else "the options"
        cells = part.cells if part else self.model.board.all
        if (cells & ~self._open).bit_count() >= _MOST_OF_IT * cells.bit_count() and self._is_much_of(cells):
            return "settle", f"{'most of ' if cells & self._open else ''}{part or 'the grid'}"
        few = "a few cells" if self._cells.bit_count() <= 2 * _MOST_FACTS else "a good many cells"
        return "settle", f"{few} in {part}" if part else few

    def _is_much_of(self, cells: Cells) -> bool:
        return 3 * (self._cells & cells).bit_count() >= cells.bit_count()

    @property
    def _open(self) -> Cells:
        return union(var.cells for var in self.model.variables if var.answer and not self.end.is_placed(var))

    @property
    def _narrowed(self) -> Cells:
        return union(fact.var.cells for step in self.steps for fact in step.changes)

    @property
    def _finished(self) -> list[str]:
        """The parts of the answer that it completes, or else the houses and the like, the largest first."""
        builders = self.model.view(_builders)
        before = {name for builder in builders for name in builder.finished(self.start)}
        parts = [name for builder in builders for name in builder.finished(self.end) if name not in before]
        if parts:
            return parts
        groups = [rule for rule in self.model.rules if rule.goes_without_saying and self._fills(rule)]
        groups.sort(key=lambda rule: -(rule.where & self._cells).bit_count())
        kind = groups[0].name.split()[0] if groups else ""
        return sorted(rule.name for rule in groups if rule.name.split()[0] == kind)

    def _fills(self, rule: Rule) -> bool:
        return all(map(self.end.is_placed, rule.variables)) and not all(map(self.start.is_placed, rule.variables))

    # What the reader must take from it

    @property
    def _hard_steps(self) -> str:
        """What is not routine is never passed off as that."""
        hard = [step for step in self.steps if step.difficulty >= ADVANCED and not step.lemma]
        if len(hard) > _MOST_HARD:
            kinds = listed(dict.fromkeys(_kind(step, is_plural=True) for step in hard))
            placing = [step for step in hard if placed_by(step)]
            found = [fact for step in [*placing, *hard][: _MOST_FACTS - 1] for fact in outcome(step)[:1]]
            return f"It takes {kinds} too, which show among other things that {in_words(list(dict.fromkeys(found)))}."
        found_by: dict[str, list[Fact]] = defaultdict(list)
        for step in hard:
            found_by[_kind(step)] += outcome(step)
        latest = {kind: list({fact.var: fact for fact in facts}.values()) for kind, facts in found_by.items()}
        shown = [f"{kind} shows that {in_words(facts[:_MOST_FACTS])}" for kind, facts in latest.items()]
        return capital(f"{clauses(shown)}.") if shown else ""

    @property
    def _findings(self) -> list[Fact]:
        """What it settles of the whole puzzle, and what the next argument takes from it."""
        said = {fact.var for step in self.steps if step.difficulty >= ADVANCED for fact in step.changes}
        twists = [self.end.fact(fact.var) for fact in filter(None, map(twist_of, self.steps)) if fact.var not in said]
        said |= {fact.var for fact in self.steps[0].changes} if self._first_step else set()
        changed = {var for step in self.steps for var, _ in step.changes}
        wanted = [self.end.fact(var) for var in self._wanted if var in changed and var not in said]
        placed = [fact for fact in wanted if self.end.is_placed(fact.var)]
        narrowed = [fact for fact in wanted if fact not in placed and _is_worth_saying(fact)]
        return list(dict.fromkeys([*twists[:2], *placed, *narrowed]))[:_MOST_FACTS]


def _clues_of(steps: Iterable[Step]) -> list[Rule]:
    """The most used first."""
    uses = Counter(rule for step in steps for rule in step.rules if is_special(rule))
    return list({rule.name: rule for rule, _ in uses.most_common()}.values())


def _saying(lead: str, facts: Sequence[Fact]) -> str:
    return capital(f"{lead}{in_words(facts)}.") if facts else ""


def _is_worth_saying(fact: Fact) -> bool:
    is_few_digits = fact.var.announced and fact.var.answer and 1 < fact.values.bit_count() <= _MOST_CANDIDATES
    return is_few_digits or fact.var.letter is not None


def _kind(step: Step, *, is_plural: bool = False) -> str:
    if step.kind == "search":
        return "computer search"
    if step.cases:
        return agree(1 + is_plural, "a what-if", "what-ifs")
    clues = [rule for rule in step.rules if is_special(rule)]
    if is_plural:
        return "longer arguments"
    if 0 < len(clues) <= 2:
        return f"a longer look at {grouped(clues)}"
    is_plain = step.rules and all(rule.goes_without_saying for rule in step.rules)
    return with_article(step.title) if is_plain else "a longer argument"
