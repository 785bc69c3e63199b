"""What the shape of a cross says, whatever the clues are."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deducer.kit import Board, Cell, Cells, Deduction, Fact, State, broken, cells_in, later, technique
from deducer.kit.bits import mask_of, union
from deducer.kit.board import DIRECTIONS
from deducer.kit.words import are, capital, listed, named

from ..rules.crosses import Coast
from ..rules.roles import ARM, BLANK, CENTRE, SIDE
from ._reach import Coverage, CrossBoard, Reach, cross_boards


def _is_rectangle(board: Board) -> bool:
    rows, cols = {cell.row for cell in board.cells}, {cell.col for cell in board.cells}
    return len(board.cells) == (1 + max(rows) - min(rows)) * (1 + max(cols) - min(cols))


@technique(on=Coast, difficulty=1.0, in_chains=False)
def coast(rule: Coast, state: State) -> Iterator[Deduction]:
    """A cell that touches the outside is neither blank nor a centre. With one neighbour, it is the tip of an arm."""
    roles, board = rule.roles, rule.roles.board
    if shore := board.border & (state.places(roles, BLANK) | state.places(roles, CENTRE)):
        for cell in cells_in(shore):
            if all(other.bit & board.border for way in DIRECTIONS for other in roles.rays[cell, way]):
                which = f"The board is a rectangle, and its corner {cell}" if _is_rectangle(board) else cell
                text = (
                    f"{which} can be neither covered nor blank: it touches the outside, "
                    "and no cell in line with it has the four neighbours of a centre."
                )
                yield broken(rule, text=text, look=cell.bit)
                return
        yield Deduction(
            [var.without(1 << BLANK | 1 << CENTRE) for var in roles.at(shore)],
            rules=[rule],
            text="The cells that touch the outside are not blank, and lack the four neighbours of a centre.",
            look=shore,
        )
    for cell in cells_in(board.border & ~shore & state.open(roles)):
        neighbours = board.neighbours(cell)
        if len(neighbours) == 1:
            way = cell - neighbours[0]
            yield Deduction(
                roles.on_arm([cell], way),
                rules=(),
                facts=[roles[cell].is_not(BLANK)],
                text=f"{cell} is on the coast and has just one neighbour, so it is the tip of a {SIDE[way]} arm.",
            )


@technique(on=cross_boards, difficulty=1.0)
def four_arms(cross_board: CrossBoard, state: State) -> Iterator[Deduction]:
    """A centre owns its four neighbours. So a cell is no centre if one of them is taken, which goes without saying."""
    roles = cross_board.roles
    for centre in cells_in(state.known(roles, CENTRE)):
        is_centre = roles[centre].is_(CENTRE)
        if not all(state.placed & roles.edges[centre, way].bit for way in DIRECTIONS):
            yield Deduction(
                [fact for way in DIRECTIONS for fact in roles.on_arm([centre.step(way)], way)],
                rules=(),
                facts=[is_centre],
                text=f"{centre} is a centre, so its arms take {listed(roles.board.neighbours(centre))}.",
            )
        elif centre not in cross_board.coverage(state).reaches and (
            arm := cross_board.reach(centre, state).cramped_arm
        ):
            text = f"The {SIDE[arm.way]} arm of the cross at {centre} runs on past the cell where it must end."
            yield broken(facts=[is_centre, *arm.run, *arm.limit], text=text)


class Outcome(NamedTuple):
    facts: list[Fact]
    words: str


def belonging(cell: Cell, owners: Sequence[Reach], state: State) -> Outcome | None:
    """What follows, if anything new does, when a cell belongs to one of these centres, nearest first."""
    nearest, *further = owners
    roles, centre = nearest.roles, nearest.centre
    if cell == centre:
        return None if further else Outcome(nearest.taking(cell), f"{cell} is a centre")
    arm, length = nearest.place(cell)
    if any(owner.arm_towards(cell).way != arm.way for owner in further):
        return None
    run, side = mask_of(arm.cells[:length]), SIDE[arm.way]
    if not further:
        if nearest.is_known:
            words = f"the {side} arm of the cross at {centre} takes {named(run & ~nearest.sure_cells)}"
        else:
            words = f"{centre} is a centre, and its {side} arm takes {named(run)}"
        return Outcome(nearest.taking(cell), words)

    facts = [*nearest.extending_to(cell), roles[centre].within(1 << CENTRE | 1 << ARM[arm.way])]
    if not any(map(state.is_news, facts)):
        return None
    if news := run & ~state.known(roles, ARM[arm.way]):
        return Outcome(facts, f"{are(news, f'on a {side} arm')}, and {centre} is on it too, or is its centre")
    return Outcome(facts, f"{centre} is on that arm too, or is its centre")


@technique(on=cross_boards, difficulty=1.2)
def arm_runs_back(cross_board: CrossBoard, state: State) -> Iterator[Deduction]:
    """Behind a cell on an arm lies more of that arm, or its centre. So the arm runs back to a possible centre."""
    roles, coverage = cross_board.roles, cross_board.coverage(state)
    for way, role in ARM.items():
        for cell in cells_in(state.known(roles, role) & coverage.once & ~coverage.taken):
            owners = cross_board.owners(cell, state)
            if outcome := belonging(cell, owners, state):
                which = "only" if len(owners) == 1 else "nearest"
                yield Deduction(
                    outcome.facts,
                    rules=(),
                    facts=[state.fact(roles[cell]), *cross_board.no_other_owner(cell, owners, state)],
                    text=(
                        f"{cell} is on a {SIDE[way]} arm, and the {which} possible centre behind it is "
                        f"{owners[0].centre}. So {outcome.words}."
                    ),
                    look=cell.bit,
                )
    for reach in coverage.known:
        for arm, joins in zip(reach.arms, reach.joins, strict=True):
            if arm.run and joins & ~state.placed:
                tip = arm.cells[arm.least - 1]
                text = f"{tip} is on a {SIDE[arm.way]} arm, which runs back to the centre at {reach.centre}."
                yield Deduction(reach.taking(tip), rules=(), facts=[*arm.run, *reach.taking(reach.centre)], text=text)


@technique(on=cross_boards, difficulty=2.0)
def only_centre(cross_board: CrossBoard, state: State) -> Iterator[Deduction]:
    """A cell that cannot be blank, and that only one possible centre can reach, belongs to that centre.

    If several can reach it, but all from one side, it is on an arm from that side.
    """
    coverage = cross_board.coverage(state)
    unsettled = cross_board.must_be_covered(state) & state.open(cross_board.roles)
    for cell in cells_in(unsettled & coverage.once & ~_contested(coverage)):
        owners = cross_board.owners(cell, state)
        if outcome := belonging(cell, owners, state):
            covered = cross_board.why_covered(cell, state)
            yield Deduction(
                outcome.facts,
                rules=covered.clues,
                facts=[*covered.facts, *cross_board.no_other_owner(cell, owners, state)],
                text=capital(f"{covered.words}, and {only_from(cell, owners)}. So {outcome.words}."),
                look=cell.bit,
            )


def _contested(coverage: Coverage) -> Cells:
    """The cells that arms can reach from two sides, and the possible centres that another cross can reach."""
    reaches = coverage.reaches.values()
    up, down, left, right = (union(reach.spans[side] for reach in reaches) for side in range(4))
    head_on = (up & down) | (left & right)
    crosswise = (up | down) & (left | right)
    return head_on | crosswise | (coverage.twice & mask_of(coverage.reaches))


def only_from(cell: Cell, owners: Sequence[Reach]) -> str:
    """Which centres can reach a cell that was just named. The nearest comes first."""
    others = named(mask_of(owner.centre for owner in owners if owner.centre != cell), "or")
    if owners[0].centre != cell:
        return f"of the possible centres only {others} can reach it"
    if len(owners) == 1:
        return "no centre but itself can reach it"
    return f"it is either a centre or on an arm of one at {others}"


@technique(on=cross_boards, difficulty=2.0)
def stranded_cell(cross_board: CrossBoard, state: State) -> Iterator[Deduction]:
    """A cell that no possible centre can reach is blank. If it holds a clue, that clue is false."""
    roles, coverage = cross_board.roles, cross_board.coverage(state)
    blanks = state.known(roles, BLANK)
    must_be_covered = cross_board.must_be_covered(state)
    for cell in cells_in(blanks & cross_board.clue_cells):
        clue = cross_board.clues[cell]
        text = capital(f"{clue} lies on a blank, where no valid clue can be.")
        yield broken(clue, facts=[roles[cell].is_(BLANK)], text=text)
    for cell in cells_in(roles.board.all & ~coverage.once & ~blanks):
        if must_be_covered & cell.bit:
            covered = cross_board.why_covered(cell, state)
            yield broken(
                *covered.clues,
                facts=[*covered.facts, *cross_board.no_other_owner(cell, (), state)],
                text=capital(f"{covered.words}, but no possible centre can reach it."),
                look=cell.bit,
            )
        if state.allows(roles[cell].is_(BLANK)):
            yield Deduction(
                [roles[cell].is_(BLANK)],
                rules=(),
                facts=later(cross_board.no_other_owner, cell, (), state),
                text=f"No possible centre can reach {cell}, so it is blank.",
                look=cell.bit,
            )
