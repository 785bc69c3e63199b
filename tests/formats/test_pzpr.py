"""Links and files mean here what they mean at puzz.link."""

import pytest
from support import make

import deducer
from deducer import PuzzleError, dumps, loads
from deducer.exact.solver import ExactSolver

SITE = "https://puzz.link/p?"
FILLOMINO = "pzprv3/fillomino/2/3/{flag}3 . . /. . 1 /. . . /. . . /{border} 0 /0 0 /0 0 0 /"


def solutions(puzzle):
    return ExactSolver(puzzle.model).some(500)


@pytest.mark.parametrize(
    ("link", "count"),
    [
        ("https://pzplus.tck.mn/p?slither/2/2/4i", 1),
        (f"{SITE}usoone/3/3/0000.m2", 17),
        (f"{SITE}tapa/3/1/.g1", 1),
        (f"{SITE}tapa/4/1/.h1", 2),  # the ? is 0 or 1
        (f"{SITE}tapa/2/1/0g", 0),  # some cell is shaded
        (f"{SITE}tapa/3/1/0h", 1),
        (f"{SITE}cave/2/2/3i", 1),  # some cell is water
        (f"{SITE}cave/2/2/3h3", 0),
    ],
)
def test_a_link_has_the_solutions_that_it_has_there(link, count):
    puzzle = loads(link)
    assert len(solutions(puzzle)) == count
    assert deducer.solve(puzzle, verify=True).verified.failures == []
    assert loads(dumps(puzzle, "puzzlink")) == loads(dumps(puzzle)) == puzzle


def test_a_rule_that_only_the_link_would_have_is_named():
    with pytest.warns(UserWarning, match="a lone \\? may be 0"):
        dumps(make("tapa", "? . . 1"), "puzzlink")


@pytest.mark.parametrize("site", ["http://localhost:8000/p.html?", "https://example.org/editor/?type=player&"])
def test_a_link_is_read_on_any_host(site):
    assert loads(f"{site}masyu/3/3/i00") == loads(f"{SITE}masyu/3/3/i00")
    assert loads(f"{site}pzprv3/nurikabe/1/2/1%20.%20/") == make("nurikabe", "1 .")


@pytest.mark.parametrize(("link", "tail"), [("masyu/3/3/i00", ".0"), ("slither/2/2/4i", "/@me"), ("cave/2/2/3i", ".")])
def test_what_follows_the_clues_and_is_none_is_passed_over(link, tail):
    puzzle = loads(SITE + link + tail)
    assert puzzle == loads(SITE + link)
    assert puzzle.notes == (f"Passed over {tail!r}.",)
    with pytest.raises(PuzzleError, match="something follows its clues"):
        loads(f"{SITE}{link}3")


def test_pearl_is_masyu():
    assert loads(f"{SITE}pearl/3/3/i00") == loads(f"{SITE}masyu/3/3/i00")


def test_the_solvers_marks_in_a_nurikabe_file_are_no_clues():
    link = f"{SITE}pzprv3/nurikabe/3/3/2%20%2B%20.%20/.%20%23%20.%20/.%20.%201%20//"
    assert loads(link) == make("nurikabe", "2 . ./. . ./. . 1")


@pytest.mark.parametrize(("mark", "count"), [("X", 1), ("-X", 1), ("1", 2), ("0", 2)])
def test_a_fillomino_file_keeps_the_given_borders_and_not_the_solvers(mark, count):
    assert len(solutions(loads(FILLOMINO.format(flag="", border=mark)))) == count


def test_a_fillomino_link_keeps_its_borders():
    puzzle = make("fillomino", "3 . ./. . 1", borders=["r1c1 r1c2", "r1c3 r2c3"])
    assert dumps(puzzle, "puzzlink") == f"{SITE}fillomino/3/2/3j1g4"
    assert loads(dumps(puzzle, "puzzlink")) == puzzle


def test_a_border_leaves_the_solutions_that_have_a_wall_there():
    bare = make("fillomino", "3 . ./. . ./. . 2")
    edge = next(var for var in bare.model.variables if var.name == "edge r2c2 r2c3")
    parted = [found for found in solutions(bare) if edge.label(found.value(edge)) == "wall"]
    bordered = bare.with_keys(borders=["r2c3 r2c2"])
    assert 0 < len(parted) == len(solutions(bordered)) < len(solutions(bare))
    with pytest.raises(PuzzleError, match="r3c4"):
        bare.with_keys(borders=["r3c3 r3c4"])


def test_the_variant_of_a_fillomino_file_is_refused_by_name():
    text = FILLOMINO.format(flag="t/", border="X")
    with pytest.raises(PuzzleError, match="more than three cells"):
        loads(text)
    assert loads(text, ignore="t") == loads(FILLOMINO.format(flag="", border="X"))
