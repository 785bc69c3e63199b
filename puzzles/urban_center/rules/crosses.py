"""The shape of crosses, and the coast that no blank may touch."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from deducer.kit import DOWN, RIGHT, BoardRule, Cell, Cells, Elimination, State, Token, Var, cells_in
from deducer.kit.bits import mask_of, union
from deducer.kit.board import DIRECTIONS, first_cell, shift
from deducer.kit.clauses import FALSE, Cnf, Unary, at_least
from deducer.kit.drawing import Edge, Jotting, Shape

from .roles import ARM, BLANK, CENTRE, JOINED, WALL, Roles


class RoleRule(BoardRule):
    roles: Roles

    @cached_property
    def variables(self) -> Sequence[Var]:
        return list(self.roles.vars.values())


def role_at(cnf: Cnf, roles: Roles, cell: Cell, role: int) -> int:
    return cnf.lit(roles[cell], role) if cell in roles.board else FALSE


def arm_length(cnf: Cnf, roles: Roles, centre: Cell, way: int) -> Unary:
    """Item k is true when the cell is a centre, and its arm takes in the cell k + 1 steps away."""

    def build() -> Unary:
        run = [cnf.lit(roles[centre], CENTRE)]
        for cell in roles.rays[centre, way]:
            run.append(cnf.all_of((run[-1], cnf.lit(roles[cell], ARM[way]))))
        return run[1:]

    return cnf.once(("arm", centre, way), build)


def possible_centres(roles: Roles, state: State) -> Cells:
    """The cells that may be centres, and whose neighbours may be their arms."""
    centres = state.places(roles, CENTRE)
    for way, arm in ARM.items():
        centres &= shift(state.places(roles, arm), -way)
    return centres


class Crosses(RoleRule):
    """A centre has an arm on each side, and behind a cell on an arm lies more of that arm, or its centre."""

    is_definition = True
    eliminates = True

    @property
    def name(self) -> str:
        return "the rule that a cross has a centre and four arms"

    @property
    def in_practice(self) -> str:
        return "running each arm back to its centre"

    def holds(self, state: State) -> bool:
        roles = self.roles
        crosses = roles.crosses(state)
        whole = all(roles.arm(state, centre, way) for centre in crosses for way in DIRECTIONS)
        return whole and sum(crosses.values()) | state.known(roles, BLANK) == roles.board.all

    def finished(self, state: State) -> Iterator[str]:
        """The crosses with no arm that can grow."""
        roles = self.roles
        for centre, cross in roles.crosses(state).items():
            if not any(shift(cross, way) & ~cross & self._may_extend(state, centre, way) for way in DIRECTIONS):
                yield f"the cross at {centre}"

    def _may_extend(self, state: State, centre: Cell, way: int) -> Cells:
        return mask_of(self.roles.rays[centre, way]) & state.places(self.roles, ARM[way])

    def encode(self, cnf: Cnf) -> None:
        roles = self.roles
        for cell in roles.board.cells:
            for way, arm in ARM.items():
                cnf.add(-cnf.lit(roles[cell], CENTRE), role_at(cnf, roles, cell.step(way), arm))
                behind = (role_at(cnf, roles, cell.step(-way), role) for role in (arm, CENTRE))
                cnf.add(-cnf.lit(roles[cell], arm), *behind)

    def draw(self, state: State) -> Iterator[Shape]:
        """A solver's notes, once the coast is marked: where a centre can be, and which open cells are not blank."""
        roles, board = self.roles, self.roles.board
        if state.places(roles, CENTRE) & board.border:
            return
        for cell in cells_in(possible_centres(roles, state) & state.open(roles)):
            yield Token((cell,), "diamond", 0.6, "grey", mark="o", meaning="possible centre")
        # That goes without saying on the coast, and under a valid clue.
        plain = board.border | union(clue.where for clue, valid in state.model.conditions.items() if state.knows(valid))
        for cell in cells_in(state.open(roles) & ~state.places(roles, BLANK) & ~plain):
            yield Jotting(cell, "nb", "not blank")

    def upkeep(self, state: State, var: Var) -> Iterator[Elimination]:
        """A cell beside one that is taken is no centre."""
        cell = first_cell(var.cells)
        for way, arm in ARM.items():
            if state.value(var) != arm and cell.step(-way) in self.roles.board:
                yield Elimination(self.roles[cell.step(-way)].is_not(CENTRE), self, (var.is_not(arm),))


class Coast(RoleRule):
    """No blank touches the outside of the board."""

    @property
    def name(self) -> str:
        return "the rule that no blank touches the outside"

    @property
    def in_practice(self) -> str:
        return "working inwards from the coast"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return self.roles.at(self.roles.board.border)

    def holds(self, state: State) -> bool:
        return not state.known(self.roles, BLANK) & self.roles.board.border

    def encode(self, cnf: Cnf) -> None:
        for var in self.variables:
            cnf.add(-cnf.lit(var, BLANK))


class ArmLengths(RoleRule):
    """What the length of an arm means."""

    is_definition = True

    @property
    def name(self) -> str:
        return "the lengths of the arms"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.roles.vars.values(), *self.roles.lengths.values()]

    def holds(self, state: State) -> bool:
        roles, centres = self.roles, state.known(self.roles, CENTRE)
        return all(
            state.allows(var.is_(roles.arm(state, cell, way).bit_count() if centres & cell.bit else 0))
            for (cell, way), var in roles.lengths.items()
        )

    def draw(self, state: State) -> Iterator[Shape]:
        """Where each arm of a known cross must end: a wall at its tip, or a stop further on."""
        roles = self.roles
        for centre in roles.crosses(state):
            if (centre, DIRECTIONS[0]) not in roles.lengths:
                continue
            for way in DIRECTIONS:
                cells = roles.rays[centre, way]
                length = roles.arm(state, centre, way).bit_count()
                longest = state[roles.lengths[centre, way]].bit_length() - 1
                if 0 < length < len(cells) and not state.allows(roles[cells[length]].is_(ARM[way])):
                    yield Edge(cells[length - 1], cells[length])
                elif 0 < longest < len(cells) and state.allows(roles[cells[longest]].is_(ARM[way])):
                    ends = cells[longest - 1], cells[longest]
                    yield Token(ends, "square", 0.16, "red", mark="x", meaning="an arm ends here, or sooner")

    def encode(self, cnf: Cnf) -> None:
        for (cell, way), var in self.roles.lengths.items():
            arm = arm_length(cnf, self.roles, cell, way)
            for length in range(len(arm) + 1):
                cnf.add(-at_least(arm, length), at_least(arm, length + 1), cnf.lit(var, length))


class Joins(RoleRule):
    """Two touching cells are joined when one is on an arm, and the other is behind it."""

    is_definition = True
    eliminates = True
    upkeep_reads_state = True

    @property
    def name(self) -> str:
        return "the edges of the crosses"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.roles.vars.values(), *dict.fromkeys(self.roles.edges.values())]

    def _ends(self) -> Iterator[tuple[Var, Var, Var, int]]:
        """Each edge, its two cells in reading order, and the way from the first to the second."""
        roles = self.roles
        for (cell, way), edge in roles.edges.items():
            if way in (RIGHT, DOWN):
                yield edge, roles[cell], roles[cell.step(way)], way

    def holds(self, state: State) -> bool:
        return all(
            state.value(edge) == (state.value(first) == ARM[-way] or state.value(second) == ARM[way])
            for edge, first, second, way in self._ends()
        )

    def encode(self, cnf: Cnf) -> None:
        for edge, first, second, way in self._ends():
            joined = cnf.lit(edge, JOINED)
            arms = cnf.lit(first, ARM[-way]), cnf.lit(second, ARM[way])
            cnf.add(-joined, *arms)
            for arm in arms:
                cnf.add(-arm, joined)

    def upkeep(self, state: State, var: Var) -> Iterable[Elimination]:
        """A wall is drawn once the cells on both sides are settled, and no arm runs through a wall."""
        is_edge = not var.layer
        if is_edge:
            return self._marks[var] if state.value(var) == WALL else ()
        placed, domains = state.placed, state.domains
        return [
            mark
            for mark in self._marks[var]
            if all(placed & end.bit and not domains[end] & ~values for end, values in mark.because)
        ]

    @cached_property
    def _marks(self) -> dict[Var, list[Elimination]]:
        marks: dict[Var, list[Elimination]] = {var: [] for var in self.variables}
        for edge, first, second, way in self._ends():
            apart = first.is_not(ARM[-way]), second.is_not(ARM[way])
            for fact in apart:
                marks[fact.var].append(Elimination(edge.is_(WALL), self, apart))
                marks[edge].append(Elimination(fact, self, (edge.is_(WALL),)))
        return marks
