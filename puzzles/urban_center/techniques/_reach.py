"""What a solver reads off a board of crosses at a glance: where a centre is possible, and how far it can reach."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple

from deducer.kit import Cell, Cells, Fact, Model, State, Values, Var, beside
from deducer.kit.bits import bits, mask_of, span, union
from deducer.kit.board import DIRECTIONS, first_cell
from deducer.kit.caches import Recall, remembered
from deducer.kit.liars import OneLie

from ..rules.clues import CluedCross, CrossClue, UnfinishedCross
from ..rules.crosses import possible_centres
from ..rules.roles import ARM, BLANK, CENTRE, Roles


class Reason(NamedTuple):
    """Part of an argument: its words, the facts that it cites, and the clues that it takes to be valid."""

    words: str
    facts: tuple[Fact, ...] = ()
    clues: tuple[CrossClue, ...] = ()

    def given(self, *parts: "Reason") -> "Reason":
        """These words, resting on those parts too."""
        facts, clues = self.facts, self.clues
        for part in parts:
            facts += part.facts
            clues += part.clues
        return Reason(self.words, facts, tuple(dict.fromkeys(clues)))


class CrossArm(NamedTuple):
    """One arm of a cross that has, or may have, its centre at some cell."""

    way: int
    cells: tuple[Cell, ...]
    least: int
    most: int
    run: tuple[Fact, ...]
    """Why it has its least length: that its second cell is on such an arm, and its third, and so on."""
    limit: tuple[Fact, ...]
    """Why it can be no longer, unless the coast stops it."""


class Reach:
    """A possible centre with its four arms. Equal ones are one object, so what is found on it can be kept."""

    def __init__(self, site: CluedCross, is_known: bool, arms: tuple[CrossArm, ...]) -> None:
        self.site = site
        self.roles, self.centre = site.roles, site.centre
        self.is_known = is_known
        self.arms = arms
        self.sure_cells = self.centre.bit | mask_of(cell for arm in arms for cell in arm.cells[: arm.least])
        self.spans = [mask_of(arm.cells[: arm.most]) for arm in arms]
        """The cells that each arm could have."""
        self.possible_cells = self.centre.bit | union(self.spans)
        self.least = self.sure_cells.bit_count()
        self.most = self.possible_cells.bit_count()
        self.halo = (self.possible_cells | beside(self.possible_cells)) & self.roles.board.all & ~self.sure_cells
        """The cells that could touch the cross."""
        self.clues = [clue for clue in site.in_line if self.possible_cells & clue.cell.bit]
        self.clue_bits = site.liar.among(self.clues)
        self.cramped_arm = next((arm for arm in arms if arm.least > arm.most), None)
        """An arm that has no room, so that this is no centre after all."""
        self.clue_fits: dict[object, Any] = {}
        self._stretched: dict[Cell, Reach] = {}

    def arm_towards(self, cell: Cell) -> CrossArm:
        up, down, left, right = self.arms
        if cell.col == self.centre.col:
            return down if cell.row > self.centre.row else up
        return right if cell.col > self.centre.col else left

    def place(self, cell: Cell) -> tuple[CrossArm, int]:
        """The arm that points at a cell, and the length at which it takes the cell in."""
        return self.arm_towards(cell), cell.distance(self.centre)

    def stretched(self, cell: Cell) -> "Reach":
        """The same, supposing that it takes in a cell."""
        if self.sure_cells & cell.bit:
            return self
        if cell not in self._stretched:
            longer, length = self.place(cell)
            arms = tuple(arm._replace(least=length) if arm is longer else arm for arm in self.arms)
            self._stretched[cell] = Reach(self.site, self.is_known, arms)
        return self._stretched[cell]

    def runs(self, but: CrossArm | None = None) -> tuple[Fact, ...]:
        return tuple(fact for arm in self.arms if arm is not but for fact in arm.run)

    def limits(self, but: CrossArm | None = None) -> tuple[Fact, ...]:
        return tuple(fact for arm in self.arms if arm is not but for fact in arm.limit)

    def holding(self, cells: Iterable[Cell]) -> tuple[Fact, ...]:
        """Why it is sure to have these cells."""
        places = (self.place(cell) for cell in cells if cell != self.centre)
        return tuple(fact for arm, length in places for fact in arm.run[: length - 1])

    def extending_to(self, cell: Cell) -> list[Fact]:
        """That an arm runs out to a cell."""
        arm, length = self.place(cell)
        back_to_the_centre = arm.cells[length - 1 :: -1]
        return self.roles.on_arm(back_to_the_centre, arm.way)

    def taking(self, cell: Cell) -> list[Fact]:
        """That this is a centre, and its cross has the cell."""
        is_centre = self.roles[self.centre].is_(CENTRE)
        if cell == self.centre:
            return [is_centre]
        return [*self.extending_to(cell), is_centre]

    def stopping(self, arm: CrossArm, length: int) -> Fact:
        """That an arm is no longer than this."""
        if self.is_known and length == arm.least:
            return self.roles[arm.cells[length]].is_not(ARM[arm.way])
        return self.roles.lengths[self.centre, arm.way].within(span(0, length))

    @cached_property
    def joins(self) -> list[int]:
        """For each arm, the edges along its least length, as a set of variables."""
        return [union(self.roles.edges[cell, -arm.way].bit for cell in arm.cells[: arm.least]) for arm in self.arms]


class Coverage(NamedTuple):
    """All the possible centres of a state, and the cells that one, or more than one, of them can reach."""

    reaches: dict[int, Reach]
    known: list[Reach]
    taken: Cells
    """The cells that belong to a known centre."""
    once: Cells
    twice: Cells


class CrossBoard:
    """The subject of every technique for crosses: the whole board."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.roles = roles = model.layer(Roles)
        self.liar = model.rules_of(OneLie)[0].liar
        sites = [*model.rules_of(CluedCross), *(rule.site for rule in model.rules_of(UnfinishedCross))]
        self.sites = {int(site.centre): site for site in sites}
        self.clues = {clue.cell: clue for clue in model.rules_of(CrossClue)}
        self.clue_cells = mask_of(self.clues)
        self.variables: Sequence[Var] = model.variables
        recall = Recall()
        self._reaches = {
            centre: recall.by(
                [*roles.at(site.lines), *(roles.lengths[site.centre, way] for way in DIRECTIONS)],
                partial(self._reach, site),
            )
            for centre, site in self.sites.items()
        }
        model.worth_supposing.update(dict.fromkeys(roles.vars.values(), self.worth_supposing))
        self._same_reach = remembered(Reach)

    def coverage(self, state: State) -> Coverage:
        return state.memo(CrossBoard._coverage, self)

    def _coverage(self, state: State) -> Coverage:
        reaches, known = {}, []
        taken = once = twice = 0
        for centre in bits(possible_centres(self.roles, state)):
            reach = self.reach(centre, state)
            if reach.cramped_arm:
                continue
            reaches[centre] = reach
            twice |= once & reach.possible_cells
            once |= reach.possible_cells
            if reach.is_known:
                known.append(reach)
                taken |= reach.sure_cells
        return Coverage(reaches, known, taken, once, twice)

    def reach(self, centre: int, state: State) -> Reach:
        return self._reaches[centre](state)

    def _reach(self, site: CluedCross, state: State) -> Reach:
        arms = tuple(self._arm(site.centre, way, state) for way in DIRECTIONS)
        is_known = state[self.roles[site.centre]] == 1 << CENTRE
        return self._same_reach(site, is_known, arms)

    def _arm(self, centre: Cell, way: int, state: State) -> CrossArm:
        roles, domains = self.roles.vars, state.domains
        on_arm = 1 << ARM[way]
        cells = self.roles.rays[centre, way]
        length = self.roles.lengths[centre, way]
        longest = domains[length].bit_length() - 1

        most = 0
        while most < len(cells) and most <= longest and domains[roles[cells[most]]] & on_arm:
            most += 1
        limit: tuple[Fact, ...] = ()
        if most > longest:
            most = longest
            limit = (length.within(span(0, longest)),)
        elif most < len(cells):
            limit = (roles[cells[most]].without(on_arm),)

        least = 1
        while least < len(cells) and domains[roles[cells[least]]] == on_arm:
            least += 1
        run = tuple(Fact(roles[cell], on_arm) for cell in cells[1:least])
        return CrossArm(way, cells, least, most, run, limit)

    def owners(self, cell: Cell, state: State) -> list[Reach]:
        """The possible centres that can reach a cell, nearest first."""
        reaches, bit = self.coverage(state).reaches, cell.bit
        return [
            reaches[other] for other in self._in_line[cell] if other in reaches and reaches[other].possible_cells & bit
        ]

    @cached_property
    def _in_line(self) -> dict[Cell, list[Cell]]:
        def centres(cell: Cell) -> list[Cell]:
            cells = [cell, *(other for way in DIRECTIONS for other in self.roles.rays[cell, way])]
            return sorted((other for other in cells if other in self.sites), key=cell.distance)

        return {cell: centres(cell) for cell in self.roles.board.cells}

    def no_other_owner(self, cell: Cell, owners: Iterable[Reach], state: State) -> Iterator[Fact]:
        """Why no centre but these can reach a cell."""
        roles, others = self.roles, self.sites.keys() - {owner.centre for owner in owners}
        if cell in others:
            yield from self._cannot_reach(cell, cell, state)
        for way, arm in ARM.items():
            behind = [cell, *roles.rays[cell, -way]]
            while len(behind) > 1 and behind[-1] not in others:
                behind.pop()
            for passed, centre in pairwise(behind):
                if not state.allows(roles[passed].is_(arm)):
                    yield roles[passed].is_not(arm)
                    break
                if centre in others:
                    yield from self._cannot_reach(centre, cell, state)

    def _cannot_reach(self, centre: Cell, cell: Cell, state: State) -> Sequence[Fact]:
        no_centre = self.roles[centre].is_not(CENTRE)
        if state.knows(no_centre):
            return [no_centre]
        reach = self.reach(centre, state)
        if reach.cramped_arm:
            return reach.cramped_arm.run + reach.cramped_arm.limit
        return reach.arm_towards(cell).limit

    def must_be_covered(self, state: State) -> Cells:
        """The cells outside the known crosses that cannot be blank, or not while their clue is valid."""
        solid = self.roles.board.all & ~state.places(self.roles, BLANK)
        return (solid | self.clue_cells) & ~self.coverage(state).taken

    def why_covered(self, cell: Cell, state: State) -> Reason:
        """Why a cell that must be covered is in a cross."""
        not_blank = self.roles[cell].is_not(BLANK)
        if state.knows(not_blank):
            why = "is on the coast" if cell.bit & self.roles.board.border else "is not blank"
            return Reason(f"{cell} {why}, so it lies in a cross", facts=(not_blank,))
        clue = self.clues[cell]
        return Reason(f"{clue} must lie in a cross", clues=(clue,))

    def worth_supposing(self, state: State, var: Var) -> Values:
        """The roles that are not ruled out at a glance."""
        cell = first_cell(var.cells)
        roles = [
            CENTRE if owner.centre == cell else ARM[owner.arm_towards(cell).way] for owner in self.owners(cell, state)
        ]
        is_valid_clue = cell in self.clues and self.model.trusts(self.clues[cell], state)
        if not is_valid_clue:
            roles.append(BLANK)
        return mask_of(roles)


def cross_boards(model: Model) -> list[CrossBoard]:
    return [model.view(CrossBoard)] if model.rules_of(OneLie) and Roles in map(type, model.layers) else []


def clued_boards(model: Model) -> list[CrossBoard]:
    """For the techniques that count on every cross having its clues, as in a draft it need not."""
    return [] if model.rules_of(UnfinishedCross) else cross_boards(model)
