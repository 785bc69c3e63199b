"""Planting a sudoku: any full grid will do."""

from deducer.kit.generating import Recipe, missing_digits, plant_numbers

from . import sudoku

RECIPE = Recipe(
    name=sudoku.name,
    plant=lambda planting: plant_numbers(sudoku, planting),
    sizes=(4, 6, 8, 9, 10, 12, 16),
    usual_size=9,
    offers=missing_digits,
)
