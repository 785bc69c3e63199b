"""Clues that give the area of a cross, or count the blanks that touch it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from deducer.kit import Cell, Cells, Label, Model, NumberClue, Rule, State, Var, beside, cells_in
from deducer.kit.bits import mask_of, union
from deducer.kit.board import DIRECTIONS
from deducer.kit.clauses import FALSE, Cnf, at_least
from deducer.kit.drawing import Jotting, Shape
from deducer.kit.liars import Liar

from .crosses import arm_length
from .roles import BLANK, CENTRE, Roles

SMALLEST_CROSS = 5


class CrossClue(NumberClue, Rule):
    """The clue lies in a cross. It is the area of that cross, away from the centre, or twice the touching blanks."""

    roles: Roles
    cell: Cell
    number: int
    sites: Mapping[Cell, "CluedCross"]

    @cached_property
    def variables(self) -> Sequence[Var]:
        return self.roles.at(union(site.halo for site in self._sites) | self.cell.bit)

    @cached_property
    def _sites(self) -> list["CluedCross"]:
        return [site for site in self.sites.values() if site.lines & self.cell.bit]

    @cached_property
    def is_odd(self) -> bool:
        """An odd clue cannot be twice a number of blanks."""
        return self.number % 2 == 1

    def is_area(self, centre: Cell, cross: Cells) -> bool:
        return self.cell != centre and self.number == cross.bit_count()

    def holds(self, state: State) -> bool:
        blanks = state.known(self.roles, BLANK)
        return any(
            self.is_area(centre, cross) or self.number == 2 * (beside(cross) & blanks).bit_count()
            for centre, cross in self.roles.crosses(state).items()
            if cross & self.cell.bit
        )

    def encode(self, cnf: Cnf) -> None:
        cnf.add(*(site.covers(cnf, self.cell) for site in self._sites))

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        for site in self._sites:
            if site.is_due(cnf, state, self):
                yield [-site.covers(cnf, self.cell), site.is_area(cnf, self), site.is_count(cnf, self)]

    def draw(self, state: State) -> Iterable[Shape]:
        valid = state.model.conditions[self]
        yield Label(self.cell, str(self.number), struck=not state.allows(valid))
        if state.knows(valid) and not state.is_placed(valid.var):
            yield Jotting(self.cell, "ok", "known to be valid")


class CluedCross(Rule):
    """A cross centred here holds one valid clue, its area, and touches no blank.

    Or it holds two: its area, and twice the number of blanks that touch it.
    """

    roles: Roles
    centre: Cell
    liar: Liar
    clues: Mapping[Cell, CrossClue]

    @property
    def name(self) -> str:
        return f"the cross at {self.centre}"

    @property
    def where(self) -> Cells:
        return self.centre.bit

    def is_void(self, state: State) -> bool:
        return state.knows(self.roles[self.centre].is_not(CENTRE))

    @cached_property
    def lines(self) -> Cells:
        """All the cells that the cross could cover."""
        return self.centre.bit | mask_of(cell for way in DIRECTIONS for cell in self.roles.rays[self.centre, way])

    @cached_property
    def halo(self) -> Cells:
        return (self.lines | beside(self.lines)) & self.roles.board.all

    @cached_property
    def in_line(self) -> list[CrossClue]:
        return [clue for cell, clue in self.clues.items() if self.lines & cell.bit]

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.roles.at(self.halo), self.liar.var]

    def holds(self, state: State) -> bool:
        cross = self.roles.crosses(state).get(self.centre)
        return not cross or self.fits(cross, state)

    def valid_clues(self, cross: Cells, state: State) -> list[CrossClue]:
        return [clue for clue in self.in_line if cross & clue.cell.bit and state.model.trusts(clue, state)]

    def in_draft(self) -> Rule:
        return UnfinishedCross(self)

    def fits(self, cross: Cells, state: State) -> bool:
        held = self.valid_clues(cross, state)
        blanks = (beside(cross) & state.known(self.roles, BLANK)).bit_count()
        for area in held:
            if area.is_area(self.centre, cross):
                others = [clue.number for clue in held if clue is not area]
                if others == [2 * blanks] or (not others and not blanks):
                    return True
        return False

    def encode(self, cnf: Cnf) -> None:
        areas = (clue for clue in self.in_line if clue.number >= SMALLEST_CROSS and clue.cell != self.centre)
        cnf.add(-self.covers(cnf, self.centre), *(self.holding(cnf, clue) for clue in areas))

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        if not self.is_due(cnf, state, self):
            return
        held = {clue: self.holding(cnf, clue) for clue in self.in_line}
        tally = cnf.count(held.values(), 3)
        area = {clue: cnf.all_of((held[clue], self.is_area(cnf, clue))) for clue in held}
        # At most two clues, of which one is the area.
        yield [-at_least(tally, 3)]
        yield [-self.covers(cnf, self.centre), *area.values()]
        # A blank needs a second clue, and one of two clues is a count.
        for touching in self._touching_blanks(cnf):
            yield [-touching, at_least(tally, 2)]
        counts = [cnf.all_of((held[clue], self.is_count(cnf, clue))) for clue in held]
        yield [-at_least(tally, 2), *counts]
        # Each clue is the one or the other.
        for clue, count in zip(held, counts, strict=True):
            yield [-held[clue], area[clue], count]

    def is_due(self, cnf: Cnf, state: State, rule: Rule) -> bool:
        """Counting costs many clauses, so a rule's are written only when a state first has a centre here."""
        written: set[Rule] = cnf.once(("written", self), set)
        if rule in written or not state.knows(self.roles[self.centre].is_(CENTRE)):
            return False
        written.add(rule)
        return True

    def covers(self, cnf: Cnf, cell: Cell) -> int:
        """True when the cell is part of a cross centred here."""
        for way in DIRECTIONS:
            ray = self.roles.rays[self.centre, way]
            if cell in ray:
                return arm_length(cnf, self.roles, self.centre, way)[ray.index(cell)]
        return cnf.lit(self.roles[cell], CENTRE) if cell == self.centre else FALSE

    def is_area(self, cnf: Cnf, clue: CrossClue) -> int:
        if clue.cell == self.centre or not clue.number:
            return FALSE
        arms = [arm_length(cnf, self.roles, self.centre, way) for way in DIRECTIONS]
        largest_clue = max(other.number for other in self.in_line)
        return cnf.equals(cnf.total(arms, largest_clue), clue.number - 1)

    def is_count(self, cnf: Cnf, clue: CrossClue) -> int:
        if clue.is_odd:
            return FALSE
        cap = 1 + max(other.number // 2 for other in self.in_line if not other.is_odd)
        blanks = cnf.once(("blanks", self), lambda: cnf.count(self._touching_blanks(cnf), cap))
        return cnf.equals(blanks, clue.number // 2)

    def holding(self, cnf: Cnf, clue: CrossClue) -> int:
        return cnf.all_of((self.covers(cnf, clue.cell), cnf.fact(self.liar.model.conditions[clue])))

    def _touching_blanks(self, cnf: Cnf) -> list[int]:
        """For each cell nearby, a literal that is true when it is a blank that touches the cross."""

        def touches(cell: Cell) -> int:
            sides = cells_in(beside(cell.bit) & self.lines)
            return cnf.all_of((cnf.lit(self.roles[cell], BLANK), cnf.any_of(self.covers(cnf, side) for side in sides)))

        return cnf.once(("touching", self), lambda: list(map(touches, cells_in(self.halo ^ self.centre.bit))))


class UnfinishedCross(Rule):
    """In a draft, a cross may still lack clues. If it holds two valid ones, one is its area and one counts blanks."""

    site: CluedCross

    @property
    def name(self) -> str:
        return self.site.name

    @property
    def variables(self) -> Sequence[Var]:
        return self.site.variables

    def holds(self, state: State) -> bool:
        site = self.site
        cross = site.roles.crosses(state).get(site.centre, 0)
        return len(site.valid_clues(cross, state)) < 2 or site.fits(cross, state)

    def encode(self, cnf: Cnf) -> None:
        """All is left to `cuts`."""

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        site = self.site
        if site.is_due(cnf, state, self):
            held = {clue: site.holding(cnf, clue) for clue in site.in_line}
            tally = cnf.count(held.values(), 3)
            yield [-at_least(tally, 3)]
            for is_kind in (site.is_area, site.is_count):
                yield [-at_least(tally, 2), *(cnf.all_of((held[clue], is_kind(cnf, clue))) for clue in held)]


def add_cross_clues(model: Model, roles: Roles, numbers: Mapping[Cell, int]) -> Liar:
    """Exactly one of the numbers is false, and is discarded. Every cross holds one or two of the others."""
    liar = Liar(model, [str(cell) for cell in numbers])
    sites: dict[Cell, CluedCross] = {}
    clues = {cell: CrossClue(roles, cell, number, sites) for cell, number in numbers.items()}
    sites.update({centre: CluedCross(roles, centre, liar, clues) for centre in roles.inland})
    model.add(*clues.values(), *sites.values())
    liar.doubt(clues.values())
    return liar
