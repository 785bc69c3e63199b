"""Planting a Shikaku."""

from deducer.kit import Puzzle
from deducer.kit.generating import PlantingOptions, Recipe, one_clue_each, rectangles


def planted(planting: PlantingOptions) -> Puzzle | None:
    return one_clue_each("shikaku", rectangles(planting, range(2, planting.size + 3)), planting)


RECIPE = Recipe(name="shikaku", plant=planted, sizes=range(4, 31), usual_size=10, has_symmetry=False)
