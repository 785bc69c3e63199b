"""A clue's arms against whatever lies round them."""

from collections.abc import Iterator

from deducer.basics.bits import union
from deducer.basics.board import cells_in
from deducer.basics.words import are, named
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.shading.sightlines import Sightline, least_seen

from ._lookahead import Surroundings, surroundings
from .one_clue import ends


@technique(on=surroundings, difficulty=4.2)
def trapped_gap(board: Surroundings, state: State) -> Iterator[Deduction]:
    """Land two cells past the end of an arm leaves a gap. If the gap could then be neither land, as the clue would
    see too much, nor water, as it would be shut in or make a checkerboard or cut the land, that far cell is water.
    """
    terrain, unknown = board.terrain, state.open(board.terrain)
    for clue in board.clues:
        arms = clue.arms(state)
        for arm in arms:
            open_cells = [cell for cell in arm.cells[: arm.most] if cell.bit & unknown]
            if len(open_cells) < 2:
                continue
            gap, far = open_cells[:2]
            joined = clue.arms_with(state, gap.bit | far.bit, 0)
            if least_seen(joined) >= clue.number and (fault := board.fault(state, far.bit, gap.bit, clue)):
                yield Deduction(
                    terrain.water(far.bit),
                    rules=[clue, *fault.rules],
                    facts=terrain.known_in(union(arm.seen for arm in joined), state) + fault.facts,
                    text=(
                        f"With land at {far}, nothing would suit {gap}: land there would let {clue} see more than "
                        f"{clue.number} cells, and water would {fault.would}. So {far} is water."
                    ),
                )


@technique(on=surroundings, difficulty=4.8)
def double_finish(board: Surroundings, state: State) -> Iterator[Deduction]:
    """One cell would finish two clues at once. If the water that they would then need breaks a rule, it is water."""
    finishes: dict[int, list[Sightline]] = {}
    for clue in board.clues:
        for cell in cells_in(ends(clue.arms(state))):
            if 1 + least_seen(clue.arms_with(state, cell.bit, 0)) == clue.number:
                finishes.setdefault(cell.bit, []).append(clue)
    for last, (one, *others) in finishes.items():
        for other in others:
            arms = [*one.arms_with(state, last, 0), *other.arms_with(state, last, 0)]
            if fault := board.fault(state, last, water := ends(arms), one, other):
                yield Deduction(
                    board.terrain.water(last),
                    rules=[one, other, *fault.rules],
                    facts=board.terrain.known_in(union(arm.seen for arm in arms), state) + fault.facts,
                    text=(
                        f"Land at {named(last)} would finish both {one} and {other}. The water that they need, at "
                        f"{named(water)}, would {fault.would}. So {are(last, 'water')}."
                    ),
                )
