"""The solve path: which steps matter, which are routine, and the whole in a few sentences."""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from math import ceil
from typing import Literal, get_args

from attrs import frozen

from deducer.basics.bits import bits
from deducer.basics.board import cells_in
from deducer.basics.words import count
from deducer.errors import unknown
from deducer.reasoning.steps import Step, size_of
from deducer.telling.gist import idea, run_text, technique_of, techniques_of
from deducer.telling.premises import ADVANCED, ROUTINE, is_note, placed_by, premises_of, shares_of, twist_of

Detail = Literal["key", "normal", "full"]
Tag = Literal["break-in", "key step", ""]

_LOCAL = 2.0
"""The difficulty of the local patterns. From here on a step can be the way in, though it is routine once seen."""
_LEAST_SHARE = 1 / 3
"""Of the solve, that must hang on an easy step for it to be the way in."""
_TWIST = 1.5
"""What a twist adds to the interest of a step, as difficulty."""
_SHARE_OF_PEAK, _KEY_SHARE_OF_PEAK = 0.6, 0.8
_MOST_KEY_STEPS, _MOST_KEY_STEPS_IF_EASY = 6, 3
_MOST_LEADING_UP, _MOST_TWISTS = 3, 8
_LONGEST_FOLD, _FOLD_SLACK = 20, 3
_LONGEST_QUOTED = 200


@frozen
class Paragraph:
    """One step, or a fold of several in a row. Steps count from 1."""

    first: int
    steps: tuple[Step, ...]
    tag: Tag = ""

    @property
    def is_fold(self) -> bool:
        return len(self.steps) > 1

    @property
    def last(self) -> int:
        return self.first + len(self.steps) - 1

    @property
    def label(self) -> str:
        return f"{self.first}-{self.last}" if self.is_fold else str(self.first)

    @property
    def title(self) -> str:
        if not self.is_fold:
            return self.steps[0].title
        routine = all(step.difficulty < ADVANCED for step in self.steps)
        return f"{len(self.steps)} {'routine' if routine else 'more'} steps"

    @property
    def text(self) -> str:
        return run_text(self.steps) if self.is_fold else self.steps[0].text

    def opened(self) -> list["Paragraph"]:
        return [Paragraph(number, (step,)) for number, step in enumerate(self.steps, self.first)]


@frozen(slots=False)
class SolvePath:
    steps: tuple[Step, ...]
    finished: bool
    """The steps reach the solution."""
    named_break_in: str = ""
    """The setter's own: a cell, a clue or a technique."""

    @cached_property
    def premises(self) -> list[int]:
        return premises_of(self.steps)

    @cached_property
    def break_in(self) -> int | None:
        """The early idea that most of the solve hangs on. A puzzle of singles has none."""
        if self._setters_break_in:
            return self._setters_break_in
        ideas = [number for number in self._numbers if self._is_idea(number)]
        if not ideas:
            return None
        written_before = [0, *accumulate(number not in self._notes for number in self._numbers)]

        def earliness(number: int) -> float:
            return 1 - written_before[number - 1] / (written_before[-1] + 1)

        return max(ideas, key=lambda number: self._weight(number) * earliness(number))

    @cached_property
    def key(self) -> list[int]:
        """The break-in, the twists, and the hard steps that most hangs on. One that repeats the last is none."""
        hard = [n for n in self._numbers if self._step(n).difficulty >= self._hard_from and not self._repeats(n)]
        if not self.break_in:
            return _first_few([*self._twists[:1], *self._varied(hard)], _MOST_KEY_STEPS_IF_EASY)
        key_from = self._share_of_peak(_KEY_SHARE_OF_PEAK)
        hard = [n for n in hard if self._step(n).difficulty >= key_from]
        hard.sort(key=lambda n: -self._step(n).difficulty * (1 + self._shares[n - 1]))
        hardest = max(hard, key=self._hardness, default=self.break_in)
        twists = self._twists[: _MOST_KEY_STEPS // 2]
        # The notes that lead up to these are told with them.
        leading_up = {n for number in (self.break_in, *twists) for n in self._lead_up(number)}
        others = [n for n in (hardest, *twists, *self._varied(hard)) if n not in leading_up]
        return _first_few([self.break_in, *others], _MOST_KEY_STEPS)

    @property
    def phases(self) -> list[range]:
        """The steps, cut where the work towards each key step begins."""
        lead_ins = [min([number, *self._lead_up(number)]) for number in self.key]
        starts = sorted({1, *lead_ins, len(self.steps) + 1})
        return [range(start, end) for start, end in pairwise(starts)]

    def tag(self, number: int) -> Tag:
        if number == self.break_in:
            return "break-in"
        return "key step" if number in self.key else ""

    def paragraphs(self, detail: Detail = "normal") -> list[Paragraph]:
        if detail not in get_args(Detail):
            raise unknown("detail", str(detail), get_args(Detail))
        paragraphs = []
        shown = self._shown(detail)
        for is_shown, run in groupby(self._numbers, lambda number: number in shown):
            numbers = list(run)
            beyond = numbers[-1] + 1
            starts = [*numbers, beyond] if is_shown else self._fold_starts(numbers[0], beyond)
            paragraphs += [Paragraph(n, self.steps[n - 1 : end - 1], self.tag(n)) for n, end in pairwise(starts)]
        return paragraphs

    @property
    def summary(self) -> str:
        """The ideas of the solve in a few sentences, or none if there is no step."""
        total, break_in = len(self.steps), self.break_in
        if not total:
            return ""
        length = f"The solve takes {count(total, 'step')}" if self.finished else f"Logic goes {count(total, 'step')}"
        hardest = max(self.key, key=self._hardness)
        sentences = [f"{length}."]
        if break_in is None:
            sentences = [f"{length}, with nothing harder than {technique_of(self._step(hardest))}."]
            first = self.steps[0]
            sentences.append(f"Here is the first. {first.text}" if _is_quotable(first) else f"To start, {idea(first)}.")
            sentences += [f"Step {n} shows that {idea(self._step(n))}." for n in self._twists[:1] if n > 1]
        else:
            sentences += [self._break_in_text(break_in), *self._later_ideas(break_in, hardest)]
        names = self.steps[-1].names
        sentences.append(names.introduction(names.letters))
        if self.named_break_in.strip() and not self._setters_break_in:
            sentences.append(f"The file names {self.named_break_in!r} as the break-in, but no step has to do with it.")
        return " ".join(filter(None, sentences))

    def _break_in_text(self, number: int) -> str:
        step, lead_up = self._step(number), self._lead_up(number)
        after = f", prepared {techniques_of([self._step(n) for n in lead_up])}" if lead_up else ""
        if _is_quotable(step):
            return f"The break-in is step {number}{after}. {step.text}"
        return f"The break-in is step {number}{after}: {idea(step)}."

    def _later_ideas(self, break_in: int, hardest: int) -> Iterator[str]:
        told = {n for n in self.key if n in self._twists}
        if self._hardness(hardest) > self._hardness(break_in) and hardest not in self._lead_up(break_in):
            told.add(hardest)
        for number in sorted(told - {break_in}):
            lead = f"The hardest is step {number}, which shows"
            if number in self._twists:
                lead = f"{'Step' if number > break_in else 'Before it, step'} {number} shows"
            yield f"{lead} that {idea(self._step(number))}."
        notable = max(self._hard_from, ROUTINE)
        last = max(n for n in self._numbers if n in self.key or self._step(n).difficulty >= notable)
        rest = self.steps[last:]
        if self.finished and len(rest) > 1:
            yield f"After step {last} the rest is routine, {techniques_of(rest)}."

    @property
    def _numbers(self) -> range:
        return range(1, len(self.steps) + 1)

    def _step(self, number: int) -> Step:
        return self.steps[number - 1]

    @cached_property
    def _notes(self) -> set[int]:
        return {number for number, step in enumerate(self.steps, 1) if is_note(step)}

    @cached_property
    def _peak(self) -> float:
        return max((step.difficulty for step in self.steps), default=0.0)

    @cached_property
    def _hard_from(self) -> float:
        """From this difficulty on a step is hard for this puzzle."""
        return min(self._peak, self._share_of_peak(_SHARE_OF_PEAK))

    def _share_of_peak(self, share: float) -> float:
        """It is kept between the routine and the advanced."""
        return max(ROUTINE, min(ADVANCED, share * self._peak))

    @cached_property
    def _shares(self) -> list[float]:
        return shares_of(self.steps, self.premises)

    @cached_property
    def _twists(self) -> list[int]:
        """The first few. Where there are dozens, as with a false clue in each room, the rest are routine."""
        return [number for number, step in enumerate(self.steps, 1) if twist_of(step)][:_MOST_TWISTS]

    @cached_property
    def _setters_break_in(self) -> int | None:
        """The first step that settles the cell, or else that uses the clue or the technique."""
        name = " ".join(self.named_break_in.casefold().split())
        if not name:
            return None
        for number, step in enumerate(self.steps, 1):
            if any(str(cell) == name for var in placed_by(step) if var.layer for cell in cells_in(var.cells)):
                return number
        for number, step in enumerate(self.steps, 1):
            rules = (word for rule in step.rules for word in (rule.clue or "", rule.name))
            if name in map(str.casefold, (step.technique, step.title, *rules)):
                return number
        return None

    def _hardness(self, number: int) -> tuple[float, int]:
        return self._step(number).difficulty, size_of(self._step(number).chain)

    def _is_idea(self, number: int) -> bool:
        """It is more than a single, or comes of notes that are, and it shows on the board."""
        step = self._step(number)
        if number in self._notes and not _shows_on_the_board(step):
            return False
        if step.difficulty >= ROUTINE or (self._peak >= ROUTINE and self._unseen_effort(number) >= ROUTINE):
            return True
        from_a_clue = step.difficulty >= _LOCAL and any(rule.clue for rule in step.rules)
        is_wide = step.difficulty > _LOCAL and len(step.changes) > 1
        return (from_a_clue or is_wide or number in self._twists) and self._shares[number - 1] >= _LEAST_SHARE

    def _unseen_effort(self, number: int) -> float:
        """The hardest of the notes just before a step that show nothing of the answer themselves."""
        notes = map(self._step, self._lead_up(number))
        unseen = (note for note in notes if not _shows_on_the_board(note))
        return max((note.difficulty for note in unseen), default=0.0)

    def _weight(self, number: int) -> float:
        """How much of an idea it is, times how much hangs on it. All advanced steps are ideas enough."""
        difficulty = min(max(self._step(number).difficulty, self._unseen_effort(number)), ADVANCED)
        interest = difficulty - 1
        if number in self._twists:
            interest += _TWIST
        return interest * self._shares[number - 1]

    def _cites(self, number: int, earlier: int) -> bool:
        premises = self.premises[number - 1]
        return bool(premises >> (earlier - 1) & 1)

    def _lead_up(self, number: int) -> list[int]:
        """The notes that come just before a step, and that it rests on."""
        found: list[int] = []
        earlier = number - 1
        while earlier in self._notes:
            if any(self._cites(later, earlier) for later in (number, *found)):
                found.append(earlier)
            earlier -= 1
        return found[::-1]

    def _repeats(self, number: int) -> bool:
        is_alike = number > 1 and self._step(number).technique == self._step(number - 1).technique
        return is_alike and self._hardness(number) <= self._hardness(number - 1)

    def _varied(self, numbers: list[int]) -> list[int]:
        """The first of each technique, and every advanced step."""
        firsts = {self._step(number).technique: number for number in reversed(numbers)}
        return [n for n in numbers if n in firsts.values() or self._step(n).difficulty >= ADVANCED]

    def _shown(self, detail: Detail) -> set[int]:
        """A lemma is shown if a step that is shown cites it."""
        shown = set(self._for_their_own_sake(detail))
        for number in reversed(self._numbers):
            if number in shown:
                shown.update(self._lemmas_cited(number))
        return shown

    def _lemmas_cited(self, number: int) -> Iterator[int]:
        return (premise + 1 for premise in bits(self.premises[number - 1]) if self.steps[premise].lemma)

    def _for_their_own_sake(self, detail: Detail) -> Iterator[int]:
        """Normal detail adds the first step, every advanced one, the first use of each notable technique, and the
        hardest of the notes that lead up to the break-in or to a twist.
        """
        yield from self._numbers if detail == "full" else [*self.key, *self._twists]
        if detail != "normal":
            return
        for number in filter(None, [self.break_in, *self._twists]):
            yield from sorted(self._lead_up(number), key=lambda n: (self._step(n).difficulty, n))[-_MOST_LEADING_UP:]
        met = set()
        notable = min(ROUTINE, _SHARE_OF_PEAK * self._peak)
        for number, step in enumerate(self.steps, 1):
            is_new = step.technique not in met and (number == 1 or step.difficulty >= notable)
            if is_new:
                met.add(step.technique)
            if is_new or step.difficulty >= ADVANCED:
                yield number

    def _fold_starts(self, first: int, end: int) -> list[int]:
        """Even folds, and last their end. A cut moves a little if it can then part no step from one that it needs."""
        starts = [first]
        while end - starts[-1] > _LONGEST_FOLD:
            start = starts[-1]
            folds = ceil((end - start) / _LONGEST_FOLD)
            even = start + (end - start) // folds
            earliest = max(end - (folds - 1) * _LONGEST_FOLD, even - _FOLD_SLACK)
            latest = min(start + _LONGEST_FOLD, even + _FOLD_SLACK)
            cuts = range(earliest, latest + 1)
            starts.append(min(cuts, key=lambda cut: (self._cites(cut, cut - 1), abs(cut - even))))
        return [*starts, end]


def _first_few(numbers: list[int], most: int) -> list[int]:
    """The first that differ, put in the order of the solve."""
    different = list(dict.fromkeys(numbers))
    return sorted(different[:most])


def _shows_on_the_board(step: Step) -> bool:
    return any(fact.var.answer and fact.var.cells for fact in step.changes)


def _is_quotable(step: Step) -> bool:
    return len(step.text) <= _LONGEST_QUOTED and not step.cases
