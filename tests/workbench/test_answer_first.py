"""Genres with no recipe: each kind of clue is read off an answer, for `generate` and for the fixes of `check`."""

import pytest
from support import make

import deducer
from deducer import kit
from deducer.catalog import plugins

SIZE = kit.Number("size", 3, 6, required=True)
TOTALS = kit.Side("top"), kit.Side("left")
DOTS = kit.Items("dots", kit.cell_list, kit.cell_names, name=lambda cells: f"dot {cells[0]}")


@kit.genre(SIZE, *TOTALS)
def weights(puzzle):
    """A clue adds up the places of the shaded cells in its line."""
    model = kit.Model(kit.Board(puzzle[SIZE], puzzle[SIZE]))
    shading = kit.Shading(model)
    for clue in (clue for side in TOTALS for clue in side.along(puzzle[side], model.board) if clue.value != "?"):
        terms = [kit.Worth(lambda it, n=n: n * (it == "shaded"), shading[cell]) for n, cell in enumerate(clue.cells, 1)]
        model.add(kit.Sum(clue.name, terms, clue.value, source=clue.source))
    return model


@kit.genre(SIZE, DOTS)
def dotted(puzzle):
    """Just one of the cells at a dot is shaded."""
    model = kit.Model(kit.Board(puzzle[SIZE], puzzle[SIZE]))
    shaded = kit.Shading(model).shaded
    for name, cells in DOTS.named(puzzle[DOTS]).items():
        model.add(kit.Count(f"the {name}", shaded.at(cells), 1, source=name))
    return model


@kit.genre(kit.NUMBERS)
def islands(puzzle):
    """Each island holds one number, its size, and the sea is connected."""
    grid = puzzle[kit.NUMBERS]
    model = kit.Model(grid.board)
    shading = kit.Shading(model)
    model.add(kit.Groups(shading.unshaded, "island", clues=grid, one_clue_each=grid))
    model.add(kit.Connected(shading.shaded), kit.NoSquare(shading.shaded))
    return model


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    for name, value in (("_added", list(plugins._added)), ("_found", {}), ("_loaded", list(plugins._loaded))):
        monkeypatch.setattr(plugins, name, value)
    kit.register(weights, dotted, islands)


@pytest.mark.parametrize("genre", ["weights", "dotted", "islands"])
def test_a_plug_in_is_generated(genre):
    puzzle = deducer.generate(genre, 4, seed=1)
    assert puzzle.clues and not puzzle.is_draft and deducer.is_unique(puzzle)


@pytest.mark.parametrize(
    ("genre", "keys"),
    [
        ("weights", {"size": 3, "top": "3 3 .", "left": "3 . ."}),
        ("dotted", {"size": 3, "dots": ["r1c1 r1c2", "r1c3", "r2c1", "r2c2", "r2c3", "r3c1", "r3c2", "r3c3"]}),
        ("akari", {"grid": ". . .\n. # .\n. . #"}),
        ("nonogram", {"top": "1 . 0", "left": ". 2"}),
    ],
)
def test_check_has_fixes(genre, keys):
    puzzle = make(genre, **keys)
    fixes = deducer.check(puzzle).fixes
    assert fixes and all(deducer.is_unique(puzzle.with_clues(fix.edits)) for fix in fixes)


def test_a_number_that_counts_its_room_is_put_in_its_first_cell():
    puzzle = deducer.generate("heyawake", 5, seed=1)
    rooms = puzzle[kit.ROOMS].rooms().values()
    assert puzzle.clues and set(puzzle.clues) <= {str(cells[0]) for cells in rooms}
    assert all(len(cells) == len({cell.row for cell in cells}) * len({cell.col for cell in cells}) for cells in rooms)


@pytest.mark.parametrize("seed", [1, 2])
def test_it_stays_there_as_the_rooms_are_reshaped(seed):
    puzzle = deducer.generate("shimaguni", 5, seed=seed)
    assert set(puzzle.clues) <= {str(cells[0]) for cells in puzzle[kit.ROOMS].rooms().values()}


def test_an_akari_can_be_more_than_easy():
    assert deducer.rate(deducer.generate("akari", 5, seed=2, grade="medium")).grade == "medium"
