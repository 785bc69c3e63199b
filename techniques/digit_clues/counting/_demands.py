"""The fewest digits of a kind, such as the high ones, that a clue can have in some of its cells."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from deducer.basics.bits import bits, highest, lowest, mask_of, span, union
from deducer.basics.board import Cells
from deducer.basics.cache import remembered
from deducer.basics.words import listed
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import MOST_CASES
from deducer.rules.digits.lines import Renban, Whisper
from deducer.rules.digits.relations import Partners
from deducer.rules.digits.runs import runs_that_fit

from ...sums._open_sum import narrowing
from .._digit_sets import Domains
from .._tables import Rows, Table, TabledClue, TabledRenban, tabled_clues

_MOST_CLUES_REMEMBERED = 4000
_LONGEST_TABLED = 4
"""A longer line has too many fillings to list."""


def kinds_of(digits: Sequence[int], *, any_two: bool = False) -> Sequence[Values]:
    """Each digit, the lowest few, the extremes, and those with one remainder; each followed by all the others.

    A run of three or four has just one digit of each remainder by three or four.
    """
    kinds = [1 << digit for digit in digits]
    kinds += [span(digits[0], top) for top in digits[1:-2]]
    kinds += [mask_of(digits[start::step]) for step in (2, 3, 4) for start in range(step)]
    kinds += [mask_of([*digits[:few], *digits[-few:]]) for few in range(1, len(digits) // 2)]
    if any_two:
        kinds += map(mask_of, combinations(digits, 2))
    full = mask_of(digits)
    return tuple(dict.fromkeys(kind for own in kinds if 0 < own < full for kind in (own, full ^ own)))


class Exactly(NamedTuple):
    """What a clue's variables keep if it has no more of a kind than it must, and its sets of digits then."""

    kept: Sequence[Values]
    sets: Sequence[str]


class Counted(ABC):
    """A clue in which digits can be counted. `sides` are the groups of its cells in which that is worth doing."""

    def __init__(self, name: str, variables: Sequence[Var], sides: Sequence[Cells] = ()) -> None:
        self.name = name
        self.variables = variables
        self.cells = union(var.cells for var in variables if var.slot)
        self.sides = sides or [self.cells]

    @property
    @abstractmethod
    def rules(self) -> Sequence[Rule]: ...

    @abstractmethod
    def fewest(self, places: Sequence[int], candidates: Domains, kinds: Sequence[Values]) -> dict[Values, int]:
        """For each kind, the fewest that some of its variables hold. A kind that it does not need may be left out."""

    def exactly(self, places: Sequence[int], candidates: Domains, kind: Values) -> Exactly | None:
        return None

    def places_of(self, cells: Cells) -> list[int]:
        return [place for place, var in enumerate(self.variables) if var.slot and var.cells & cells]

    def candidates(self, state: State) -> Domains:
        return tuple([state.domains[var] for var in self.variables])

    def __str__(self) -> str:
        return self.name


def _sure(places: Sequence[int], candidates: Domains, kind: Values) -> int:
    return sum([not candidates[place] & ~kind for place in places])


class CountedTable(Counted):
    def __init__(self, clue: TabledClue) -> None:
        super().__init__(clue.name, clue.variables, clue.sides)
        self.clue = clue

    @property
    def rules(self) -> Sequence[Rule]:
        return self.clue.rules

    def fewest(self, places: Sequence[int], candidates: Domains, kinds: Sequence[Values]) -> dict[Values, int]:
        left = self.clue.left(candidates)
        if not left:
            return {}
        table, alive = left
        if not alive:
            return {}
        found = {}
        for kind in kinds:
            undecided = _undecided(table, places, candidates, kind)
            with_none = alive
            for lacking in undecided:
                with_none &= lacking
            if len(undecided) > 1 and not with_none:
                gain, _ = _fewest_of_the_kind(alive, undecided)
                found[kind] = gain + _sure(places, candidates, kind)
        return found

    def exactly(self, places: Sequence[int], candidates: Domains, kind: Values) -> Exactly:
        left = self.clue.left(candidates)
        assert left
        table, alive = left
        _, rows = _fewest_of_the_kind(alive, _undecided(table, places, candidates, kind))
        kept = [mask_of(value for value, own in having.items() if own & rows) for having in table.having]
        if tuple(kept) == candidates:
            return Exactly(kept, ())
        return Exactly(kept, sorted({self.clue.spelled(table.fillings[row]) for row in bits(rows)}))


def _undecided(table: Table, places: Sequence[int], candidates: Domains, kind: Values) -> list[Rows]:
    """For each cell that may or may not be of the kind, the rows in which it is not."""
    return [table.lacking(place, kind) for place in places if 0 < candidates[place] & kind < candidates[place]]


def _fewest_of_the_kind(alive: Rows, undecided: Sequence[Rows]) -> tuple[int, Rows]:
    """The fewest of some cells that are of the kind in any row, and the rows that have so few."""
    # Item k is the rows in which at most k of the cells so far are of the kind.
    at_most = [alive] * (len(undecided) + 1)
    for lacking in undecided:
        one_fewer = [0, *at_most]
        at_most = [(rows & lacking) | fewer for rows, fewer in zip(at_most, one_fewer, strict=False)]
    fewest = at_most.count(0)
    return fewest, at_most[fewest]


class CountedRenban(Counted):
    """Some cells have the digits of the kind that are in the run, but for those that the other cells can take."""

    def __init__(self, line: Renban) -> None:
        super().__init__(line.name, line.variables)
        self.line = line

    @property
    def rules(self) -> Sequence[Rule]:
        return [self.line]

    def _runs(self, places: Sequence[int], candidates: Domains) -> list[tuple[Values, list[Values]]]:
        """Each run that fits, with what each of the other cells can be in it."""
        outside = [values for place, values in enumerate(candidates) if place not in places]
        return [(run, [own & run for own in outside]) for run in runs_that_fit(self.line.digits.high, candidates)]

    def fewest(self, places: Sequence[int], candidates: Domains, kinds: Sequence[Values]) -> dict[Values, int]:
        runs = self._runs(places, candidates)
        return {kind: min([_left_over(kind, *run) for run in runs], default=0) for kind in kinds}

    def exactly(self, places: Sequence[int], candidates: Domains, kind: Values) -> Exactly:
        by_run = {run: _left_over(kind, run, outside) for run, outside in self._runs(places, candidates)}
        least = min(by_run.values())
        runs = [run for run, amount in by_run.items() if amount == least]
        kept = []
        for place, values in enumerate(candidates):
            if place in places:
                kept.append(values & union(runs))
            else:
                kept.append(union(values & run & kind or values & run for run in runs))
        return Exactly(kept, [f"{lowest(run)}-{highest(run)}" for run in runs])


def _left_over(kind: Values, run: Values, outside: Sequence[Values]) -> int:
    amount = (run & kind).bit_count()
    for values in outside:
        if values & kind:
            amount -= 1
    return amount


class CountedWhisper(Counted):
    """Taken from one end to the other, so that a long line has a high digit for every two cells."""

    def __init__(self, line: Whisper) -> None:
        super().__init__(line.name, line.variables)
        self.line = line
        cells = list(dict.fromkeys(line.cells))
        self._steps = [dict(line.partners[cell]).get(other) for cell, other in pairwise(cells)]
        """None where the line goes back over itself."""

    @property
    def rules(self) -> Sequence[Rule]:
        return [self.line]

    def fewest(self, places: Sequence[int], candidates: Domains, kinds: Sequence[Values]) -> dict[Values, int]:
        return {kind: self._fewest(places, candidates, kind) for kind in kinds}

    def _fewest(self, places: Sequence[int], candidates: Domains, kind: Values) -> int:
        # The digits that the latest cell can be if the line so far has the fewest, and if it has one more.
        fewest, best, next_best = 0, 0, 0
        for place, (values, partners) in enumerate(zip(candidates, [None, *self._steps], strict=True)):
            best, next_best = (_reach(partners, best), _reach(partners, next_best)) if partners else (values, values)
            counted = kind if place in places else 0
            best, next_best, rest = values & best & ~counted, values & (best | next_best & ~counted), values
            if not best:
                fewest, best, next_best = fewest + 1, next_best or rest, rest
        return fewest


@remembered
def _reach(partners: Partners, values: Values) -> Values:
    return union(partners[digit] for digit in bits(values))


def counted_clues(model: Model) -> list[Counted]:
    """Ask through `Model.view`."""
    tabled = model.view(tabled_clues)
    found: list[Counted] = [
        CountedTable(clue)
        for clue in tabled
        if not isinstance(clue, TabledRenban) or len(clue.variables) <= _LONGEST_TABLED
    ]
    for line in model.rules:
        if isinstance(line, Renban | Whisper) and line not in model.conditions:
            if isinstance(line, Renban) and len(line.variables) > _LONGEST_TABLED:
                found.append(CountedRenban(line))
            elif isinstance(line, Whisper) and all(clue.cells != line.mask for clue in tabled):
                found.append(CountedWhisper(line))
    return found


class Demand(NamedTuple):
    """A clue has at `least` so many digits of a `kind` in some `cells`: a `gain` on what those tell one by one."""

    gain: int
    least: int
    kind: Values
    cells: Cells
    clue: Counted

    def facts(self, state: State) -> list[Fact]:
        return [state.fact(var) for var in self.clue.variables if state[var] != var.full]

    def met_exactly(self, state: State) -> tuple[list[Fact], str]:
        """What follows if the clue has no more, and the few sets that it can then be. Nothing, if they are many."""
        clue = self.clue
        exactly = clue.exactly(clue.places_of(self.cells), clue.candidates(state), self.kind)
        if not exactly or len(exactly.sets) > MOST_CASES:
            return [], ""
        return narrowing(state, clue.variables, exactly.kept), listed(exactly.sets, "or")


def _demands(clue: Counted, cells: Cells, candidates: Domains, kinds: Sequence[Values]) -> dict[Values, Demand]:
    places = clue.places_of(cells)
    found = {}
    for kind, least in clue.fewest(places, candidates, kinds).items():
        if least > 0 and (gain := least - _sure(places, candidates, kind)) > 0:
            found[kind] = Demand(gain, least, kind, cells, clue)
    return found


def _remembered_demands(_: Model) -> Callable[..., dict[Values, Demand]]:
    """They are kept with the model, so that they go when it does."""
    return lru_cache(_MOST_CLUES_REMEMBERED)(_demands)


def demands_of(clue: Counted, cells: Cells, kinds: Sequence[Values], state: State) -> dict[Values, Demand]:
    """By kind, for those of which the cells need more than they tell one by one."""
    return state.model.view(_remembered_demands)(clue, cells, clue.candidates(state), kinds)
