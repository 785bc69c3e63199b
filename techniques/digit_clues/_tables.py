"""Every filling of one small clue, as a table in which a set of rows is a bitmask."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice, permutations, product
from math import prod

from deducer.basics.bits import bits, union
from deducer.basics.board import first_cell
from deducer.basics.words import named
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Values, Var
from deducer.rules.digits.cell_clues import Quadruple
from deducer.rules.digits.houses import digit_grid
from deducer.rules.digits.layer import Digits
from deducer.rules.digits.lines import Renban
from deducer.rules.digits.pairs import Pair, briefly, web
from deducer.rules.digits.runs import runs_that_fit
from deducer.rules.general.along import Along
from deducer.rules.sums.linear import LinearSum, added

from ..sums._fillings import Filling, each_filling
from ..sums._no_repeats import Seeing
from ._digit_sets import Domains, SetClues, earlier_ties

_MOST_TRIED = 7000
_MOST_ROWS = 3000
_MOST_STATES_REMEMBERED = 16
"""For one clue. Each may keep a table of its own alive."""
Rows = int


def _rows_with(value: int, column: Sequence[int]) -> Rows:
    """Read as a binary numeral, which is far quicker than setting the bits of a long number one by one."""
    return int("".join(["1" if own == value else "0" for own in reversed(column)]), 2)


class Table:
    def __init__(self, candidates: Domains, fillings: Sequence[Filling]) -> None:
        self.candidates, self.fillings = candidates, fillings
        self.having = [dict.fromkeys(bits(values), 0) for values in candidates]
        """For each place and value, the rows that have it."""
        self._lacking: list[dict[Values, Rows]] = [{} for _ in candidates]
        for having, column in zip(self.having, zip(*fillings, strict=True), strict=False):
            for value in having:
                having[value] = _rows_with(value, column)

    def rows(self, place: int, values: Values) -> Rows:
        found = 0
        for value, rows in self.having[place].items():
            if values >> value & 1:
                found |= rows
        return found

    def lacking(self, place: int, values: Values) -> Rows:
        known = self._lacking[place]
        if values not in known:
            known[values] = self.rows(place, ~values)
        return known[values]

    def fitting(self, candidates: Domains) -> Rows:
        rows = (1 << len(self.fillings)) - 1
        for place, values in enumerate(candidates):
            if values != self.candidates[place]:
                rows &= self.rows(place, values)
        return rows


class TabledClue(ABC):
    """One clue, or a few dots or steps of a line in a row. No digit repeats in cells that see each other."""

    def __init__(self, model: Model, name: str, rules: Sequence[Rule], variables: Sequence[Var]) -> None:
        self.name = self.short_name = name
        self.variables = variables
        self._own = rules
        self._seeing = model.view(Seeing)
        self.cells = union(var.cells for var in variables if var.slot)
        peers = [self._seeing.grid.peers[first_cell(var.cells)] if var.slot else 0 for var in variables]
        self.sees = [
            [place for place, other in enumerate(variables[:number]) if other.slot and other.cells & seen]
            for number, seen in enumerate(peers)
        ]
        """For each place, the earlier ones that it must differ from."""
        self.sides = [self.cells]
        """The groups of its cells in which digits are worth counting."""
        self._table = Table((0,) * len(variables), [])
        self.left = lru_cache(_MOST_STATES_REMEMBERED)(self._left)

    @abstractmethod
    def fillings(self, candidates: Domains) -> Iterator[Filling]: ...

    @cached_property
    def rules(self) -> list[Rule]:
        return list(dict.fromkeys([*self._own, *self._seeing.reasons(self.cells)]))

    def candidates(self, state: State) -> Domains:
        return tuple([state.domains[var] for var in self.variables])

    def _left(self, candidates: Domains) -> tuple[Table, Rows] | None:
        """The rows that fit, unless they are too many. A table that was made for more candidates will do."""
        *tried, _ = sorted(map(int.bit_count, candidates))  # the other cells all but settle the last
        if prod(tried) > _MOST_TRIED or not all(candidates):
            return None
        table = self._table  # read once, since another thread may put its own in its place
        if any(values & ~old for values, old in zip(candidates, table.candidates, strict=True)):
            fillings = list(islice(self.fillings(candidates), _MOST_ROWS + 1))
            if len(fillings) > _MOST_ROWS:
                return None
            self._table = table = Table(candidates, fillings)
        return table, table.fitting(candidates)

    def spelled(self, filling: Filling) -> str:
        """Its digits, in no order."""
        return "-".join(map(str, sorted(filling)))

    def has_no_repeat(self, filling: Filling) -> bool:
        return all(filling[place] != own for own, seen in zip(filling, self.sees, strict=True) for place in seen)

    def __str__(self) -> str:
        return self.name


class TabledSum(TabledClue):
    def __init__(self, model: Model, rule: LinearSum) -> None:
        super().__init__(model, rule.name, rule.grounds, [var for var, _ in rule.equation.terms])
        self.equation = rule.equation
        self.sides += [union(var.cells for var, weight in rule.equation.terms if var.slot and weight > 0)]

    def spelled(self, filling: Filling) -> str:
        terms = sorted((weight, value) for (_, weight), value in zip(self.equation.terms, filling, strict=True))
        sides = ([(value, weight) for weight, value in terms if weight * sign > 0] for sign in (1, -1))
        return " against ".join(added(side, "") for side in sides if side)

    def fillings(self, candidates: Domains) -> Iterator[Filling]:
        weights = [weight for _, weight in self.equation.terms]
        return each_filling(candidates, weights, self.sees, self.equation.constant)


class TabledRenban(TabledClue):
    def __init__(self, model: Model, line: Renban) -> None:
        super().__init__(model, line.name, [line], line.variables)
        self.high = line.digits.high

    def fillings(self, candidates: Domains) -> Iterator[Filling]:
        for run in runs_that_fit(self.high, candidates):
            for order in permutations(bits(run)):
                if all(values >> digit & 1 for values, digit in zip(candidates, order, strict=True)):
                    yield order


class TabledQuadruple(TabledClue):
    def __init__(self, model: Model, quadruple: Quadruple) -> None:
        super().__init__(model, quadruple.name, [quadruple], quadruple.variables)
        self.copies = quadruple.copies.items()

    def fillings(self, candidates: Domains) -> Iterator[Filling]:
        for filling in product(*map(bits, candidates)):
            if all(filling.count(digit) >= copies for digit, copies in self.copies) and self.has_no_repeat(filling):
                yield filling


class TabledLine(TabledClue):
    def __init__(self, model: Model, line: Along) -> None:
        """A cell that the line comes back to is in the table once."""
        super().__init__(model, line.name, [line], list(dict.fromkeys(line.variables)))
        self.line = line
        self._columns = [self.variables.index(var) for var in line.variables]
        self._first_visits = [line.variables.index(var) for var in self.variables]

    def fillings(self, candidates: Domains) -> Iterator[Filling]:
        readings = self.line.fillings(tuple(candidates[column] for column in self._columns))
        return filter(self.has_no_repeat, (tuple(map(way.__getitem__, self._first_visits)) for way in readings))

    def spelled(self, filling: Filling) -> str:
        return super().spelled(tuple(value for value, var in zip(filling, self.variables, strict=True) if var.slot))


class TabledTies(TabledClue):
    def __init__(self, model: Model, pairs: Sequence[Pair]) -> None:
        variables = sorted({var for pair in pairs for var in pair.variables})
        rules = list(dict.fromkeys(rule for pair in pairs for rule in pair.rules))
        cells = union(var.cells for var in variables)
        is_whole = len(rules) == 1 and rules[0].where == cells
        name = rules[0].name if is_whole else f"{named(cells)} on {briefly(rules)}"
        super().__init__(model, name, rules, variables)
        self.short_name = rules[0].name if is_whole else briefly(rules)
        self._ties = earlier_ties(variables, pairs)

    def fillings(self, candidates: Domains) -> Iterator[Filling]:
        found: list[Filling] = [()]
        for values, ties, seen in zip(candidates, self._ties, self.sees, strict=True):
            starts, found = found, []
            for start in starts:
                left = values & ~union(1 << start[place] for place in seen)
                for place, partners in ties:
                    left &= partners[start[place]]
                found += [(*start, digit) for digit in bits(left)]
        return iter(found)


def tabled_clues(model: Model) -> list[TabledClue]:
    """Ask through `Model.view`."""
    found: list[TabledClue] = []
    if digit_grid(model):
        for rule in model.rules:
            if rule in model.conditions:
                continue
            if isinstance(rule, LinearSum):
                found.append(TabledSum(model, rule))
            elif isinstance(rule, Renban):
                found.append(TabledRenban(model, rule))
            elif isinstance(rule, Quadruple):
                found.append(TabledQuadruple(model, rule))
            elif isinstance(rule, Along) and all(var.layer in (None, model.layer(Digits)) for var in rule.variables):
                found.append(TabledLine(model, rule))
    for view in web(model):
        found += [TabledTies(model, linkage.pairs) for linkage in model.view(SetClues).linkages]
        found += [TabledTies(model, [pair]) for pair in view.drawn if not view.grid.peers[pair.cell] & pair.other.bit]
    return found
