"""Planting an Island Oasis: a cave that is carved round an oasis."""

from deducer.basics.board import cell_at
from deducer.puzzle import Puzzle
from deducer.workbench.recipe import Plot, Recipe

from ..cave.generate import SIZES, counts, planted


def _plant(plot: Plot) -> Puzzle:
    row, col = (plot.chance.randint(2, plot.size - 1) for _ in range(2))
    return planted("island-oasis", plot, cell_at(row, col).bit)


RECIPE = Recipe(name="island-oasis", plant=_plant, sizes=SIZES, usual_size=10, offers=counts)
