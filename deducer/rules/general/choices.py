"""One named unknown."""

from collections.abc import Iterable

from deducer.basics.bits import mask_of
from deducer.basics.words import some
from deducer.errors import PuzzleError
from deducer.model.drawings import Captioned
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Var

LARGEST_TOTAL = 200
"""An unknown has a bit for each number up to its largest."""


class Choice:
    """An unknown that is no cell: a colour's sum, which cell is exempt. It is one of the `options`.

    With `answer`, two solutions that differ only in it are two, and a solution gives it under its `name`.
    """

    def __init__(self, model: Model, name: str, options: Iterable[object], *, answer: bool = False) -> None:
        self.key, self.options = name, list(dict.fromkeys(options))
        if not self.options:
            raise PuzzleError(f"the choice of {name} has no options")
        # Small numbers stand for themselves, so that the choice can be a term of an equation.
        numbers = [option for option in self.options if type(option) is int and 0 <= option <= LARGEST_TOTAL]
        self._values = numbers if len(numbers) == len(self.options) else list(range(len(self.options)))
        self._plain = [option if type(option) in (int, bool) else str(option) for option in self.options]
        labels = dict(zip(self._values, self._plain, strict=True))
        self.var = model.variable(name, mask_of(self._values), label=labels.__getitem__, answer=answer)
        self.var.meaning = dict(zip(self._values, self.options, strict=True)).__getitem__
        model.drawings.append(Captioned(self.var))
        if answer:
            model.answers.append(self)

    def is_(self, option: object) -> Fact:
        if option not in self.options and option not in self._plain:
            raise PuzzleError(f"{self.key} cannot be {option!r:.40}; it is one of {some(self.options, word='or')}")
        place = (self.options if option in self.options else self._plain).index(option)
        return self.var.is_(self._values[place])

    def is_not(self, option: object) -> Fact:
        return self.is_(option).opposite

    def write(self, state: State) -> Json:
        return self.var.label(state.value(self.var))

    def read(self, value: Json) -> Iterable[Fact]:
        return [] if value is None else [self.is_(value)]


def as_unknowns(unknowns: Iterable[Var | Choice]) -> tuple[Var, ...]:
    given = tuple(each.var if isinstance(each, Choice) else each for each in unknowns)
    if wrong := [each for each in given if not isinstance(each, Var)]:
        raise PuzzleError(f"expected unknowns, such as digits[cell] or a Choice, found {wrong[0]!r:.40}")
    return given
