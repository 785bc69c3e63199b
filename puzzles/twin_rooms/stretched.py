"""Planting a large Twin Rooms that needs few givens: long regions, with twins at their far ends.

A region that must link far twins has few courses, so its clues say much about both digits and walls.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product

from deducer.kit import (
    Board,
    BoardRule,
    Cell,
    Cells,
    Digits,
    Fact,
    Model,
    Puzzle,
    State,
    Var,
    cell_names,
    cells_in,
    rows_and_columns,
)
from deducer.kit.clauses import Cnf, at_least, equate_numbers
from deducer.kit.fields import Edit
from deducer.kit.generating import PlantingOptions, random_solution
from deducer.kit.numbered_rooms import NumberedRoom
from deducer.kit.regions import APART, WALLS, SameRegion
from deducer.kit.solving import ExactSolver, by_logic, doubt

from ..chaos_construction.generate import traded
from . import SIDES

MOST_GIVENS_AND_WALLS = 6
_TRADES_A_CELL = 300
_DIGITS_COMPARED, _WALLS_COMPARED = 10, 3


class _Twinned(BoardRule):
    """Each area repeats its own digit and no other, in cells that a clue could point at."""

    digits: Digits
    areas: Mapping[int, Sequence[Cell]]

    @property
    def name(self) -> str:
        return "the twins to be planted"

    @property
    def variables(self) -> Sequence[Var]:
        return list(self.digits.vars.values())

    def pointers(self, cell: Cell) -> Iterator[Fact]:
        for side, number in product(SIDES, {cell.row, cell.col}):
            spot = side.outside(number, self.digits.size)
            if cell in self.digits.board.ray(spot, side.direction):
                yield self.digits[spot.step(side.direction)].is_(spot.distance(cell))

    def holds(self, state: State) -> bool:
        for home, area in self.areas.items():
            twins = [cell for cell in area if self.digits.digit(state, cell) == home]
            others = {self.digits.digit(state, cell) for cell in area} - {home}
            if len(twins) < 2 or len(twins) + len(others) < len(area):
                return False
            if not all(any(map(state.knows, self.pointers(cell))) for cell in twins):
                return False
        return True

    def encode(self, cnf: Cnf) -> None:
        def places(home: int, digit: int) -> list[int]:
            return [cnf.lit(self.digits[cell], digit) for cell in self.areas[home]]

        for home, area in self.areas.items():
            twins, others = cnf.count(places(home, home)), [digit for digit in self.areas if digit != home]
            cnf.add(at_least(twins, 2))
            for digit in others:
                cnf.at_most_one(places(home, digit))
            for cell, is_twin in zip(area, places(home, home), strict=True):
                cnf.add(-is_twin, *map(cnf.fact, self.pointers(cell)))
            # The balance of twins follows, but the solver would be slow to see it.
            equate_numbers(cnf, twins[1:], cnf.count(-cnf.any_of(places(home, digit)) for digit in others))
            equate_numbers(cnf, twins[1:], cnf.count(-cnf.any_of(places(digit, home)) for digit in others))


def stretched(planting: PlantingOptions) -> tuple[dict[Cell, int], list[Cells], Cells] | None:
    """Digits, regions and twins. None if the regions that were drawn can take no digits."""
    board, chance = Board(planting.size, planting.size), planting.chance
    areas = traded(_blocks(board), planting, _TRADES_A_CELL, cache(_spread))
    model = Model(board)
    digits = Digits(model, None)
    homes = dict(zip(chance.sample(digits.values, len(areas)), map(cells_in, areas), strict=True))
    model.add(*rows_and_columns(digits), _Twinned(digits, homes))
    solver = ExactSolver(model, planting.clock)
    if not solver.find():
        return None
    wishes = [(cell, home) for home, area in homes.items() for cell in area]
    chance.shuffle(wishes)
    outermost = {(cell, home): _outermost(cell, homes[home]) for cell, home in wishes}
    twins: list[Fact] = []
    for cell, home in sorted(wishes, key=lambda wish: -outermost[wish]):
        twin = digits[cell].is_(home)
        if solver.find([*twins, twin]):
            twins.append(twin)
    solution = random_solution(model, planting, twins)
    assert solution
    return {cell: digits.digit(solution, cell) for cell in board.cells}, areas, sum(fact.var.cells for fact in twins)


def _blocks(board: Board) -> list[Cells]:
    """Regions that are far from rows, which trades are slow to break up: a path that winds down bands, cut up."""
    bands = [range(top, min(top + 3, board.rows + 1)) for top in range(1, board.rows + 1, 3)]
    rows = [list(board.row(row + 1)) for row in range(board.rows)]
    path: list[Cell] = []
    if board.cols % 2 == 0:  # a band would end on the wrong side, so the first column is the way back
        path = [row[0] for row in reversed(rows)]
        rows = [row[1:] for row in rows]
    for number, band in enumerate(bands):
        columns = list(zip(*(rows[row - 1] for row in band), strict=True))
        if number % 2:
            columns.reverse()
        for place, column in enumerate(columns):
            path += reversed(column) if place % 2 else column
    return [sum(cell.bit for cell in path[start : start + board.rows]) for start in range(0, len(path), board.rows)]


def _spread(area: Cells) -> int:
    """High for a region that is long both ways, so that it has room for twins."""
    high = len({cell.row for cell in cells_in(area)})
    wide = len({cell.col for cell in cells_in(area)})
    return 2 * (high + wide) + min(high, wide, 4)


def _outermost(cell: Cell, area: Sequence[Cell]) -> int:
    """On how many sides of its region's frame a cell lies."""
    rows, cols = [other.row for other in area], [other.col for other in area]
    return (cell.row in (min(rows), max(rows))) + (cell.col in (min(cols), max(cols)))


def with_few_givens(
    pure: Puzzle, digits: Mapping[Cell, int], regions: Mapping[Cell, int], planting: PlantingOptions
) -> Puzzle | None:
    """Wherever named steps stall, add the given or wall that takes them furthest. None if that needs too many."""
    model, clock = pure.model, planting.clock
    layer = model.layer(Digits)
    givens: dict[Fact, Edit] = {layer[cell].is_(digit): (str(cell), digit) for cell, digit in digits.items()}
    walls: dict[Fact, Edit] = {
        var.is_(APART): (WALLS.key, cell_names(cells_in(pair)))
        for pair, var in model.rule(SameRegion).division.pairs.items()
        if len({regions[cell] for cell in cells_in(pair)}) > 1
    }

    def unknown(facts: Mapping[Fact, Edit], state: State) -> list[Fact]:
        return [fact for fact in planting.chance.sample(list(facts), len(facts)) if not state.knows(fact)]

    if 2 * len(unknown(walls, by_logic(model.start.after(list(givens))[0], clock))) > len(walls):
        return None  # even all the digits would not show the regions
    state = by_logic(model.start, clock)
    chosen: list[Fact] = []
    while unknown(givens | walls, state):
        if len(chosen) == MOST_GIVENS_AND_WALLS:
            return None
        likely = sorted(
            unknown(givens, state), key=lambda fact: -state[fact.var].bit_count() * _weight(fact.var, model)
        )
        facts = [*likely[:_DIGITS_COMPARED], *unknown(walls, state)[:_WALLS_COMPARED]]
        after = {fact: by_logic(state.after([fact])[0], clock) for fact in facts}
        chosen.append(min(after, key=lambda fact: doubt(after[fact])))
        state = after[chosen[-1]]
    return pure.with_clues((givens | walls)[fact] for fact in chosen)


def _weight(var: Var, model: Model) -> int:
    """A digit next to a clue also says where the clue points."""
    return 1 + sum(room.pointer is var for room in model.rules_of(NumberedRoom))
