"""Kuromasu, as a plug-in: deducer solve --plugin kuromasu.py PUZZLE.toml"""

from deducer import kit


class Apart(kit.Predicate):
    """A class of its own lets a technique ask for this rule."""


@kit.genre(kit.SIGHT_GRID, credit="Also called Kurodoko. Published by Nikoli.")
def kuromasu(puzzle):
    """Make every cell land or water. A clue is land, and a number counts the land cells that it sees in the four
    directions, itself included. All land is connected, and no two water cells touch.
    """
    grid = puzzle[kit.SIGHT_GRID]
    model = kit.Model(grid.board)
    terrain = kit.Terrain(model)
    kit.add_sightlines(model, terrain, grid)
    model.add(kit.Connected(terrain))
    for cell in grid.board.cells:
        for other in grid.board.neighbours(cell):
            if cell < other:
                name = f"the rule against touching water at {cell} and {other}"
                model.add(Apart(name, terrain, [cell, other], lambda a, b: "land" in (a, b), label=None))
    return model


def clues_among_lone_water(model):
    return model.rules_of(kit.Sightline) if model.rules_of(Apart) else []


@kit.technique(on=clues_among_lone_water, difficulty=2.5)
def crowded_clue(clue, state):
    """Water has land on every side. If that land would make a clue see too much, the cell is land."""
    terrain = clue.terrain
    for cell in kit.cells_in(kit.beside(clue.cross) & state.open(terrain)):
        shore = kit.beside(cell.bit) & clue.cross & state.open(terrain)
        arms = clue.arms(state.knowing(terrain.land(shore)))
        if shore and (sees := 1 + sum(arm.least for arm in arms)) > clue.number:
            yield kit.Deduction(
                terrain.land(cell.bit),
                rules=[clue, *(rule for rule in state.model.rules_of(Apart) if cell in rule.cells)],
                facts=[fact for fact in clue.land_seen(arms) if state.knows(fact)],
                text=f"Water at {cell} would have land on every side, and {clue} would see {sees}. So {cell} is land.",
            )
