"""Twin cells: the cells whose digit repeats in their region."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from string import ascii_uppercase

from deducer.kit import (
    Cell,
    Cells,
    Digits,
    Elimination,
    Fact,
    Layer,
    Model,
    State,
    Token,
    Values,
    Var,
    beside,
    cells_in,
)
from deducer.kit.bits import bits, is_single, lowest, mask_of, span, union
from deducer.kit.board import first_cell
from deducer.kit.clauses import Cnf, equate, equate_numbers
from deducer.kit.drawing import BARRED, HUES, Area, Caption, Shade, Shape
from deducer.kit.regions import APART, TOGETHER, Fragment, PartialRegion, RegionDigits, RegionNeed
from deducer.kit.words import capital, listed, named, numbers

NO, YES = 0, 1
NO_TWINS = 0
"""The home of a cell whose region has no twin digit."""
_NONE: Values = 1 << 0
"""The count of a digit that has no twins."""


def region_of(home: int) -> str:
    return f"the twin-{home} region" if home else "a region without twins"


class Homes(Layer):
    """The twin digit of each cell's region, which is its name."""

    def __init__(self, model: Model, digits: Digits) -> None:
        super().__init__(model, "home", (NO_TWINS, *digits.values), phrase=_home_phrase, answer=False, announced=True)

    def noun(self, value: int) -> str:
        return f"in {region_of(value)}"

    def draw(self, state: State) -> Iterable[Shape]:
        for home in bits(self.full):
            letter = ascii_uppercase[home - 1] if home else "N"
            meaning = f"twin-{home} region" if home else "region without twins"
            for cell in cells_in(state.known(self, home)):
                yield Shade(cell, HUES[(home - 1) % len(HUES)], letter, meaning)

    def draw_cited(self, facts: Iterable[Fact], state: State) -> Iterable[Shape]:
        """Where a cell has no colour yet, the regions that it is known to keep out of."""
        barred: dict[int, Cells] = defaultdict(int)
        for var, values in facts:
            if var.layer is self and not is_single(state[var]):
                for home in bits(self.full & ~values & ~state[var]):
                    barred[home] |= var.cells
        cells = union(barred.values())
        if len(barred) == 1:
            yield Area(cells, f"known to be outside {region_of(*barred)}", BARRED)
        elif cells.bit_count() <= len(barred):
            yield from (Caption(f"{state.fact(var)}.") for var in self.at(cells))
        else:
            yield from (Caption(f"Outside {region_of(home)}: {named(barred[home])}.") for home in sorted(barred))


class Twins(Layer):
    """Whether each cell is a twin, and the notes that a person keeps on twins.

    `homes` names each cell's region by its twin digit. `counts` has the number of twins of each digit, and
    `lacks[home, digit]` says whether there is a region of that twin digit and it is without the other digit.
    """

    def __init__(self, model: Model, digits: Digits) -> None:
        super().__init__(model, "twin", (NO, YES), label=bool, phrase=_twin_phrase, answer=False, supposed=False)
        self.homes = Homes(model, digits)
        self.counts = {digit: _count(model, digit, digits.size) for digit in digits.values}
        pairs = ((home, digit) for home in digits.values for digit in digits.values if home != digit)
        self.lacks = {pair: _lack(model, *pair) for pair in pairs}

    def exist(self, digit: int) -> Fact:
        """That it is a twin digit."""
        return self.counts[digit].is_not(0)

    def at_least(self, digit: int, twins: int) -> Fact:
        return self.counts[digit].without(span(0, twins - 1))

    def at_most(self, digit: int, twins: int) -> Fact:
        return self.counts[digit].within(span(0, twins))

    def twin_digits(self, state: State) -> list[int]:
        """Those that are known to have twins."""
        return [digit for digit, count in self.counts.items() if not state.domains[count] & _NONE]

    def fewest(self, state: State, digit: int) -> int:
        """The fewest twins that a digit has, if it has any."""
        return max(2, lowest(state.domains[self.counts[digit]]))

    def draw(self, state: State) -> Iterable[Shape]:
        yield from (Token((cell,), meaning="twin") for cell in cells_in(state.known(self, YES)))

    def draw_cited(self, facts: Iterable[Fact], state: State) -> Iterable[Shape]:
        cited = dict.fromkeys(var for var, values in facts if values != var.full)
        notes = [
            var for var in (*self.counts.values(), *self.lacks.values()) if var in cited and state[var] != var.full
        ]
        if notes:
            yield Caption(capital(f"{'; '.join(str(state.fact(var)) for var in notes)}."))


def _twin_phrase(fact: Fact) -> str:
    what = ("can be neither a twin nor any other cell", "is not a twin", "is a twin", "may be a twin")[fact.values]
    return f"{fact.var} {what}"


def _home_phrase(fact: Fact) -> str:
    var, homes = fact
    others = var.full & ~homes
    if not homes:
        return f"{var} has no region left to lie in"
    if others and not is_single(homes) and others.bit_count() <= homes.bit_count():
        return f"{var} is not in {regions_of(others)}"
    return f"{var} is in {regions_of(homes)}"


def regions_of(homes: Values) -> str:
    """`the twin-3 or twin-5 region or a region without twins`."""
    regions = []
    if digits := [f"twin-{home}" for home in bits(homes) if home != NO_TWINS]:
        regions.append(f"the {listed(digits, 'or')} region")
    if homes & 1 << NO_TWINS:
        regions.append(region_of(NO_TWINS))
    return " or ".join(regions)


def _count(model: Model, digit: int, size: int) -> Var:
    def phrase(fact: Fact) -> str:
        if fact.values == _NONE:
            return f"{digit} is not a twin digit"
        if fact.opposite.values == _NONE:
            return f"{digit} is a twin digit"
        return f"there are {numbers(fact.values)} twin {digit}s" if fact.values else f"no number of twin {digit}s fits"

    noun = f"the number of twin {digit}s"
    return model.variable(f"twins of {digit}", _NONE | span(2, size), noun=noun, phrase=phrase, supposed=False)


def _lack(model: Model, home: int, digit: int) -> Var:
    def phrase(fact: Fact) -> str:
        return f"{region_of(home)} {('both needs and lacks', 'needs', 'lacks', 'may lack')[fact.values]} a {digit}"

    noun = f"the {digit} of {region_of(home)}"
    return model.variable(f"twins of {home} lack {digit}", 0b11, noun=noun, label=bool, phrase=phrase, supposed=False)


class TwinRule(RegionDigits):
    """A cell is a twin exactly when its digit repeats in its region. Twins of one digit lie in one region, and a
    region has at most one twin digit.

    So a cell is a twin exactly when its digit is its home, and the cells of a home act as a house for other digits.
    """

    twins: Twins
    eliminates = upkeep_reads_state = True

    @property
    def name(self) -> str:
        return "the twin rule"

    @property
    def in_practice(self) -> str:
        return "sharing out the cells among the regions"

    @cached_property
    def variables(self) -> Sequence[Var]:
        twins = self.twins
        layers = (var for layer in (self.digits, twins, twins.homes) for var in layer.vars.values())
        return [*layers, *self.division.variables, *twins.counts.values(), *twins.lacks.values()]

    def plain(self, state: State) -> Cells:
        return state.known(self.twins, NO)

    def why_plain(self, cells: Cells) -> list[Fact]:
        return self.twins.are(cells, NO)

    def ordinary(self, state: State) -> Values:
        return mask_of(digit for digit, count in self.twins.counts.items() if state.domains[count] == _NONE)

    def why_ordinary(self, digit: int) -> list[Fact]:
        return [self.twins.counts[digit].is_(0)]

    def has_no_repeat(self, cnf: Cnf, cell: Cell) -> int:
        return cnf.lit(self.twins.homes[cell], NO_TWINS)

    def is_telling(self, region: PartialRegion, state: State) -> bool:
        if not isinstance(region, Fragment):
            return True
        # A fragment that has found its twins is looked at as part of their region.
        homes = self.twins.homes
        not_with_twins = state.open(homes) | state.known(homes, NO_TWINS)
        return super().is_telling(region, state) and bool(region.cells & not_with_twins)

    def needs(self, region: PartialRegion, state: State) -> Values:
        if region.may_repeat:
            home = lowest(region.may_repeat)
            lacks = self.twins.lacks
            return mask_of(n for n in self.digits.values if n != home and state.domains[lacks[home, n]] == 1 << NO)
        if region.cells & state.known(self.twins.homes, NO_TWINS):
            return self.digits.full
        return super().needs(region, state)

    def why_needed(self, region: PartialRegion, digit: int, state: State) -> RegionNeed:
        if region.may_repeat:
            home = lowest(region.may_repeat)
            facts = [self.twins.exist(home), self.twins.lacks[home, digit].is_(NO)]
            return RegionNeed(f"needs a {digit}", [self], facts)
        untwinned = region.cells & state.known(self.twins.homes, NO_TWINS)
        if not untwinned:
            need = super().why_needed(region, digit, state)
            return need._replace(words=f"{need.words}, which is no twin digit")
        cell = first_cell(untwinned)
        facts = [self.twins.homes[cell].is_(NO_TWINS), *region.why_inside(cell.bit)]
        return RegionNeed(f"needs a {digit}, as it has no twins", [self.every_digit(cell)], facts)

    def holds(self, state: State) -> bool:
        digits, twins = self.digits, self.twins
        notes = []
        counts = dict.fromkeys(digits.values, 0)
        for area in self.division.areas(state):
            copies = {digit: state.places(digits, digit) & area for digit in digits.values}
            repeated = [digit for digit, cells in copies.items() if cells.bit_count() > 1]
            home = repeated[0] if repeated else NO_TWINS
            if len(repeated) > 1 or counts.get(home):
                return False
            found = copies.get(home, 0)
            notes += [*twins.are(found, YES), *twins.are(area ^ found, NO), *twins.homes.are(area, home)]
            if home:
                counts[home] = found.bit_count()
                notes += [twins.lacks[home, digit].is_(not copies[digit]) for digit in copies if digit != home]
        notes += [twins.counts[digit].is_(count) for digit, count in counts.items()]
        notes += [var.is_(NO) for (home, _), var in twins.lacks.items() if not counts[home]]
        return all(map(state.allows, notes))

    def encode(self, cnf: Cnf) -> None:
        digits, twins, cells = self.digits, self.twins, self.digits.board.cells
        digit_at = {(cell, n): cnf.lit(digits[cell], n) for cell in cells for n in digits.values}
        home_at = {(cell, n): cnf.lit(twins.homes[cell], n) for cell in cells for n in digits.values}
        for cell, other in combinations(cells, 2):
            same = self.division.same(cnf, cell, other)
            for n in digits.values:
                cnf.add(-home_at[cell, n], -home_at[other, n], same)
                cnf.add(-same, -digit_at[cell, n], -digit_at[other, n], home_at[cell, n])
                if cell.distance(other) == 1:
                    cnf.add(-same, -home_at[cell, n], home_at[other, n])
                    cnf.add(-same, home_at[cell, n], -home_at[other, n])

        def held(home: int, digit: int) -> list[int]:
            return [cnf.all_of((home_at[cell, home], digit_at[cell, digit])) for cell in cells]

        copies = {n: held(n, n) for n in digits.values}
        for cell, options in zip(cells, zip(*copies.values(), strict=True), strict=True):
            equate(cnf, cnf.lit(twins[cell], YES), cnf.any_of(options))
        for n, count in twins.counts.items():
            equate_numbers(cnf, cnf.unary(count), cnf.count(copies[n], digits.size + 1))
            equate(cnf, -cnf.lit(count, 0), cnf.any_of(home_at[cell, n] for cell in cells))
        for (home, digit), var in twins.lacks.items():
            equate(cnf, cnf.lit(var, NO), cnf.any_of([cnf.lit(twins.counts[home], 0), *held(home, digit)]))

    def upkeep(self, state: State, var: Var) -> Iterable[Elimination]:
        if var.layer:
            return list(self._in_cell(state, var))
        if var.answer:
            return list(self._across_edge(state, var))
        if state[var] == _NONE and var in self._digit_counted_by:
            no_region = self.twins.homes.are_not(self.digits.board.all, self._digit_counted_by[var])
            return [self._mark(fact, var.is_(0)) for fact in no_region]
        return []

    @cached_property
    def _digit_counted_by(self) -> dict[Var, int]:
        return {var: digit for digit, var in self.twins.counts.items()}

    def _mark(self, fact: Fact, *because: Fact) -> Elimination:
        return Elimination(fact, self, because)

    def _in_cell(self, state: State, placed: Var) -> Iterator[Elimination]:
        """What follows when a cell gets its digit, its home, or whether it is a twin."""
        cell = first_cell(placed.cells)
        digit_var, home_var = self.digits[cell], self.twins.homes[cell]
        digit, home = _placed_value(state, digit_var), _placed_value(state, home_var)
        yield from self._twin_if_at_home(state, cell, digit, home)
        if placed is self.twins[cell]:
            return
        if digit and home and digit != home:
            yield from self._once_in_region(state, cell, digit, home)
        if digit and placed is digit_var:
            yield from self._out_of_regions_with(state, cell, digit)
        if home is not None and placed is home_var:
            if home != NO_TWINS:
                yield self._mark(self.twins.exist(home), home_var.is_(home))
                yield from self._without_digits_of(state, cell, home)
            for other in cells_in(beside(cell.bit) & self.digits.board.all):
                yield from self._across_edge(state, self.division.pairs[cell.bit | other.bit])

    def _twin_if_at_home(self, state: State, cell: Cell, digit: int | None, home: int | None) -> Iterator[Elimination]:
        """A cell is a twin exactly when its digit is its home."""
        digit_var, home_var, twin_var = self.digits[cell], self.twins.homes[cell], self.twins[cell]
        twin = state.fact(twin_var)
        if digit and twin.values != twin_var.full:
            where = home_var.is_(digit) if twin.values == 1 << YES else home_var.is_not(digit)
            yield self._mark(where, digit_var.is_(digit), twin)
        if home and twin.values == 1 << NO:
            yield self._mark(digit_var.is_not(home), home_var.is_(home), twin)
        if home == NO_TWINS:
            yield self._mark(twin_var.is_(NO), home_var.is_(NO_TWINS))
        elif home and digit:
            yield self._mark(twin_var.is_(YES if digit == home else NO), home_var.is_(home), digit_var.is_(digit))

    def _once_in_region(self, state: State, cell: Cell, digit: int, home: int) -> Iterator[Elimination]:
        """The region of a twin digit has another digit in this cell, and so in no other."""
        digits, homes = self.digits, self.twins.homes
        because = digits[cell].is_(digit), homes[cell].is_(home)
        yield self._mark(self.twins.lacks[home, digit].is_(NO), *because)
        for other in cells_in(state.known(homes, home) & state.places(digits, digit) & ~cell.bit):
            yield self._mark(digits[other].is_not(digit), *because, homes[other].is_(home))
        for other in cells_in(state.known(digits, digit) & state.places(homes, home) & ~cell.bit):
            yield from self._kept_out(state, other, home, *because, digits[other].is_(digit))

    def _out_of_regions_with(self, state: State, cell: Cell, digit: int) -> Iterator[Elimination]:
        """A cell is in no region of other twins that has its digit already."""
        digits, homes = self.digits, self.twins.homes
        for other in cells_in(state.known(digits, digit) & ~state.open(homes) & ~cell.bit):
            home = state.value(homes[other])
            if home > 0 and home != digit:
                because = digits[cell].is_(digit), digits[other].is_(digit), homes[other].is_(home)
                yield from self._kept_out(state, cell, home, *because)

    def _kept_out(self, state: State, cell: Cell, home: int, *because: Fact) -> Iterator[Elimination]:
        """A cell is not in the region of a twin digit, and so is walled off from its cells."""
        homes = self.twins.homes
        outside = homes[cell].is_not(home)
        yield self._mark(outside, *because)
        for other in cells_in(beside(cell.bit) & state.known(homes, home)):
            wall = self.division.pairs[cell.bit | other.bit].is_(APART)
            yield self._mark(wall, outside, homes[other].is_(home))

    def _without_digits_of(self, state: State, cell: Cell, home: int) -> Iterator[Elimination]:
        """A cell holds no digit that its region has already, but for the twin digit."""
        digits, homes = self.digits, self.twins.homes
        for other in cells_in(state.known(homes, home) & ~state.open(digits) & ~cell.bit):
            digit = state.value(digits[other])
            if digit > 0 and digit != home:
                because = homes[cell].is_(home), homes[other].is_(home), digits[other].is_(digit)
                yield self._mark(digits[cell].is_not(digit), *because)

    def _across_edge(self, state: State, edge: Var) -> Iterator[Elimination]:
        """Cells that are joined have one home, and a wall parts a twin digit's region from the rest."""
        one, two = self.twins.homes.at(edge.cells)
        for var, other in (one, two), (two, one):
            home = _placed_value(state, var)
            if home is None:
                continue
            if state[edge] == 1 << TOGETHER:
                yield self._mark(other.is_(home), var.is_(home), state.fact(edge))
            elif state[edge] == 1 << APART and home != NO_TWINS:
                yield self._mark(other.is_not(home), var.is_(home), state.fact(edge))
            elif not state[other] & 1 << home:
                yield self._mark(edge.is_(APART), var.is_(home), other.is_not(home))


def _placed_value(state: State, var: Var) -> int | None:
    """A false supposition can leave a variable that was placed with no value."""
    return state.value(var) if state.is_placed(var) and state[var] else None
