"""Planting a Heyawake: rectangular rooms, any shading that they allow, and a number in each."""

from deducer.kit import ROOMS, Grid, Puzzle, cells_in
from deducer.kit.fields import filled_cells
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution, random_solution, rectangles

from . import GRID


def planted(planting: PlantingOptions) -> Puzzle | None:
    labels = {cell: n for n, room in enumerate(rectangles(planting, range(2, 10)), 1) for cell in cells_in(room)}
    rooms = Grid.of(planting.size, planting.size, labels.get)
    blank = Puzzle.from_dict({"genre": "heyawake", "rooms": str(rooms)})
    solution = random_solution(blank.model, planting)
    if not solution:
        return None
    return blank.with_clues(edit for [edit] in numbers(blank, blank.model.solution(solution)))


def numbers(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    shaded = {cell for cell, shade in filled_cells(puzzle.model.board, solution["shading"]) if shade == "shaded"}
    given = puzzle[GRID].numbers()
    bare = (cells for cells in puzzle[ROOMS].rooms().values() if given.keys().isdisjoint(cells))
    return [((str(cells[0]), len(shaded.intersection(cells))),) for cells in bare]


RECIPE = Recipe(name="heyawake", plant=planted, sizes=range(4, 11), usual_size=7, offers=numbers, has_symmetry=False)
