"""Planting an Akari: walls in half-turn symmetry, any bulbs that light the rest, and a number on every wall."""

from deducer.kit import Board, Puzzle
from deducer.kit.fields import filled_cells
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution, random_solution, with_grid

from . import WALLS

_WALL_SHARE = 0.24


def planted(planting: PlantingOptions) -> Puzzle | None:
    cells = Board(planting.size, planting.size).cells
    places = planting.chance.sample(range(len(cells) // 2), round(_WALL_SHARE * len(cells) / 2))
    walls = {cell: "#" for place in places for cell in (cells[place], cells[-1 - place])}
    blank = with_grid("akari", planting.size, walls.get)
    solution = random_solution(blank.model, planting)
    if not solution:
        return None
    return blank.with_clues(edit for [edit] in numbers(blank, blank.model.solution(solution)))


def numbers(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    grid = puzzle[WALLS]
    bulbs = {cell for cell, shade in filled_cells(puzzle.model.board, solution["shading"]) if shade == "shaded"}
    return [((str(wall), len(bulbs.intersection(grid.board.neighbours(wall)))),) for wall in grid.cells("#")]


RECIPE = Recipe(name="akari", plant=planted, sizes=range(4, 15), usual_size=7, offers=numbers)
