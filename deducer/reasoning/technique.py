"""Named techniques, and the decorator that makes one of a function."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any, Protocol, TypeVar

from attrs import frozen

from deducer.basics.clock import Clock
from deducer.basics.words import capital
from deducer.errors import PuzzleError, blamed_on
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.lemmas import ProvedLemma

HARDEST_IN_CHAINS = 4.0


class Subject(Protocol):
    """What a technique looks at: a rule, or a view of several. The technique may read only these variables."""

    @property
    def variables(self) -> Sequence[Var]: ...


S = TypeVar("S", bound=Subject)


@frozen(eq=False)
class Technique:
    name: str
    title: str
    difficulty: float
    doc: str
    on: type[Any] | Callable[[Model], Iterable[Any]]
    find: Callable[[Any, State], Iterable[Deduction]]
    in_chains: bool
    assumes_unique: bool

    @property
    def is_on_lemmas(self) -> bool:
        """Its subjects come as a solve proves them."""
        return isinstance(self.on, type) and issubclass(self.on, ProvedLemma)

    def subjects(self, model: Model, clock: Clock | None = None) -> list[Subject]:
        found = model.rules_of(self.on) if isinstance(self.on, type) else self.on(model)
        return list(clock.watching(found) if clock else found)

    def __repr__(self) -> str:
        return self.name


def _guarded(find: Callable[[S, State], Iterable[Deduction]]) -> Callable[[S, State], Iterable[Deduction]]:
    @wraps(find)
    def guarded(subject: S, state: State) -> list[Deduction]:
        with blamed_on(find):
            found = list(find(subject, state) or ())
        if not all(isinstance(each, Deduction) for each in found):
            raise PuzzleError(f"the technique {find.__name__} must yield kit.Deduction or kit.broken")
        return found

    return guarded


def technique(
    *,
    on: type[S] | Callable[[Model], Iterable[S]],
    difficulty: float,
    title: str | None = None,
    in_chains: bool | None = None,
    assumes_unique: bool = False,
) -> Callable[[Callable[[S, State], Iterable[Deduction]]], Technique]:
    """Make a technique of a function from a subject and a state to deductions. Its docstring is its manual entry.

    `on` is a rule class, or a function that finds subjects in a model. `difficulty` is on the Sudoku Explainer
    scale. `in_chains` says whether a what-if may use it, as by default it may up to difficulty 4.
    """

    def make(find: Callable[[S, State], Iterable[Deduction]]) -> Technique:
        words = find.__name__.strip("_").split("_")
        return Technique(
            name="-".join(words),
            title=title or capital(" ".join(words)),
            difficulty=difficulty,
            doc=inspect.getdoc(find) or "",
            on=on,
            find=find if find.__module__.startswith("deducer.") else _guarded(find),
            in_chains=not assumes_unique and (difficulty <= HARDEST_IN_CHAINS if in_chains is None else in_chains),
            assumes_unique=assumes_unique,
        )

    return make
