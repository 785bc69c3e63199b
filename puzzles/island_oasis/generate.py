"""Planting an Island Oasis: a cave that is carved round an oasis."""

from deducer.kit import Puzzle
from deducer.kit.board import cell_at
from deducer.kit.generating import PlantingOptions, Recipe

from ..cave.generate import SIZES, counts, planted


def _plant(planting: PlantingOptions) -> Puzzle:
    row, col = (planting.chance.randint(2, planting.size - 1) for _ in range(2))
    return planted("island-oasis", planting, cell_at(row, col).bit)


RECIPE = Recipe(name="island-oasis", plant=_plant, sizes=SIZES, usual_size=10, offers=counts)
