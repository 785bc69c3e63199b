"""The solve path: which steps matter, which are routine, and the whole in a few sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Literal, get_args

from attrs import frozen

from deducer.basics.bits import is_single, lowest, union
from deducer.basics.board import cells_in, first_cell
from deducer.basics.words import capital, count, listed, named, some
from deducer.engine.finder import site
from deducer.errors import unknown
from deducer.model.variables import Fact, Var
from deducer.reasoning.steps import Step

Detail = Literal["key", "normal", "full"]

_ROUTINE = 2.5
"""Below this a step is seen at a glance."""
_ADVANCED = 4.2
"""From here on a step is never routine, however hard the rest of the puzzle is."""
_SHARE_OF_PEAK = 0.6
_MOST_KEY_STEPS = 6
_MOST_KEY_STEPS_IF_EASY = 3
_MOST_CELLS_LISTED, _MOST_EDGES_LISTED, _MOST_ELIMINATIONS_LISTED = 60, 12, 5


@frozen
class Paragraph:
    """One step, or a fold of several in a row. Steps count from 1."""

    first: int
    steps: tuple[Step, ...]
    tag: Literal["break-in", "key step", ""] = ""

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
        routine = all(step.difficulty < _ADVANCED for step in self.steps)
        return f"{len(self.steps)} {'routine' if routine else 'more'} steps"

    @property
    def text(self) -> str:
        """For a fold, the techniques that it uses and what comes of it."""
        if not self.is_fold:
            return self.steps[0].text
        titles = Counter(_within_a_sentence(step.title) for step in self.steps)
        using = listed(title for title, _ in titles.most_common())
        return f"By {using}: {_outcome(self.steps)}."

    def opened(self) -> list["Paragraph"]:
        return [Paragraph(number, (step,)) for number, step in enumerate(self.steps, self.first)]


@frozen(slots=False)
class SolvePath:
    steps: tuple[Step, ...]
    finished: bool
    """The steps reach the solution."""

    @cached_property
    def _peak(self) -> float:
        return max((step.difficulty for step in self.steps), default=0.0)

    @cached_property
    def _hard(self) -> list[int]:
        """The steps that are hard for this puzzle."""
        bar = min(self._peak, max(_ROUTINE, min(_ADVANCED, _SHARE_OF_PEAK * self._peak)))
        return [number for number, step in enumerate(self.steps, 1) if step.difficulty >= bar]

    @property
    def break_in(self) -> int | None:
        """The first step at which the puzzle resists. An easy puzzle has none."""
        return self._hard[0] if self._peak >= _ROUTINE else None

    @cached_property
    def key(self) -> list[int]:
        """The break-in and the hardest steps. Among equals, those that open up the longest run of easier ones.

        A step that only repeats the technique of the one before is none.
        """
        hard = self._hard
        opens = dict(zip(hard, [*hard[1:], len(self.steps) + 1], strict=False))
        fresh = [number for number in hard[1:] if not self._repeats(number)]
        ranked = sorted(fresh, key=lambda number: (-self.steps[number - 1].difficulty, number - opens[number]))
        most = _MOST_KEY_STEPS if self._peak >= _ROUTINE else _MOST_KEY_STEPS_IF_EASY
        return sorted([*hard[:1], *ranked[: most - 1]])

    def paragraphs(self, detail: Detail = "normal") -> list[Paragraph]:
        if detail not in get_args(Detail):
            raise unknown("detail", str(detail), get_args(Detail))
        shown = set(self._shown(detail))
        paragraphs = []
        for is_shown, run in groupby(range(1, len(self.steps) + 1), shown.__contains__):
            numbers = list(run)
            if is_shown:
                paragraphs += [self._paragraph(number) for number in numbers]
            else:
                paragraphs.append(Paragraph(numbers[0], self.steps[numbers[0] - 1 : numbers[-1]]))
        return paragraphs

    @property
    def summary(self) -> str:
        """Two or three sentences, or none if there is no step."""
        total, break_in = len(self.steps), self.break_in
        if not total:
            return ""
        length = f"The solve takes {count(total, 'step')}" if self.finished else f"Logic goes {count(total, 'step')}"
        hardest = max(self.key, key=lambda number: self.steps[number - 1].difficulty)
        if break_in is None:
            title = _within_a_sentence(self.steps[hardest - 1].title)
            return f"{length}, with nothing harder than {title}. It starts with {self._described(1)}."
        opening = "the first is routine" if break_in == 2 else f"the first {break_in - 1} are routine"
        sentences = [f"{length}, and {opening}." if break_in > 1 else f"{length}."]
        also = ", and nothing after it is harder" if hardest == break_in < self._hard[-1] else ""
        sentences.append(f"The break-in is {self._mention(break_in)}{also}.")
        closing = [f"the hardest is {self._mention(hardest)}"] if hardest != break_in else []
        if self._hard[-1] < total:
            after = "that" if self._hard[-1] == hardest else f"step {self._hard[-1]}"
            closing.append(f"after {after} the rest is routine")
        if closing:
            sentences.append(capital(", and ".join(closing)) + ".")
        return " ".join(sentences)

    def _repeats(self, number: int) -> bool:
        step, previous = self.steps[number - 1], self.steps[number - 2]
        return number > 1 and step.technique == previous.technique and step.difficulty <= previous.difficulty

    def _paragraph(self, number: int) -> Paragraph:
        steps = self.steps[number - 1 : number]
        if number == self.break_in:
            return Paragraph(number, steps, "break-in")
        return Paragraph(number, steps, "key step" if number in self.key else "")

    def _shown(self, detail: Detail) -> Iterator[int]:
        """Normal detail adds the first step, every advanced one, and the first use of each notable technique."""
        yield from self.key
        met = set()
        notable = min(_ROUTINE, _SHARE_OF_PEAK * self._peak)
        for number, step in enumerate(self.steps, 1):
            is_new = step.technique not in met and (number == 1 or step.difficulty >= notable)
            if is_new:
                met.add(step.technique)
            if detail == "full" or (detail == "normal" and (is_new or step.difficulty >= _ADVANCED)):
                yield number

    def _mention(self, number: int) -> str:
        """`step 13 (naked pair, using box 4 and column 2)`."""
        return f"step {number} ({self._described(number)})"

    def _described(self, number: int) -> str:
        step = self.steps[number - 1]
        rules = [rule for rule in step.rules if rule.where] if step.kind == "technique" else []
        cell = site(step.changes)
        where = f", using {listed(rules)}" if 0 < len(rules) < 3 else f", at {cell}" if cell else ""
        return _within_a_sentence(step.title) + where


def _within_a_sentence(title: str) -> str:
    """`naked pair`, but `X-wing`."""
    return title[0].lower() + title[1:] if title[1:2].islower() else title


def _outcome(steps: Sequence[Step]) -> str:
    """What a run of steps settles, and then the first things that it rules out."""
    before, after = steps[0].before, steps[-1].after
    placed: dict[Fact, None] = {}
    ruled_out: dict[Var, int] = defaultdict(int)
    for step in steps:
        settled = union(var.cells for var, values in step.changes if is_single(var.cells) and is_single(values))
        for var, values in step.changes:
            if not is_single(var.cells) and var.answer and var.cells & settled:
                continue  # an edge that goes without saying
            if after.is_placed(var):
                placed[after.fact(var)] = None
            else:
                ruled_out[var] |= before[var] & ~values
    # What is known of a helper in some cells, such as an arm's length, is said only for want of anything else.
    telling = [var for var in ruled_out if var.slot or not var.cells] or ([] if placed else list(ruled_out))
    narrowed = _grouped(var.without(ruled_out[var]) for var in telling)
    if len(narrowed) > _MOST_ELIMINATIONS_LISTED + 1:
        narrowed[_MOST_ELIMINATIONS_LISTED:] = ["and more is ruled out"]
    return "; ".join([*_grouped(placed), *narrowed])


def _grouped(facts: Iterable[Fact]) -> list[str]:
    """Facts that say the same of different places, said once. Digits stay in the order in which they were found."""
    groups: dict[str, list[Fact]] = defaultdict(list)
    for fact in facts:
        groups[_said_of_its_place(fact)].append(fact)
    parts = []
    for said, alike in groups.items():
        cells = [fact.var.cells for fact in alike]
        if said == "=":
            parts.append(some((f"{var}={var.label(lowest(values))}" for var, values in alike), _MOST_CELLS_LISTED))
        elif not said or len(alike) == 1:
            parts += map(str, alike)
        elif not all(map(is_single, cells)):
            parts.append(
                f"{said} at {some(('/'.join(map(str, cells_in(pair))) for pair in cells), _MOST_EDGES_LISTED)}"
            )
        elif len(cells) > _MOST_CELLS_LISTED:
            parts.append(f"{len(cells)} cells are {said}")
        elif said.startswith(("not a ", "not an ")):
            neither = f"neither {named(union(cells), 'nor')}" if len(cells) == 2 else f"none of {named(union(cells))}"
            parts.append(f"{neither} is {said.removeprefix('not ')}")
        else:
            parts.append(f"{named(union(cells))} are {'each ' * said.startswith(('a ', 'an '))}{said}")
    return parts


def _said_of_its_place(fact: Fact) -> str:
    """`land`, `not 5`, `joined`; `=` for a digit; nothing for a fact that is not of that form."""
    var, values = fact
    label = var.label(lowest(values)) if is_single(values) else None
    if not is_single(var.cells):
        return label if var.answer and var.cells and isinstance(label, str) else ""
    if isinstance(label, int) and not var.phrase:
        return "="
    subject, _, said = str(fact).partition(" is ")
    return said if subject == str(first_cell(var.cells)) else ""
