"""Routine work, told by what it finds and not by how. All that is said holds on the board where the work ends."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Protocol, runtime_checkable

from deducer.basics.bits import union
from deducer.basics.board import Cells
from deducer.basics.words import agree, capital, grouped, listed
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.steps import Step
from deducer.rules.shading.layer import SHADED, Shading
from deducer.telling.findings import in_words, is_a_number
from deducer.telling.mentions import mention, said_with, what_they_are, worth_a_mention
from deducer.telling.places import part_with
from deducer.telling.premises import (
    ADVANCED,
    ROUTINE,
    is_about_helpers,
    is_by_houses,
    is_hard,
    names_a_helper,
    placed_by,
    twist_of,
)
from deducer.telling.weights import is_special

_MOST_FACTS, _MOST_CLUES, _MOST_FINISHED = 4, 3, 3
_STEPS_A_MENTION, _MOST_MENTIONS = 12, 3
_MOST_MEANS = 2
_LAST_FOUND = 2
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
        self._wanted = [var for var in dict.fromkeys(wanted) if var not in self.model.hidden]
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
        told = union(fact.var.cells for fact in self.findings)
        return capital(part.name) if part and not told & ~part.cells else "What follows"

    @property
    def text(self) -> str:
        """For a paragraph of its own: where it starts, how far it gets, and what the reader must take from it."""
        start = self._first_step or _shown_by(self._easy_start, self._first_found, "now ")
        mentions = [mention(step, self.steps) for step in self._mentioned]
        said = {var for step in (*self._easy_start, *self._mentioned) for var, _ in step.changes}
        said |= {var for step in self._mentioned for var, _ in said_with(step, self.steps)}
        rest = [fact for fact in self.findings if fact.var not in said]
        achievement = ("settle", self._all_that_is_left) if self.is_the_end else self.achievement
        if achievement:
            twists = [fact for fact in rest if fact.var.answer and not fact.var.cells]
            return _joined(start, *mentions, self._work(*achievement), _saying("it turns out that ", twists))
        found = [fact for fact in self._signs_placed if fact.var not in said] or rest
        if not found and not mentions:
            found = [fact for fact in self._last_found if fact.var not in said]
        if found:
            return _joined(start, *mentions, self._work("show", f"that {in_words(found)}"))
        is_all_said = (start or mentions) and not self._has_other_hard_steps
        return _joined(start, *mentions, "" if is_all_said else self._work("narrow", "the options"))

    @property
    def aside(self) -> str:
        """For a few steps between others that are told: just what those take from them."""
        facts = self.findings
        variables = {fact.var for fact in facts}
        behind = [step for step in self.steps if any(var in variables for var, _ in step.changes)]
        hard_steps = (mention(step, self.steps) for step in self.steps if is_hard(step) and not is_about_helpers(step))
        return _joined(*hard_steps, _shown_by(behind, facts, "routine work shows that "))

    # How far it gets

    @cached_property
    def _easy_start(self) -> list[Step]:
        """The easy ones that open it, up to the last that places a digit."""
        if self.start is self.model.start:
            return []
        easy = list(takewhile(lambda step: step.difficulty < ROUTINE, self.steps[: _MOST_FACTS - 1]))
        while easy and not _numbers_placed(easy[-1]):
            easy.pop()
        return easy

    @property
    def _first_found(self) -> list[Fact]:
        """What a reader can write in at once."""
        placed = dict.fromkeys(fact for step in self._easy_start for fact in _numbers_placed(step))
        return list(placed)[: _MOST_FACTS - 1]

    @cached_property
    def _first_step(self) -> str:
        """A reader who has an empty grid needs to be shown one way in."""
        step = self.steps[0]
        is_plain = step.kind == "technique" and not step.names.letters_in(step.argument) and not step.lemma
        is_brief = len(step.argument.split()) <= _LONGEST_FIRST_STEP
        if names_a_helper(step):
            return ""
        return step.argument if self.start is self.model.start and is_plain and is_brief else ""

    @property
    def _signs_placed(self) -> list[Fact]:
        """Where a shade has a sign, as a star has, those are what a solver counts as progress."""
        facts = (self.end.fact(var) for var in self._settled if isinstance(var.layer, Shading) and var.layer.sign)
        return [fact for fact in facts if fact.values == 1 << SHADED][:_MOST_FACTS]

    @property
    def _last_found(self) -> list[Fact]:
        """How far the plain steps get."""
        untold = self.steps[1:] if self._first_step else self.steps
        plain = [step for step in untold if step.difficulty < ADVANCED]
        placed = [var for step in plain for var in placed_by(step) if var.answer]
        return [self.end.fact(var) for var in placed[-_LAST_FOUND:]]

    @cached_property
    def _after_the_start(self) -> Sequence[Step]:
        return self.steps[1 if self._first_step else len(self._easy_start) :]

    @cached_property
    def _mentioned(self) -> list[Step]:
        most = 1 + len(self.steps) // _STEPS_A_MENTION + any(map(is_hard, self.steps))
        return worth_a_mention(self._after_the_start, min(most, _MOST_MENTIONS) - bool(self._easy_start))

    @property
    def _has_other_hard_steps(self) -> bool:
        return any(is_hard(step) and step not in self._mentioned for step in self.steps)

    @property
    def _all_that_is_left(self) -> str:
        return "the whole grid" if self.start is self.model.start else "the rest of the grid"

    def _work(self, verb: str, what: str) -> str:
        """What the other steps are done with, and to what end. Hard ones are never passed off as routine."""
        others = [step for step in self._after_the_start if step not in self._mentioned]
        special = [rule for step in others for rule in step.rules if is_special(rule)]
        which = "the other" if self.start is not self.model.start or len(others) < len(self.steps) else "the"
        clues = [f"{which} {what_they_are(special)}"] if special else []
        means = [*clues, *_means_of(others)][:_MOST_MEANS] or _means_of(self.steps)
        if self._has_other_hard_steps:
            means = [*means[:1], "further hard steps" if self._mentioned else "some hard steps"]
        if not means:
            return f"That {verb}s {what}."
        then = "then " if len(others) < len(self.steps) else ""
        is_plural = len(means) > 1 or not _is_a_habit(means[0])
        return capital(f"{listed(means)} {then}{verb}{'' if is_plural else 's'} {what}.")

    @property
    def achievement(self) -> tuple[str, str] | None:
        """A verb and its object, if it finishes something that has a name."""
        if self._places_the_last_digit:
            return "place", "all the other digits"
        finished = self._finished
        if finished:
            more = ", among others" if len(finished) > _MOST_FINISHED else ""
            return "complete", f"{grouped(finished[:_MOST_FINISHED])}{more}"
        part = part_with(self._cells, self.model.board)
        cells = part.cells if part else self.model.board.all
        if (cells & ~self._open).bit_count() >= _MOST_OF_IT * cells.bit_count() and self._is_much_of(cells):
            return "settle", f"{'most of ' if cells & self._open else ''}{part or 'the grid'}"
        return None

    @property
    def _places_the_last_digit(self) -> bool:
        digits = [var for var in self.model.variables if var.is_digit]
        return all(map(self.end.is_placed, digits)) and not all(map(self.start.is_placed, digits))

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

    @cached_property
    def findings(self) -> list[Fact]:
        """What it settles of the whole puzzle, and what the next argument takes from it."""
        said = {fact.var for step in self.steps if step.difficulty >= ADVANCED for fact in step.changes}
        twists = [self.end.fact(fact.var) for fact in filter(None, map(twist_of, self.steps)) if fact.var not in said]
        said |= {fact.var for fact in self.steps[0].changes} if self._first_step else set()
        changed = {var for step in self.steps for var, _ in step.changes}
        wanted = [self.end.fact(var) for var in self._wanted if var in changed and var not in said]
        placed = [fact for fact in wanted if self.end.is_placed(fact.var)]
        narrowed = [fact for fact in wanted if fact not in placed and _is_worth_saying(fact)]
        return list(dict.fromkeys([*twists[:2], *placed, *narrowed]))[:_MOST_FACTS]


def _numbers_placed(step: Step) -> list[Fact]:
    return [fact for var, _ in step.changes if is_a_number(fact := step.after.fact(var))]


def _means_of(steps: Sequence[Step]) -> list[str]:
    """What some work is done with, besides clues: `singles`, `avoiding checkerboards`."""
    plain = [step for step in steps if not step.cases]
    means = []
    by_houses = [step for step in plain if is_by_houses(step)]
    if by_houses:
        is_singles = all(step.after.placed != step.before.placed for step in by_houses)
        means.append("singles" if is_singles else "pencil marks")
    habits = Counter(rule.in_practice for step in plain for rule in step.rules if rule.in_practice)
    return [*means, *(habit for habit, _ in habits.most_common(_MOST_MEANS - len(means)))]


def _shown_by(steps: Sequence[Step], facts: Sequence[Fact], otherwise: str) -> str:
    """`The battle in row 3, with singles, shows that r3c1 = 4.` The steps' clues are named if they are few."""
    rules = (rule for step in steps for rule in step.rules)
    uses = Counter(rule.name for rule in rules if is_special(rule) and not rule.is_void(steps[-1].after))
    clues = [name for name, _ in uses.most_common()]
    if not 0 < len(clues) <= _MOST_CLUES:
        return _saying(otherwise, facts)
    others = _means_of([step for step in steps if not any(map(is_special, step.rules))])[:1]
    with_others = "".join(f", {'by' if _is_a_habit(means) else 'with'} {means}," for means in others)
    return _saying(f"{grouped(clues)}{with_others} {agree(len(clues), 'shows', 'show')} that ", facts)


def _saying(lead: str, facts: Sequence[Fact]) -> str:
    return capital(f"{lead}{in_words(facts)}.") if facts else ""


def _is_worth_saying(fact: Fact) -> bool:
    is_few_digits = fact.var.announced and fact.var.answer and 1 < fact.values.bit_count() <= _MOST_CANDIDATES
    return is_few_digits or fact.var.letter is not None


def _is_a_habit(means: str) -> bool:
    """As `avoiding checkerboards` is, and `singles` is not."""
    return means.split(maxsplit=1)[0].endswith("ing")


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
