"""The board of a new puzzle before it has clues: its size, its black cells and its rooms."""

from collections.abc import Sequence
from contextlib import suppress

from deducer.basics.bits import lowest, union
from deducer.basics.board import Board, Cell, Cells, beside, cells_in
from deducer.catalog.genre import Genre
from deducer.errors import PuzzleError
from deducer.exact.prover import Prover
from deducer.exact.sat import OutOfBudget
from deducer.fields.base import Items, Number
from deducer.fields.clues import Rooms, Walls
from deducer.fields.grid import Grid, GridField
from deducer.fields.rectangles import Rectangles
from deducer.fields.sides import Side
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.workbench.generating.planting import is_connected, rectangles
from deducer.workbench.recipe import PlantingOptions

SIZE_KEYS = ("size", "rows", "columns")
_WALL_SHARES = 0.14, 0.26
_FIRST_ROOM_SIZES = 3.5, 5.5
_RECTANGLE_SIZES = range(2, 10)
_REPAIRS_A_ROOM = 3
_TO_THE_LARGEST = 0.7
"""So that some rooms get small, which gives a solver a start."""


def rooms_field(genre: Genre) -> Rooms | None:
    return next((field for field in genre.fields if isinstance(field, Rooms) and field.required), None)


def blank(genre: Genre, planting: PlantingOptions) -> Puzzle | None:
    """A puzzle with no clues. If it has rooms, they were made to allow a solution, and None says that this failed."""
    keys = _plain_keys(genre, planting)
    field = rooms_field(genre)
    if not field:
        return _as_draft(Puzzle.from_dict(keys))
    is_of_rectangles = isinstance(field, Rectangles)
    rooms = rectangles(planting, _RECTANGLE_SIZES) if is_of_rectangles else _first_rooms(planting)
    for _ in range(_REPAIRS_A_ROOM * len(rooms)):
        at_fault = min(rooms, key=int.bit_count)
        try:
            puzzle = _as_draft(Puzzle.from_dict(keys | {field.key: labelled(rooms, planting.size)}))
        except PuzzleError as error:
            if len(rooms) == 1 or (error.__cause__ and not isinstance(error.__cause__, PuzzleError)):
                raise
        else:
            at_fault = _clash(puzzle, planting)
            if not at_fault:
                return puzzle
        if is_of_rectangles or len(rooms) == 1:
            break
        rooms = _repaired(rooms, at_fault, planting)
    return None


def _as_draft(puzzle: Puzzle) -> Puzzle:
    """Where the lack of a clue says something, it must not yet."""
    return puzzle if puzzle.model.clues_only_restrict else puzzle.with_keys(draft=True)


def _plain_keys(genre: Genre, planting: PlantingOptions) -> dict[str, Json]:
    size = planting.size
    keys: dict[str, Json] = {"genre": genre.name}
    is_sized = any(field.required for field in genre.fields)
    for field in genre.fields:
        if isinstance(field, Number) and field.key in SIZE_KEYS:
            keys[field.key] = size
        elif isinstance(field, Rooms) or (is_sized and not field.required):
            continue
        elif isinstance(field, Walls):
            keys[field.key] = _walls(planting)
        elif isinstance(field, Number):
            keys[field.key] = field.low
        elif issubclass(type(field), GridField | Side | Items):
            keys[field.key] = field.write(field.blank(Board(size, size)))
        elif field.required:
            raise PuzzleError(f"{genre.name} needs a Recipe to be generated: there is no telling what {field.key!r} is")
    return keys


def _walls(planting: PlantingOptions) -> str:
    """With the symmetry that was asked for, or else that of a half turn, which is the custom."""
    size, cells = planting.size, Board(planting.size, planting.size).cells
    wanted = planting.chance.uniform(*_WALL_SHARES) * len(cells)
    walls: dict[Cell, str] = {}
    while len(walls) < wanted:
        place = planting.chance.randrange(len(cells))
        images = planting.symmetry.orbit(cells[place], size) if planting.symmetry else (cells[place], cells[-1 - place])
        walls |= dict.fromkeys(images, "#")
    return str(Grid.of(size, size, walls.get))


def labelled(rooms: Sequence[Cells], size: int) -> str:
    """As a file has them, numbered in reading order."""
    labels = {cell: number for number, room in enumerate(sorted(rooms, key=lowest), 1) for cell in cells_in(room)}
    return str(Grid.of(size, size, labels.get))


def _first_rooms(planting: PlantingOptions) -> list[Cells]:
    """Small rooms, which give a solver a start. Those that are too small are joined later."""
    board = Board(planting.size, planting.size)
    return divided(board.all, max(2, round(len(board.cells) / planting.chance.uniform(*_FIRST_ROOM_SIZES))), planting)


def divided(area: Cells, amount: int, planting: PlantingOptions) -> list[Cells]:
    """A connected area in so many rooms, each grown from one cell."""
    chance = planting.chance
    rooms = [cell.bit for cell in chance.sample(cells_in(area), amount)]
    free = area ^ union(rooms)
    while free:
        number = chance.randrange(amount)
        if cells := cells_in(beside(rooms[number]) & free):
            rooms[number] |= chance.choice(cells).bit
            free &= ~rooms[number]
    return rooms


def _clash(puzzle: Puzzle, planting: PlantingOptions) -> Cells:
    """The cells of some rules that cannot all hold, or none if there is a solution."""
    model = puzzle.model
    prover = Prover(model, planting.clock)
    rules, facts = prover.core(model.rules, model.givens)
    if len(rules) == len(model.rules):
        with suppress(OutOfBudget):
            if prover.possible(model.rules, model.givens):
                return 0
    return union([*(rule.where for rule in rules), *(fact.var.cells for fact in facts)]) or model.board.all


def _repaired(rooms: list[Cells], at_fault: Cells, planting: PlantingOptions) -> list[Cells]:
    """The smallest room of a clash takes a cell from a larger one, or else joins the smallest beside it."""
    room = min((room for room in rooms if room & at_fault), key=int.bit_count)
    larger = union(other for other in rooms if other.bit_count() > room.bit_count() + 1)
    if planting.chance.random() < 0.5 and (taken := traded(rooms, beside(room) & larger, planting, taker=room)):
        return taken
    partner = min((other for other in rooms if other != room and other & beside(room)), key=int.bit_count)
    return [other for other in rooms if other not in (room, partner)] + [room | partner]


def traded(rooms: Sequence[Cells], near: Cells, planting: PlantingOptions, taker: Cells = 0) -> list[Cells] | None:
    """With one of some cells moved to a room beside it. None if each would cut its own room in two."""
    size_at = {cell: room.bit_count() for room in rooms for cell in cells_in(room & near)}
    for cell in sorted(size_at, key=lambda cell: size_at[cell] * planting.chance.random()):
        takers = [taker] if taker else [room for room in rooms if beside(room) & ~room & cell.bit]
        if takers and all(room != cell.bit and is_connected(room & ~cell.bit) for room in rooms):
            is_to_the_largest = planting.chance.random() < _TO_THE_LARGEST
            chosen = max(takers, key=int.bit_count) if is_to_the_largest else planting.chance.choice(takers)
            return [room | cell.bit if room == chosen else room & ~cell.bit for room in rooms]
    return None


def redrawn(rooms: Sequence[Cells], near: Cells, planting: PlantingOptions) -> list[Cells]:
    """A room at one of some cells is cut in two, or is joined to one beside it and the two are cut afresh."""
    chance = planting.chance
    cell = chance.choice(cells_in(near))
    area = next(room for room in rooms if room & cell.bit)
    partners = [room for room in rooms if room != area and room & beside(area)]
    amount = 2
    if partners and (area == cell.bit or chance.random() < 0.6):
        area |= chance.choice(partners)
        amount = min(chance.choice((2, 3)), area.bit_count())
    return [room for room in rooms if not room & area] + divided(area, amount, planting)
