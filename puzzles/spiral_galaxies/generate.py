"""Planting Spiral Galaxies: each grows by pairs of opposite cells, and is grown again if a solve gets stuck there."""

from deducer.kit import DOWN, RIGHT, Board, Cells, Puzzle, around, beside, cell_names, cells_in
from deducer.kit.generating import PlantingOptions, Recipe, climbed

Galaxies = dict[Cells, Cells]
"""By the cells under their dots."""
_GROWTHS = 5
"""The largest of so many is kept."""


def _grown(free: Cells, planting: PlantingOptions) -> tuple[Cells, Cells]:
    chance = planting.chance
    first = chance.choice(cells_in(free))
    wide = first.bit | first.bit << RIGHT
    dots = [first.bit, wide, first.bit | first.bit << DOWN, wide | wide << DOWN]
    dot = galaxy = chance.choice([dot for dot in dots if not dot & ~free])
    twice_the_middle = first + cells_in(dot)[-1]
    for _ in range(chance.randint(1, planting.size)):
        near = (cell for cell in cells_in(beside(galaxy) & free) if cell < twice_the_middle)
        pairs = [pair for cell in near if not (pair := cell.bit | 1 << twice_the_middle - cell) & ~free]
        galaxy |= chance.choice(pairs or [0])
    return dot, galaxy


def _filled(free: Cells, planting: PlantingOptions) -> Galaxies:
    galaxies = {}
    while free:
        dot, galaxy = max((_grown(free, planting) for _ in range(_GROWTHS)), key=lambda grown: grown[1].bit_count())
        galaxies[dot] = galaxy
        free ^= galaxy
    return galaxies


def planted(planting: PlantingOptions) -> Puzzle | None:
    size = planting.size

    def puzzle_of(galaxies: Galaxies) -> Puzzle:
        dots = list(map(cell_names, sorted(map(cells_in, galaxies))))
        return Puzzle.from_dict({"genre": "spiral-galaxies", "rows": size, "columns": size, "dots": dots})

    def changed(galaxies: Galaxies, stuck: Cells) -> Galaxies:
        cell = planting.chance.choice(cells_in(stuck)).bit
        kept = {dot: galaxy for dot, galaxy in galaxies.items() if not galaxy & (cell | around(cell))}
        return kept | _filled(sum(galaxies.values()) - sum(kept.values()), planting)

    return climbed(_filled(Board(size, size).all, planting), puzzle_of, changed, planting)


RECIPE = Recipe(name="spiral-galaxies", plant=planted, sizes=range(4, 21), usual_size=8, has_symmetry=False)
