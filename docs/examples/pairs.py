"""A genre with a rule of its own, which offers its ways and so gains the arguments on them."""

from functools import cached_property
from itertools import combinations

from deducer import kit
from deducer.kit.clauses import at_least
from deducer.kit.words import listed

DOTS = kit.GridField(symbols="o")


class TwoBeside(kit.Rule):
    """Exactly two of the cells that share an edge with a dot are shaded."""

    shading: kit.Shading
    cell: kit.Cell

    @property
    def name(self):
        return f"the dot at {self.cell}"

    @cached_property
    def variables(self):
        return [self.shading[cell] for cell in self.shading.board.neighbours(self.cell)]

    def fillings(self):
        for pair in combinations(self.variables, 2):
            yield kit.Way(listed(pair), [var.is_(int(var in pair)) for var in self.variables])

    def holds(self, state):
        return any(all(map(state.knows, way.facts)) for way in self.fillings())

    def encode(self, cnf):
        shaded = cnf.count(cnf.lit(var, 1) for var in self.variables)
        cnf.add(at_least(shaded, 2))
        cnf.add(-at_least(shaded, 3))

    def cases(self, state, most=kit.MOST_CASES):
        ways = kit.few((way for way in self.fillings() if all(map(state.allows, way.facts))), most)
        if ways is not None:
            known = [state.fact(var) for var in self.variables]
            yield kit.Cases([self], known, f"the shaded cells by {self} are", ways, f"{self} cannot have two.")


@kit.genre(DOTS)
def pairs(puzzle):
    """Shade some cells, no two of which share an edge. A dot is unshaded, and has exactly two shaded cells beside it.
    The unshaded cells are connected.
    """
    model = kit.Model(puzzle[DOTS].board)
    shading = kit.Shading(model)
    model.add(kit.Apart(shading.shaded), kit.Connected(shading.unshaded))
    for cell, _ in puzzle[DOTS].filled():
        model.give(*shading.unshaded.at([cell]))
        model.add(TwoBeside(shading, cell))
    return model
