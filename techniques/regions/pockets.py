"""A few empty cells that numbers shut in, where each cell holds the size of its region."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cells, beside, cells_in, components, flood
from deducer.basics.cache import remembered
from deducer.basics.words import named
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import Cases, Way, few
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.groups.lemmas import EnoughRoom, GroupSize
from deducer.rules.regions.numbers import Sizes, SizesApart, groups_by_size

_LARGEST_POCKET = 5
Filling = tuple[int, ...]
"""A number for each cell of a pocket, in reading order."""


class Neighbour(NamedTuple):
    """A region that touches a pocket, and whether it lacks cells that it can find only there."""

    size: int
    cells: Cells
    is_shut_in: bool


Neighbours = tuple[Neighbour, ...]


@technique(on=SizesApart, difficulty=3.2)
def small_pocket(rule: SizesApart, state: State) -> Iterator[Deduction]:
    """A pocket of up to five empty cells may have only a few fillings in which every region, its own and those round
    it, comes out at its size. What they agree on is true.
    """
    sizes = rule.sizes
    for pocket in components(state.open(sizes)):
        if pocket.bit_count() > _LARGEST_POCKET:
            continue
        variables = sizes.at(pocket)
        candidates = tuple(state[var] for var in variables)
        neighbours = tuple(_neighbours(sizes, pocket, union(candidates), state))
        fillings = _fillings(pocket, candidates, neighbours, sizes.large)
        if fillings is None or _candidates_used(fillings) == candidates:
            continue
        cases = Cases(
            list(_rules(rule, pocket, neighbours, state)),
            later(_why_shut_in, sizes, pocket, neighbours, state),
            f"the pocket at {named(pocket)} can be filled only as",
            [_way(variables, filling) for filling in fillings],
            f"however the pocket at {named(pocket)} is filled, some region has the wrong size.",
            pocket,
        )
        yield from cases.deduce(state, difficulty=3.0 + 0.2 * pocket.bit_count())


def _neighbours(sizes: Sizes, pocket: Cells, among: Values, state: State) -> Iterator[Neighbour]:
    for size in bits(among):
        known = state.known(sizes, size)
        for cells in components(flood(beside(pocket) & known, known)):
            other_exits = beside(cells) & state.places(sizes, size) & ~pocket
            yield Neighbour(size, cells, is_shut_in=cells.bit_count() < size and not other_exits)


@remembered
def _fillings(
    pocket: Cells, candidates: tuple[Values, ...], neighbours: Neighbours, large: int
) -> tuple[Filling, ...] | None:
    """None if they are too many to list."""
    cells = cells_in(pocket)
    with_a_way_out = union(neighbour.cells for neighbour in neighbours if not neighbour.is_shut_in)

    def fits(size: int, held: Cells, empty: Cells) -> bool:
        for region in components(held):
            if region.bit_count() > size and size != large:
                return False
            room = flood(region, held | empty)
            if room.bit_count() < size and not room & with_a_way_out:
                return False
        return True

    def completions(begun: Filling, held: dict[int, Cells]) -> Iterator[Filling]:
        """`held` has the cells of each number, in the pocket and round it."""
        place = len(begun)
        empty = mask_of(cells[place:])
        if not all(fits(size, held[size], empty) for size in reversed(held)):
            return
        if not empty:
            yield begun
            return
        for size in bits(candidates[place]):
            yield from completions((*begun, size), held | {size: held.get(size, 0) | cells[place].bit})

    round_pocket: dict[int, Cells] = defaultdict(int)
    for neighbour in neighbours:
        round_pocket[neighbour.size] |= neighbour.cells
    found = few(completions((), dict(round_pocket)))
    return None if found is None else tuple(found)


def _candidates_used(fillings: tuple[Filling, ...]) -> tuple[Values, ...]:
    return tuple(mask_of(numbers) for numbers in zip(*fillings, strict=True))


def _way(variables: list[Var], filling: Filling) -> Way:
    placed = list(zip(variables, filling, strict=True))
    return Way("-".join(str(var.label(size)) for var, size in placed), [var.is_(size) for var, size in placed])


def _why_shut_in(sizes: Sizes, pocket: Cells, neighbours: Neighbours, state: State) -> list[Fact]:
    board = sizes.board.all
    facts = [state.fact(var) for var in sizes.at((pocket | beside(pocket)) & board) if state[var] != var.full]
    for size, cells, is_shut_in in neighbours:
        facts += sizes.are(cells, size)
        if is_shut_in:
            facts += sizes.are_not(beside(cells) & board & ~pocket, size)
    return facts


def _rules(rule: SizesApart, pocket: Cells, neighbours: Neighbours, state: State) -> Iterator[Rule]:
    """The sizes of these regions alone. The whole rule would bring in clues far off."""
    groups = state.model.view(groups_by_size, rule.sizes)
    regions = [(neighbour.size, neighbour.cells) for neighbour in neighbours]
    regions += [(size, cell.bit) for cell in cells_in(pocket) for size in state.candidates(rule.sizes[cell])]
    for size, cells in regions:
        if size in groups:
            could_be_met = size <= pocket.bit_count() or any(neighbour.size == size for neighbour in neighbours)
            yield from groups[size].size_rules(groups[size].group(cells), GroupSize if could_be_met else EnoughRoom)
    yield rule
