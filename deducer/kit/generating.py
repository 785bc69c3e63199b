"""Making puzzles. This reaches the exact solver, so no technique may import it."""

from deducer.workbench.cover import latin_square
from deducer.workbench.generating.answer_first import plant_numbers
from deducer.workbench.generating.planting import (
    climbed,
    is_connected,
    one_clue_each,
    outline,
    rectangles,
    reshaped,
    winding_area,
    with_grid,
)
from deducer.workbench.recipe import (
    Offer,
    PlantingOptions,
    Recipe,
    Solution,
    missing_digits,
    random_solution,
)

__all__ = [
    "Offer",
    "PlantingOptions",
    "Recipe",
    "Solution",
    "climbed",
    "is_connected",
    "latin_square",
    "missing_digits",
    "one_clue_each",
    "outline",
    "plant_numbers",
    "random_solution",
    "rectangles",
    "reshaped",
    "winding_area",
    "with_grid",
]
