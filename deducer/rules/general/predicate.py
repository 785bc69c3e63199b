"""A rule over a few cells that is given as a Python function."""

import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from operator import itemgetter
from typing import Self, TypeVar

import attrs

from deducer.basics.bits import bits, is_single, lowest, mask_of, union
from deducer.basics.board import Cell, Cells, cell_named
from deducer.basics.cache import remembered
from deducer.basics.words import agree, listed, named
from deducer.errors import PuzzleError, where_and_what
from deducer.model.cnf import FALSE, TRUE, Cnf
from deducer.model.rule import Fault, Rule, TitledRule
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact, Layer, Values, Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way, few
from deducer.reasoning.deduction import later
from deducer.reasoning.fact_words import told
from deducer.rules.general.choices import Choice, as_unknowns
from deducer.shapes import Cage, Shape

MOST_FILLINGS = 100_000
_MOST_LISTED = 64

T = TypeVar("T")
Filling = tuple[int, ...]


def _cells(cells: Iterable[Cell | str]) -> tuple[Cell, ...]:
    return tuple(cell if isinstance(cell, Cell) else cell_named(cell) for cell in cells)


def answer_of(
    function: Callable[..., T], owner: object, variables: Sequence[Var], filling: Filling, *first: object
) -> T:
    """What a setter's own function gives for some values."""
    values = [*first, *(var.meaning(value) for var, value in zip(variables, filling, strict=True))]
    try:
        return function(*values)
    except Exception as error:
        raise PuzzleError(f"the test of {owner} fails on {values}: {where_and_what(error, function)}") from error


def with_reason(rule: Rule, says: str, function: Callable[..., object]) -> str:
    """A rule's name, and what it says: by default, the first sentence of the docstring of a setter's own function."""
    is_a_setters = inspect.isfunction(function) and not (function.__module__ or "").startswith("deducer.")
    if not says and is_a_setters:
        says = " ".join((function.__doc__ or "").split()).partition(". ")[0]
        says = says[:1].lower() + says[1:] if says[1:2].islower() or says[1:2] == " " else says
    return f"{rule} ({says.rstrip('.')})" if says else str(rule)


def cases_of(rules: Sequence[Rule], fillings: Sequence[Filling] | None, state: State) -> Iterator[Cases]:
    """The ways to keep some rules, from the fillings of their variables in turn, if those are few."""
    variables = [var for rule in rules for var in rule.variables]
    places = {var: place for place, var in enumerate(variables) if not is_single(state[var])}
    if not places or fillings is None:
        return
    who = listed([*rules[:-1], getattr(rules[-1], "explained", rules[-1])])
    unknowns = listed(dict.fromkeys(map(str, places)))
    settled = [[var.is_(filling[place]) for var, place in places.items()] for filling in fillings]
    layers = {var.layer if var.full == 0b11 else None for var in places}
    shading = layers.pop() if len(layers) == 1 else None
    words: Callable[[list[Fact]], str]
    if len(fillings) == 1:
        opening, words = f"{who} can be met in only one way:", told
    elif shading:
        opening, words = f"for {who}, the {Shade(shading, 1).kind} still to come can only be", _shaded
    elif all(isinstance(var.label(lowest(var.full)), int) and not var.phrase for var in places):
        opening, words = f"{who} {agree(len(rules), 'leaves', 'leave')} {unknowns} only as", _run_together
    else:
        opening, words = f"{who} can be met only if", told
    ways = [Way(later(words, facts), facts) for facts in settled]
    known = [state.fact(var) for var in variables if state[var] != var.full]
    yield Cases(rules, known, opening, ways, f"no way is left to fill {unknowns} that keeps {who}.")


def _shaded(facts: list[Fact]) -> str:
    """Of two states, naming the cells of one says it all."""
    cells = union(var.cells for var, values in facts if values == 0b10)
    return named(cells) if cells else "none"


def _run_together(facts: list[Fact]) -> str:
    return "-".join(str(var.label(lowest(values))) for var, values in facts)


class Predicate(TitledRule):
    """`test` takes the value of each cell of a layer, and says whether the rule holds.

    It is drawn as a cage with `label` in its corner, or not at all if that is None.
    """

    layer: Layer | None
    cells: tuple[Cell, ...] = attrs.field(converter=_cells)
    test: Callable[..., object]
    label: str | None = attrs.field(default="", kw_only=True)
    unknowns: tuple[Var, ...] = attrs.field(default=(), kw_only=True)
    says: str = attrs.field(default="", kw_only=True)

    @classmethod
    def over(
        cls,
        title: str,
        unknowns: Iterable[Var | Choice],
        test: Callable[..., object],
        *,
        source: Cell | str | None = None,
        says: str = "",
    ) -> Self:
        """Over any unknowns, from any layers. It draws nothing."""
        return cls(title, None, (), test, label=None, source=source, unknowns=as_unknowns(unknowns), says=says)

    def __attrs_post_init__(self) -> None:
        if self.layer and (off := [cell for cell in self.cells if cell not in self.layer.board]):
            raise PuzzleError(f"{self}: {off[0]} is not on the board")
        if not self.variables or len(set(self.variables)) < len(self.variables):
            raise PuzzleError(f"{self}: expected one or more cells, each of them once")
        sizes = [var.full.bit_count() for var in self.variables]
        if math.prod(sizes) > MOST_FILLINGS:
            most = int(math.log(MOST_FILLINGS, max(sizes)))
            advice = "say it with Count, Sum, Along or Groups, which have no such limit"
            raise PuzzleError(f"{self} has {len(sizes)} cells, and on this board the most allowed is {most}; {advice}")

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [self.layer[cell] for cell in self.cells] if self.layer else self.unknowns

    @cached_property
    def explained(self) -> str:
        return with_reason(self, self.says, self.test)

    @cached_property
    def _fitting(self) -> Callable[[tuple[Values, ...]], list[Filling]]:
        return remembered(lambda candidates: list(filter(self.allows, product(*map(bits, candidates)))))

    @cached_property
    def allows(self) -> Callable[[Filling], bool]:
        """A setter's test may be slow, so it is run just once on each of the fillings, which are limited."""
        return lru_cache(MOST_FILLINGS)(lambda filling: bool(answer_of(self.test, self, self.variables, filling)))

    def fillings(self, state: State) -> list[Filling]:
        """The ways left to fill the cells that keep the rule."""
        return self._fitting(tuple(map(state.domains.__getitem__, self.variables)))

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        return cases_of([self], few(self.fillings(state), most), state)

    def cases_with(self, other: "Predicate", state: State, most: int) -> Iterator[Cases]:
        shared = [var for var in self.variables if var in other.variables]
        own, theirs = (itemgetter(*map(rule.variables.index, shared)) for rule in (self, other))
        pairs = product(self.fillings(state), other.fillings(state))
        both = (one + two for one, two in pairs if own(one) == theirs(two))
        return cases_of([self, other], few(both, most), state)

    def fault(self, state: State, changed: Cells) -> Fault | None:
        if self.fillings(state):
            return None
        known = [state.fact(var) for var in self.variables if state[var] != var.full]
        return Fault([self], known, f"break {self.explained}")

    def holds(self, state: State) -> bool:
        return self.allows(tuple(map(state.value, self.variables)))

    def truth(self, cnf: Cnf) -> int:
        """A decision diagram. Equal branches become one, since `Cnf` gives equal gates one literal."""

        def after(start: Filling) -> int:
            if len(start) == len(self.variables):
                return TRUE if self.allows(start) else FALSE
            var = self.variables[len(start)]
            return cnf.all_of(cnf.any_of((-cnf.lit(var, value), after((*start, value)))) for value in bits(var.full))

        return after(())

    def encode(self, cnf: Cnf) -> None:
        if math.prod(var.full.bit_count() for var in self.variables) > _MOST_LISTED:
            cnf.add(self.truth(cnf))
            return
        for filling in product(*(bits(var.full) for var in self.variables)):
            if not self.allows(filling):
                cnf.add(*(-cnf.lit(var, value) for var, value in zip(self.variables, filling, strict=True)))

    def draw(self, state: State) -> Iterable[Shape]:
        if self.label is not None:
            yield Cage(mask_of(self.cells), self.label)
