"""The solve path: its break-in, its key steps, its paragraphs, and the whole in a few sentences."""

from functools import cached_property
from itertools import pairwise
from typing import Literal, get_args

from attrs import frozen

from deducer.basics.words import count
from deducer.errors import unknown
from deducer.reasoning.steps import Step, size_of
from deducer.telling.break_in import break_in, named_by_the_setter
from deducer.telling.findings import in_words, outcome
from deducer.telling.headings import subject_of
from deducer.telling.ideas import Idea, ideas, key_steps
from deducer.telling.paragraphs import Paragraph, Tag, Writer
from deducer.telling.premises import ADVANCED, twist_of
from deducer.telling.weights import Weights

Detail = Literal["key", "normal", "full"]


@frozen(slots=False)
class SolvePath:
    """Its steps count from 1."""

    steps: tuple[Step, ...]
    finished: bool
    """The steps reach the solution."""
    named_break_in: str = ""
    """The setter's own: a cell, a clue or a technique."""

    @property
    def premises(self) -> list[int]:
        return self._weights.premises

    @property
    def break_in(self) -> int | None:
        return None if self._break_in is None else self._break_in + 1

    @property
    def key(self) -> list[int]:
        """One for each idea."""
        return [place + 1 for place in self._keys]

    @property
    def phases(self) -> list[range]:
        """The steps, cut where each idea begins."""
        starts = sorted({1, *(idea.told[0] + 1 for idea in self._ideas), len(self.steps) + 1})
        return [range(start, end) for start, end in pairwise(starts)]

    def tag(self, number: int) -> Tag:
        if number == self.break_in:
            return "break-in"
        return "key step" if number - 1 in self._keys else ""

    def paragraphs(self, detail: Detail = "normal") -> list[Paragraph]:
        if detail not in get_args(Detail):
            raise unknown("detail", str(detail), get_args(Detail))
        if detail == "full":
            return [Paragraph.of_step(number, step, self.tag(number)) for number, step in enumerate(self.steps, 1)]
        told = self._ideas if detail == "normal" else [Idea(key, (key,)) for key in self._keys]
        return list(Writer(self._weights, told, self._break_in).paragraphs())

    @property
    def summary(self) -> str:
        """The ideas of the solve in a few sentences, or none if there is no step."""
        if not self.steps:
            return ""
        steps = count(len(self.steps), "step")
        length = f"The solve takes {steps}" if self.finished else f"Logic goes {steps}"
        if self._break_in is None:
            sentences = [f"{length}, and needs no break-in."]
        else:
            sentences = [f"{length}.", f"The break-in is {self._about(self._break_in)}."]
        sentences += self._later_ideas()
        if self.named_break_in.strip() and self._setters_break_in is None:
            sentences.append(f"The file names {self.named_break_in!r} as the break-in, but no step has to do with it.")
        return " ".join(sentences)

    def _later_ideas(self) -> list[str]:
        others = [place for place in self._keys if place != self._break_in]
        twists = {place: twist_of(self.steps[place]) for place in others}
        sentences = [f"Step {place + 1} shows that {twist}." for place, twist in twists.items() if twist]
        if self._break_in is not None and others:
            hardest = max(others, key=self._hardness)
            is_advanced = self.steps[hardest].difficulty >= ADVANCED
            if is_advanced and not twists[hardest] and self._hardness(hardest) > self._hardness(self._break_in):
                sentences.append(f"The hardest part is {self._about(hardest)}.")
        return sentences

    def _about(self, place: int) -> str:
        """`the 8 at r1c5 (step 6), which shows that r2c5 is land`."""
        step = self.steps[place]
        twist, subject = twist_of(step), subject_of(step)
        where = f"{subject} (step {place + 1})" if subject and not twist else f"step {place + 1}"
        found = [twist] if twist else outcome(step)
        return f"{where}, which shows that {in_words(found)}" if found else where

    def _hardness(self, place: int) -> tuple[float, int]:
        return self.steps[place].difficulty, size_of(self.steps[place].chain)

    @cached_property
    def _weights(self) -> Weights:
        return Weights(self.steps)

    @cached_property
    def _setters_break_in(self) -> int | None:
        return named_by_the_setter(self.steps, self.named_break_in)

    @cached_property
    def _break_in(self) -> int | None:
        return break_in(self._weights) if self._setters_break_in is None else self._setters_break_in

    @cached_property
    def _keys(self) -> list[int]:
        return key_steps(self._weights, self._break_in)

    @cached_property
    def _ideas(self) -> list[Idea]:
        return list(ideas(self._weights, self._keys, self._break_in))
