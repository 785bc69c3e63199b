"""A walkthrough's paragraphs: an idea under its heading, a stretch of routine work, or one step."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from attrs import frozen

from deducer.model.rule import Rule
from deducer.model.variables import Var
from deducer.reasoning.names import Names
from deducer.reasoning.steps import Step
from deducer.telling.headings import heading_of
from deducer.telling.ideas import Idea, with_their_lemmas
from deducer.telling.names import with_these_names
from deducer.telling.premises import is_hard, is_note
from deducer.telling.routine import Routine
from deducer.telling.sentences import run_together
from deducer.telling.weights import Weights

Tag = Literal["break-in", "key step", ""]

_LONGEST_ASIDE = 3
"""More routine entries than this get a paragraph of their own, or twice as many if they finish nothing."""


@frozen
class Paragraph:
    """Some steps in a row, which count from 1."""

    first: int
    steps: tuple[Step, ...]
    title: str
    text: str
    tag: Tag = ""
    is_fold: bool = False
    """Its words stand for its steps, into which it opens. If not, it is one step in full."""
    argued: tuple[Step, ...] = ()
    """The steps whose arguments a fold gives."""
    key: Step | None = None
    """The one that a fold is about, unless it is routine."""

    @staticmethod
    def of_step(number: int, step: Step, tag: Tag = "") -> "Paragraph":
        return Paragraph(number, (step,), step.title, step.text, tag)

    @property
    def last(self) -> int:
        return self.first + len(self.steps) - 1

    @property
    def label(self) -> str:
        return f"{self.first}-{self.last}" if len(self.steps) > 1 else str(self.first)

    def opened(self) -> list["Paragraph"]:
        return [Paragraph.of_step(number, step) for number, step in enumerate(self.steps, self.first)]


class Writer:
    """Goes once through a solve. Steps are known by their places, from 0."""

    def __init__(self, weights: Weights, ideas: Sequence[Idea], break_in: int | None) -> None:
        self._weights = weights
        self._steps = weights.steps
        self._ideas = ideas
        self._break_in = break_in
        self._told = {place for idea in ideas for place in idea.told}
        self._proofs_before = self._proofs()
        self._numbers = self._numbered()
        self._lettered: set[Var] = set()
        self._headings: set[str] = set()

    def _proofs(self) -> dict[int, list[int]]:
        """A lemma is proved just before the first step that is told with it, wherever the solve found it."""
        proofs: dict[int, list[int]] = {}
        proved: set[int] = set()
        for place in sorted(self._told):
            proofs[place] = sorted(with_their_lemmas(self._weights, {place}) - {place} - proved)
            proved.update(proofs[place])
        return proofs

    def _numbered(self) -> dict[Rule, str]:
        """The lemmas that are told count from 1 with no gap. If that is not how the steps count, it looks different."""
        proofs = [self._steps[place] for before in self._proofs_before.values() for place in before]
        own: dict[Rule, str] = {step.lemma: step.names.of(step.lemma) for step in proofs if step.lemma}
        if list(own.values()) == [f"({number})" for number in range(1, len(own) + 1)]:
            return own
        return {lemma: f"({_roman(number)})" for number, lemma in enumerate(own, 1)}

    def paragraphs(self) -> Iterator[Paragraph]:
        start = 0
        for idea in self._ideas:
            before = range(start, idea.told[0])
            if self._needs_a_paragraph(before):
                yield self._routine(before)
                start = before.stop
            yield self._idea(idea, range(start, idea.told[-1] + 1))
            start = idea.told[-1] + 1
        if start < len(self._steps):
            yield self._routine(range(start, len(self._steps)))

    def _needs_a_paragraph(self, places: range) -> bool:
        """If not, some steps that are not told are an aside in the next idea."""
        steps = self._steps_at(places)
        if sum(map(is_hard, steps)) > 1:
            return True
        entries = sum(not is_note(step) for step in steps)
        if entries <= _LONGEST_ASIDE:
            return False
        return entries > 2 * _LONGEST_ASIDE or places.start == 0 or Routine(steps).achievement is not None

    def _routine(self, places: range) -> Paragraph:
        steps = self._steps_at(places)
        routine = Routine(steps, self._wanted_after(places.stop))
        return Paragraph(places.start + 1, steps, routine.heading, self._with_its_letters(routine.text), is_fold=True)

    def _idea(self, idea: Idea, places: range) -> Paragraph:
        argued = {each: self._named(each) for place in idea.told for each in (*self._proofs_before[place], place)}
        key, is_break_in = argued[idea.key], idea.key == self._break_in
        title = heading_of(key, list(argued.values()), self._headings, is_break_in=is_break_in)
        self._headings.add(title)
        text = self._with_its_letters(run_together(self._sentences(places, argued)))
        tag: Tag = "break-in" if is_break_in else "key step"
        return Paragraph(places.start + 1, self._steps_at(places), title, text, tag, True, tuple(argued.values()), key)

    def _named(self, place: int) -> Step:
        """With the paragraphs' numbers for the lemmas that its text cites."""
        step = self._steps[place]
        names = Names({**step.names.numbers, **self._numbers}, self._steps[-1].names.letters)
        return with_these_names(step, names)

    def _sentences(self, places: range, argued: dict[int, Step]) -> Iterator[str]:
        said: set[str] = set()
        for is_told, alike in groupby(places, self._told.__contains__):
            run = list(alike)
            if not is_told:
                routine = Routine(self._steps_at(run), self._wanted_after(run[-1] + 1))
                said.update(map(str, routine.findings))
                yield from filter(None, [routine.aside])
                continue
            for place in run:
                for each in (*self._proofs_before[place], place):
                    yield from _new_sentences(argued[each], said)

    def _wanted_after(self, start: int) -> Iterator[Var]:
        """What the steps that are told next rest on, to the end of their idea."""
        idea = next((idea for idea in self._ideas if idea.told[-1] >= start), None)
        if idea is None:
            return
        for place in idea.told:
            if place >= start:
                yield from (fact.var for fact in self._steps[place].facts)

    def _with_its_letters(self, text: str) -> str:
        """A total gets its letter where the text first uses that."""
        names = self._steps[-1].names
        new = [total for total in names.letters_in(text) if total not in self._lettered]
        self._lettered.update(new)
        so_far = Names(letters={total: names.letters[total] for total in names.letters if total in self._lettered})
        return f"{names.introduction(new)} {so_far.in_text(text)}".strip()

    def _steps_at(self, places: Sequence[int]) -> tuple[Step, ...]:
        return tuple(self._steps[place] for place in places)


def _roman(number: int) -> str:
    tens, units = divmod(number, 10)
    return "x" * tens + ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")[units]


def _new_sentences(step: Step, said: set[str]) -> Iterator[str]:
    """Its argument, but for the openings that the paragraph has had already."""
    text = step.argument
    while True:
        opening, stop, rest = text.partition(". ")
        if not stop or opening not in said:
            break
        text = rest
    yield text
    said.add(opening)
    if step.lemma:
        said.add(f"By {step.names.of(step.lemma)}, {step.names.in_text(step.lemma.statement)}")
