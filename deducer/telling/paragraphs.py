"""A walkthrough's paragraphs: an idea under its heading, a stretch of routine work, or one step."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from attrs import frozen

from deducer.model.variables import Var
from deducer.reasoning.steps import Step
from deducer.telling.headings import heading_of
from deducer.telling.ideas import Idea, with_their_lemmas
from deducer.telling.routine import Routine
from deducer.telling.weights import Weights

Tag = Literal["break-in", "key step", ""]

_LONGEST_ASIDE = 5
"""More routine steps than this get a paragraph of their own."""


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
        self._steps = weights.steps
        self._ideas = ideas
        self._break_in = break_in
        self._told = with_their_lemmas(weights, {place for idea in ideas for place in idea.told})
        self._lettered: set[Var] = set()

    def paragraphs(self) -> Iterator[Paragraph]:
        start = 0
        for idea in self._ideas:
            first = self._first_of(idea, start)
            if first - start > _LONGEST_ASIDE:
                yield self._routine(range(start, first))
                start = first
            end = idea.told[-1] + 1
            yield self._idea(idea, range(start, end))
            start = end
        if start < len(self._steps):
            yield self._routine(range(start, len(self._steps)))

    def _first_of(self, idea: Idea, start: int) -> int:
        """The lemmas that are proved since the last idea are part of this one."""
        return min(place for place in range(start, idea.key + 1) if place in self._told)

    def _routine(self, places: range) -> Paragraph:
        steps = self._steps_at(places)
        routine = Routine(steps, self._wanted_after(places.stop))
        return Paragraph(places.start + 1, steps, routine.heading, routine.text, is_fold=True)

    def _idea(self, idea: Idea, places: range) -> Paragraph:
        key = self._steps[idea.key]
        argued = self._steps_at([place for place in places if place in self._told])
        is_break_in = idea.key == self._break_in
        title = heading_of(key, argued, is_break_in=is_break_in)
        text = self._with_its_letters(" ".join(self._sentences(places)), argued[-1])
        tag: Tag = "break-in" if is_break_in else "key step"
        return Paragraph(places.start + 1, self._steps_at(places), title, text, tag, True, argued, key)

    def _sentences(self, places: range) -> Iterator[str]:
        said: set[str] = set()
        for is_told, alike in groupby(places, self._told.__contains__):
            run = list(alike)
            if is_told:
                for step in self._steps_at(run):
                    yield from _new_sentences(step, said)
            elif aside := Routine(self._steps_at(run), self._wanted_after(run[-1] + 1, places.stop)).aside:
                yield aside

    def _wanted_after(self, start: int, end: int | None = None) -> Iterator[Var]:
        """What the steps that are told next rest on, to the end of their idea."""
        if end is None:
            end = next((idea.told[-1] + 1 for idea in self._ideas if idea.key >= start), start)
        for place in range(start, end):
            if place in self._told:
                yield from (fact.var for fact in self._steps[place].facts)

    def _with_its_letters(self, text: str, last: Step) -> str:
        """A total gets its letter where the text first uses that."""
        names = last.names
        new = [total for total in names.letters_in(text) if total not in self._lettered]
        self._lettered.update(new)
        return f"{names.introduction(new)} {text}".strip()

    def _steps_at(self, places: Sequence[int]) -> tuple[Step, ...]:
        return tuple(self._steps[place] for place in places)


def _new_sentences(step: Step, said: set[str]) -> Iterator[str]:
    """Its argument, but for an opening that the paragraph has had already."""
    opening, stop, rest = step.argument.partition(". ")
    yield rest if stop and opening in said else step.argument
    said.add(opening)
    if step.lemma:
        said.add(f"By {step.names.of(step.lemma)}, {step.names.in_text(step.lemma.statement)}")
