"""The ways to give each kind of figure a meaning: by the user's word, the setter's text, or its usual look."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from deducer.kit import PuzzleError
from deducer.kit.formats import key_name, unknown
from deducer.kit.words import listed

from ....variants.houses import REGIONS
from ..fpuzzles import default_box
from ..fpuzzles_rules import Entry
from .figures import MOST_STROKES, Figure, Figures, Kind
from .guesses import Guess, Judge
from .meanings import KEYS, MEANINGS, Meaning, named_lines
from .phrases import is_hinted, is_usual, numbers_for, words_for
from .sheet import Sheet, Taken
from .statements import Statement, Told

NOTHING = "nothing"
_MOST_CHOICES, _MOST_PLANS = 200, 12
"""A link that can be read in more ways than this is not settled by its text."""


class Choice(NamedTuple):
    """What one kind is taken to mean."""

    kind: Kind
    names: tuple[str, ...]
    ways: list[list[Entry]]
    """For each meaning, the keys that the figures may stand for, the likeliest first."""
    taken: Taken
    statements: tuple[Statement, ...] = ()

    @property
    def guess(self) -> Guess:
        return Guess(str(self.kind), listed(self.names) or NOTHING)


class Plan(NamedTuple):
    """A reading of all the figures."""

    choices: list[Choice]
    unsettled: list[Kind]
    undrawn: list[str]
    """The meanings that the text states, and nothing has."""

    @property
    def flaws(self) -> tuple[int, ...]:
        """The last counts the meanings that are piled on a kind, where they might have been shared out."""
        return len(self.unsettled), len(self.undrawn), sum(len(choice.names[1:]) for choice in self.choices)

    def ways(self) -> Iterator[list[Entry]]:
        every = [ways for choice in self.choices for ways in choice.ways]
        for number in range(max(map(len, every), default=1)):
            yield [ways[: number + 1][-1] for ways in every]


def _meanings(kind: Kind) -> dict[str, Meaning]:
    return {meaning.name: meaning for meaning in MEANINGS if meaning.form == kind.form}


def _loose_words_for(kind: Kind) -> set[str]:
    if kind.form == "dots" and kind.colour == "white":
        return set()  # its colour is all that tells it from a black one
    return words_for(kind.colour, loosely=True)


def _numbers(statements: Sequence[Statement]) -> list[int]:
    stated = {number for statement in statements for number in statement.numbers}
    return sorted(stated or {statement.usual_number for statement in statements if statement.usual_number})


class Chooser:
    def __init__(
        self, figures: Figures, data: Entry, told: Told, wishes: dict[str, str], judge: Judge, *, is_published: bool
    ) -> None:
        self.size = len(data["grid"].strip().splitlines())
        self.figures = figures | named_lines(told.statements, figures, data, self.size)
        has_regions = "regions" in data
        self.box_of = REGIONS.read(data["regions"]).__getitem__ if has_regions else partial(default_box, size=self.size)
        self.data, self.told, self.wishes, self.judge = data, told, wishes, judge
        self.goes_by_looks = is_published and not told.words
        self.choices_left = _MOST_CHOICES

    def plans(self) -> list[Plan]:
        """Those that leave least unexplained."""
        forms = [meaning.form for meaning in MEANINGS]
        kinds = sorted(self.figures, key=lambda kind: [*forms, kind.form].index(kind.form))
        plans = list(self.completed(kinds, [], [], frozenset()))
        least = min(plan.flaws for plan in plans)
        best = [plan for plan in plans if plan.flaws == least]
        if self.choices_left < 0 or len(best) > _MOST_PLANS:
            return [Plan([], [kind for kind in kinds if self.figures[kind] and str(kind) not in self.wishes], [])]
        return best

    def completed(self, kinds: list[Kind], made: list[Choice], unsettled: list[Kind], taken: Taken) -> Iterator[Plan]:
        if not kinds:
            yield Plan(made, unsettled, self.undrawn(made))
            return
        kind, *rest = kinds
        figures = [figure for figure in self.figures[kind] if (kind, figure) not in taken]
        choices = self.choices(kind, figures) if figures else []
        self.choices_left -= len(choices[1:])
        for choice in choices if self.choices_left >= 0 else choices[:1]:
            yield from self.completed(rest, [*made, choice], unsettled, taken | choice.taken)
        if not choices:
            is_left = not all(self.is_overdrawn(kind, figure, taken) for figure in figures)
            yield from self.completed(rest, made, [*unsettled, kind] if is_left else unsettled, taken)

    def is_overdrawn(self, kind: Kind, figure: Figure, taken: Taken) -> bool:
        """A bulb may be drawn twice, as a fill and an outline, and part of an arrow again as a line."""
        if kind.form == "lines":
            arrows = (other for other in self.figures if (other.form, other.colour) == ("arrows", kind.colour))
            steps = {step for other in arrows for arrow in self.figures[other] for step in pairwise(arrow.cells)}
            return steps.issuperset(pairwise(figure.cells))
        return not figure.text and any((other.form, same) == (kind.form, figure) for other, same in taken)

    def undrawn(self, made: list[Choice]) -> list[str]:
        missing = []
        for statement in self.told.statements:
            fitting = (c for c in made if statement in c.statements or not c.statements or not statement.colours)
            drawn = {name for choice in fitting for name in choice.names}
            missing += [name for name in statement.names if name in KEYS and name not in drawn]
        return [name for name in dict.fromkeys(missing) if KEYS[name] not in self.data]

    def choices(self, kind: Kind, figures: list[Figure]) -> list[Choice]:
        if str(kind) in self.wishes:
            return [self.wished(kind, figures)]
        if kind.form in ("lines", "arrows") and len(figures) > MOST_STROKES:
            return []
        self.judge.clock.check()
        if self.goes_by_looks:
            usual = (name for name in _meanings(kind) if is_usual(name, str(kind), kind.form))
            return [choice for name in usual if (choice := self.fitted(kind, figures, [name], []))]
        told = self.stated(kind, figures) or self.decorative(kind)
        return told or (self.hinted(kind, figures) if self.judge.has_answer else [])

    def sheet(self, kind: Kind, numbers: list[int]) -> Sheet:
        return Sheet(self.figures, kind, numbers, self.size, self.box_of)

    def fitted(self, kind: Kind, figures: list[Figure], names: list[str], numbers: list[int]) -> Choice | None:
        """None, unless the figures have the shape for each meaning, and the answer keeps it."""
        sheet, every = self.sheet(kind, numbers), []
        for name in names:
            ways: list[Entry] = []
            try:
                for keys in _meanings(kind)[name].readings(figures, sheet):
                    if keys not in ways and self.judge.allows(keys):
                        ways.append(keys)
                    if ways and self.judge.has_answer:
                        break
            except PuzzleError:
                return None
            if not ways:
                return None
            every.append(ways)
        return Choice(kind, tuple(names), every, frozenset(sheet.taken))

    def by_statements(self, kind: Kind, figures: list[Figure], statements: list[Statement]) -> Choice | None:
        names = [name for name in _meanings(kind) if any(name in statement.names for statement in statements)]
        numbers = _numbers(statements)
        is_clear = len(numbers) < 2 or all(name.endswith("indexer") for name in names)
        choice = self.fitted(kind, figures, names, numbers) if names and is_clear else None
        return choice._replace(statements=tuple(statements)) if choice else None

    def stated(self, kind: Kind, figures: list[Figure]) -> list[Choice]:
        """By the statements that name its colour. Failing those, by any that name none, or one like it."""
        exact, loose = words_for(kind.colour), _loose_words_for(kind)
        if kind.form != "circles":  # those of another colour may be bulbs
            rivals = (other for other in self.figures if other.form == kind.form and self.figures[other])
            loose -= {word for other in rivals for word in words_for(other.colour)}
        own: list[Choice] = []
        others: list[Choice] = []
        for statement in self.told.statements:
            is_own = statement.colours & exact or not kind.colour
            if is_own or statement.colours & loose or not statement.colours:
                choice = self.by_statements(kind, figures, [statement])
                (own if is_own else others).extend([choice] if choice else [])
        alone = own + others if kind.like else own or others
        groups = [own or others, *([*own, other] for other in others if own)]
        piles = ([choice.statements[0] for choice in group] for group in groups if len(group) > 1)
        together = [choice for pile in piles if (choice := self.by_statements(kind, figures, pile))]
        return [choice for choice in alone if all(choice.ways != other.ways for other in together)] + together

    def decorative(self, kind: Kind) -> list[Choice]:
        """The text says that what has this colour, or any shading, is only there for its looks."""
        for statement in self.told.statements:
            is_meant = statement.colours & words_for(kind.colour) if statement.colours else kind.form == "squares"
            if is_meant and NOTHING in statement.names:
                return [Choice(kind, (), [], frozenset())]
        return []

    def hinted(self, kind: Kind, figures: list[Figure]) -> list[Choice]:
        """The one meaning that the text mentions and the answer keeps. Of several, those told with its colour."""
        words = self.told.words
        hinted = (name for name in _meanings(kind) if is_hinted(name, words))
        fitting = [
            choice for name in hinted if (choice := self.fitted(kind, figures, [name], numbers_for(name, words)))
        ]
        if len(fitting) < 2:
            return fitting
        colours = words_for(kind.colour) | _loose_words_for(kind)
        coloured = " ".join(sentence for sentence in self.told.sentences if colours.intersection(sentence.split()))
        told = [choice for choice in fitting if is_hinted(choice.names[0], coloured)]
        if len(told) < 2:
            return told
        if not re.search(r"\b(both|also)\b", coloured):
            return []
        names, ways = tuple(choice.names[0] for choice in told), [choice.ways[0] for choice in told]
        return [Choice(kind, names, ways, frozenset().union(*(choice.taken for choice in told)))]

    def wished(self, kind: Kind, figures: list[Figure]) -> Choice:
        """The user may give several, as in `renban and whisper`. They hold even against the answer."""
        named = {key_name(name): meaning for name, meaning in _meanings(kind).items()}
        wishes = [wish for wish in re.split(r",\s*|_and_", self.wishes[str(kind)]) if wish != NOTHING]
        every: list[list[Entry]] = []
        taken: Taken = frozenset()
        for wish in wishes:
            if wish not in named:
                raise unknown(f"meaning of {kind}", wish, [*named, NOTHING])
            name = named[wish].name
            stated = [statement for statement in self.told.statements if name in statement.names]
            own = [statement for statement in stated if statement.colours & words_for(kind.colour)]
            sheet = self.sheet(kind, _numbers(own or stated) or numbers_for(name, self.told.words))
            ways = list(named[wish].readings(figures, sheet))
            if not ways:
                raise PuzzleError(f"the text does not give the number that a {name} needs")
            every.append([next(filter(self.judge.allows, ways), ways[0])])
            taken |= sheet.taken
        return Choice(kind, tuple(named[wish].name for wish in wishes), every, taken)
