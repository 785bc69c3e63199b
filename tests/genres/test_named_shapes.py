"""Groups and regions with named shapes, against plain counts of small boards."""

from itertools import product
from pathlib import Path

import pytest
from support import make, proved

import deducer
from deducer import kit
from deducer.basics.board import components
from deducer.testing import assert_clauses_agree, assert_readable, assert_sound

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
TROMINOES = {"I": "###", "L": "##/#."}
pytestmark = pytest.mark.usefixtures("own_registry")


def built(rules, rows, cols):
    @kit.genre(kit.COUNTS)
    def shapes(puzzle):
        model = kit.Model(puzzle[kit.COUNTS].board)
        rules(model)
        return model

    kit.register(shapes)
    return make("shapes", "/".join([". " * cols] * rows))


def fleet(model, **options):
    shapes = kit.GroupShapes(kit.Shading(model).shaded, {"one": "#", "three": ["###", "##/#."]}, **options)
    model.add(shapes)
    model.add(shapes.number("three", 1))
    return shapes


@pytest.mark.parametrize("corners", [False, True])
def test_a_shade_has_just_the_groups_that_are_listed(corners):
    def is_a_fleet(cells):
        groups = list(components(cells))
        touch = any(kit.around(group) & cells & ~group for group in groups)
        return [group.bit_count() for group in groups if group.bit_count() > 1] == [3] and not (corners and touch)

    fillings = map(sum, product(*((0, cell.bit) for cell in kit.Board(3, 3).cells)))
    puzzle = built(lambda model: fleet(model, corners=corners), 3, 3)
    assert len(list(deducer.solutions(puzzle))) == sum(map(is_a_fleet, fillings))
    assert assert_clauses_agree(puzzle)


@pytest.mark.parametrize(("equal_apart", "ways"), [(False, 10), (True, 0)])
def test_equal_regions_may_be_kept_apart(equal_apart, ways):
    """Three trominoes fill a 3x3 board in ten ways, and in each two of a kind touch."""
    puzzle = built(
        lambda model: model.add(kit.GroupShapes(kit.Regions(model), TROMINOES, equal_apart=equal_apart)), 3, 3
    )
    assert len(list(deducer.solutions(puzzle))) == ways
    proved(puzzle)


def test_the_size_of_a_cells_group_is_a_term():
    def rules(model):
        shapes = fleet(model)
        model.add(kit.Sum("the ends", map(shapes.size, ends), 4))

    ends = kit.Board(1, 5).cells[::4]
    found = [solution["shading"][0].index("unshaded") for solution in deducer.solutions(built(rules, 1, 5))]
    assert sorted(found) == [1, 3]


@pytest.mark.parametrize("technique", ["only-shape", "enough-of-a-shape", "few-shapes"])
def test_its_techniques_are_sound(technique):
    assert assert_sound(technique, built(lambda model: fleet(model, corners=True), 3, 4), positions=300)


def test_the_manuals_battleships_is_proved_and_can_be_read():
    deducer.load_plugins(EXAMPLES / "battleships.py")
    assert assert_readable(proved(deducer.load(EXAMPLES / "battleships.toml")))
