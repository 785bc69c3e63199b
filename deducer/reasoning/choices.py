"""What a person would split into cases: the candidates of a variable, or the places for a digit in a house."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, runtime_checkable

from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact


class Choice(NamedTuple):
    """One of its sides must hold, by `rule` if it has one, since the others that it once had are `gone`."""

    sides: tuple[Fact, ...]
    gone: tuple[Fact, ...] = ()
    rule: Rule | None = None


@runtime_checkable
class Chooser(Protocol):
    """A rule that offers choices which are not the candidates of one variable."""

    def choices(self, state: State) -> Iterable[Choice]: ...
