"""What is drawn though no rule draws it: the clues as the file has them, and the choices that are made."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from attrs import evolve

from deducer.basics.words import capital
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.shapes import Caption, Label, Shape

if TYPE_CHECKING:
    from deducer.model.model import Model

_FEW_OPTIONS = 6


class Drawing(Protocol):
    @property
    def variables(self) -> Sequence[Var]: ...

    def draw(self, state: State) -> Iterable[Shape]: ...


class Printed:
    """The clues of a file. One that is known to be false is struck out."""

    def __init__(self, model: "Model", shapes: Iterable[Shape]) -> None:
        self.model, self._shapes = model, shapes
        self.variables = list(dict.fromkeys(fact.var for fact in model.conditions.values()))

    @cached_property
    def _undrawn(self) -> list[Shape]:
        model = self.model
        drawn = {shape for layer in model.shown_layers for shape in layer.draw(model.start)}
        drawn |= {shape for rule in model.rules for shape in rule.draw(model.start)}
        written = {shape.cell for shape in drawn if isinstance(shape, Label)}
        fresh = (shape for shape in self._shapes if shape not in drawn)
        return [shape for shape in fresh if not (isinstance(shape, Label) and shape.cell in written)]

    def draw(self, state: State) -> Iterator[Shape]:
        claims = [(rule.clue, fact) for rule, fact in self.model.conditions.items() if not rule.is_denial]
        # A clue that has a rule for each of several cases stands as long as one of them may.
        false = {clue for clue, _ in claims} - {clue for clue, fact in claims if state.allows(fact)}
        for shape in self._undrawn:
            yield evolve(shape, struck=True) if isinstance(shape, Label) and str(shape.cell) in false else shape


class Captioned:
    """An unknown that has no cell, told under the board once it is narrowed to a few options."""

    def __init__(self, var: Var) -> None:
        self.variables = [var]

    def draw(self, state: State) -> Iterator[Shape]:
        for var in self.variables:
            if state[var] != var.full and state[var].bit_count() <= _FEW_OPTIONS:
                yield Caption(capital(f"{state.fact(var)}."))
