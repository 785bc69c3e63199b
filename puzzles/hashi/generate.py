"""Planting a Hashi: islands are built out from one, and their bridges are changed wherever a solve gets stuck."""

from typing import NamedTuple

from deducer.kit import DOWN, LEFT, RIGHT, UP, Board, Cell, Cells, Links, Puzzle, State, beside
from deducer.kit.generating import PlantingOptions, Recipe, climbed, with_grid

_TRIES_A_CELL = 8
_LONGEST_BRIDGE = 4
_BRIDGES = 1, 1, 2
"""Doubles make large numbers, which give too much away."""


class Plan(NamedTuple):
    blank: Puzzle
    """The islands, with no numbers."""
    bridges: dict[Cells, int]


def _built(planting: PlantingOptions) -> Plan:
    board, chance = Board(planting.size, planting.size), planting.chance
    islands = [chance.choice(board.cells)]
    land = taken = islands[0].bit
    bridges = {}
    for _ in range(_TRIES_A_CELL * len(board.cells)):
        start = chance.choice(islands)
        cells = board.ray(start, chance.choice((UP, DOWN, LEFT, RIGHT)), chance.randint(2, _LONGEST_BRIDGE))
        passed = sum(cell.bit for cell in cells)
        if cells and not passed & taken and not beside(cells[-1].bit) & land:
            islands.append(cells[-1])
            land, taken = land | cells[-1].bit, taken | passed
            bridges[start.bit | cells[-1].bit] = chance.choice(_BRIDGES)
    return Plan(with_grid("hashi", planting.size, dict.fromkeys(islands, "?").get), bridges)


def planted(planting: PlantingOptions) -> Puzzle | None:
    def puzzle_of(plan: Plan) -> Puzzle:
        def number(cell: Cell) -> int | None:
            return sum(bridges for ends, bridges in plan.bridges.items() if ends & cell.bit) or None

        return with_grid("hashi", planting.size, number)

    def changed(plan: Plan, stuck: Cells) -> Plan:
        model = plan.blank.model
        ways = model.layer(Links).ways
        near = planting.chance.choice([ends for ends in ways if ends & stuck] or list(ways))
        bridges = plan.bridges | {near: planting.chance.choice((0, *_BRIDGES))}
        built = State.blank(model).knowing(way.is_(bridges.get(ends, 0)) for ends, way in ways.items())
        return plan if model.broken_rules(built) else Plan(plan.blank, bridges)

    plan = _built(planting)
    if len(plan.bridges) < planting.size:
        return None
    for _ in range(len(plan.bridges)):  # or the bridges would make a tree
        plan = changed(plan, plan.blank.model.board.all)
    return climbed(plan, puzzle_of, changed, planting)


RECIPE = Recipe(name="hashi", plant=planted, sizes=range(5, 26), usual_size=9, has_symmetry=False)
