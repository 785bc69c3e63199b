"""Clues whose cells see each other and hold one of a few sets of digits: renbans, linked cells and sums alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

from deducer.basics.bits import bits, highest, is_single, lowest, mask_of, union
from deducer.basics.board import Cells
from deducer.basics.cache import remembered
from deducer.basics.words import listed, named, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import MOST_CASES
from deducer.rules.digits.houses import DigitGrid
from deducer.rules.digits.lines import Renban
from deducer.rules.digits.pairs import Pair, Web, briefly, web
from deducer.rules.digits.relations import Partners
from deducer.rules.digits.runs import runs_that_fit
from deducer.rules.sums.linear import LinearSum, linear_sums

from ..sums._combinations import DigitCombinations, SumCombinations, all_combinations
from ..sums._open_sum import OpenSum, open_sum, spelled

_MOST_LINKED = 4
_MOST_SETS = 8
Domains = tuple[Values, ...]
"""The candidates of each of some cells."""


class NamedCombinations(DigitCombinations, ABC):
    """Combinations that a sentence can name, whatever clue they come from."""

    def __init__(self, variables: Sequence[Var], candidates: Domains, sets: Sequence[Values]) -> None:
        self.variables = variables
        self.candidates = candidates
        self.sets = tuple(sets)
        self.cells = union(var.cells for var in variables)

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def rules(self) -> Sequence[Rule]: ...

    @abstractmethod
    def spelled(self, digits: Values) -> str: ...

    def facts(self) -> list[Fact]:
        return [
            Fact(var, values) for var, values in zip(self.variables, self.candidates, strict=True) if values != var.full
        ]

    def __str__(self) -> str:
        return f"{self.name} ({listed(map(self.spelled, self.sets), 'or')})"


class PlainCells(NamedCombinations):
    """Cells of a house with no clue of their own, and the few digits that they have between them."""

    rules = ()

    def __init__(self, variables: Sequence[Var], values: Values) -> None:
        super().__init__(variables, (values,) * len(variables), _subsets(values, len(variables)))

    @property
    def name(self) -> str:
        return named(self.cells)

    def spelled(self, digits: Values) -> str:
        return numbers(digits, "and")

    def __str__(self) -> str:
        digits = numbers(self.candidates[0])
        return f"{self.name} ({digits})" if len(self.variables) == 1 else f"one of {self.name} (each {digits})"


@remembered
def _subsets(values: Values, size: int) -> tuple[Values, ...]:
    return tuple(map(mask_of, combinations(bits(values), size)))


class Runs(NamedCombinations):
    def __init__(self, line: Renban, candidates: Domains) -> None:
        super().__init__(line.variables, candidates, runs_that_fit(line.digits.high, candidates))
        self.line = line

    @property
    def name(self) -> str:
        return self.line.name

    @property
    def rules(self) -> Sequence[Rule]:
        return [self.line]

    def spelled(self, digits: Values) -> str:
        return f"{lowest(digits)}-{highest(digits)}"


def earlier_ties(variables: Sequence[Var], pairs: Sequence[Pair]) -> list[list[tuple[int, Partners]]]:
    """For each cell, the places of the earlier cells that are tied to it, and what each of their digits leaves it."""
    return [
        [(variables.index(pair.var), pair.partners) for pair in pairs if pair.other_var is var] for var in variables
    ]


class Linkage:
    """A few cells that all see each other, and that dots, lines or the like tie into one piece."""

    def __init__(self, web: Web, cells: Cells) -> None:
        self.grid = web.grid
        self.where = cells
        self.variables = web.digits.at(cells)
        self.pairs = [pair for pair in web.drawn if pair.cell.bit & cells and pair.other.bit & cells]
        self.ties = tuple(map(tuple, earlier_ties(self.variables, self.pairs)))

    @cached_property
    def clues(self) -> list[Rule]:
        return list(dict.fromkeys(rule for pair in self.pairs for rule in pair.rules))

    @cached_property
    def sights(self) -> Sequence[Rule]:
        return self.grid.sights_between(self.where, self.where)


Ties = tuple[tuple[tuple[int, Partners], ...], ...]


@remembered
def _fillings(ties: Ties, candidates: Domains) -> dict[Values, list[tuple[int, ...]]]:
    """The ways to fill some tied cells, by their set of digits. It stops once there are too many sets to be of use."""
    found: dict[Values, list[tuple[int, ...]]] = {}
    for filling, digits in _extended(ties, (), 0, candidates):
        found.setdefault(digits, []).append(filling)
        if len(found) > _MOST_SETS:
            break
    return found


def _extended(
    ties: Ties, start: tuple[int, ...], used: Values, candidates: Domains
) -> Iterator[tuple[tuple[int, ...], Values]]:
    values = candidates[len(start)] & ~used
    for earlier, partners in ties[len(start)]:
        values &= partners[start[earlier]]
    for digit in bits(values):
        if len(start) + 1 == len(candidates):
            yield (*start, digit), used | 1 << digit
        else:
            yield from _extended(ties, (*start, digit), used | 1 << digit, candidates)


class Linked(NamedCombinations):
    def __init__(self, linkage: Linkage, candidates: Domains) -> None:
        self.linkage = linkage
        self.fillings = _fillings(linkage.ties, candidates)
        super().__init__(linkage.variables, candidates, sorted(self.fillings, key=bits))

    @property
    def name(self) -> str:
        clues = self.linkage.clues
        if len(clues) == 1 and clues[0].where == self.cells:
            return clues[0].name
        return f"{named(self.cells)} on {briefly(clues)}"

    @property
    def rules(self) -> Sequence[Rule]:
        return [*self.linkage.clues, *self.linkage.sights]

    def spelled(self, digits: Values) -> str:
        return "-".join(map(str, bits(digits)))

    def support(self, sets: Sequence[Values]) -> Sequence[Values]:
        fillings = [filling for digits in sets for filling in self.fillings[digits]]
        return [mask_of(digits_of_one_cell) for digits_of_one_cell in zip(*fillings, strict=True)]


class Summed(NamedCombinations):
    def __init__(self, share: SumCombinations) -> None:
        super().__init__(share.variables, share.candidates, share.sets)
        self.share = share

    @property
    def name(self) -> str:
        rule = self.share.rest.rule
        return rule.name if self.cells == rule.where else f"{named(self.cells)} of {rule}"

    @property
    def rules(self) -> Sequence[Rule]:
        return [*self.share.rest.rule.grounds, *self.share.rules]

    def spelled(self, digits: Values) -> str:
        return spelled(digits)

    def narrowed_to(self, sets: Sequence[Values], state: State) -> list[Fact]:
        return self.share.narrowed_to(sets, state)

    def facts(self) -> list[Fact]:
        return [*self.share.whole_facts(), *super().facts()]

    def __str__(self) -> str:
        return self.share.summary


Source = Renban | Linkage | LinearSum


class SetClues:
    """Every clue, or group of linked cells, that may be left with few sets of digits."""

    def __init__(self, model: Model) -> None:
        self.grid = model.view(DigitGrid)
        self.linkages = [Linkage(view, cells) for view in web(model) for cells in _pieces(view)]
        self.sources: list[Source] = [*model.rules_of(Renban), *self.linkages, *linear_sums(model)]
        self._held = remembered(_held)

    def of(self, source: Source, state: State) -> Sequence[NamedCombinations]:
        """The combinations of one clue, or of parts of it, where those have two open cells or more, and few sets."""
        if (source.where & state.open(self.grid.digits)).bit_count() < 2:
            return ()
        if isinstance(source, LinearSum):
            return open_sum(source, state).view(_summed)
        domains = state.domains
        return self._held(source, tuple([domains[var] for var in source.variables]))


def _held(source: Renban | Linkage, candidates: Domains) -> list[NamedCombinations]:
    held = Runs(source, candidates) if isinstance(source, Renban) else Linked(source, candidates)
    return [held] if len(held.sets) <= _MOST_SETS else []


def _summed(rest: OpenSum) -> list[NamedCombinations]:
    return [Summed(share) for share in rest.view(all_combinations) if 0 < share.family.bit_count() <= _MOST_SETS]


def _pieces(web: Web) -> list[Cells]:
    """Each few cells that all see each other and hang together by ties, smallest first."""
    links = [pair.cell.bit | pair.other.bit for pair in web.drawn if web.grid.peers[pair.cell] & pair.other.bit]
    pieces = list(links)
    largest = links
    for _ in range(_MOST_LINKED - 2):
        grown = (
            piece | link
            for piece in largest
            for link in links
            if is_single(link & ~piece) and web.grid.seeing_all(piece) & link
        )
        largest = list(dict.fromkeys(grown))
        pieces += largest
    return pieces


def is_listable(held: NamedCombinations) -> bool:
    return 0 < len(held.sets) <= MOST_CASES
