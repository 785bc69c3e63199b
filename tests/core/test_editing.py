import pickle

import pytest
from support import make

import deducer
from deducer.catalog.samples import sample_files

CAVE = make("cave", ". 3/. .")


@pytest.mark.parametrize("name", sample_files())
def test_samples_round_trip_and_their_clues_come_and_go(name):
    puzzle = deducer.load(sample_files()[name])
    assert deducer.loads(deducer.dumps(puzzle)) == puzzle == pickle.loads(pickle.dumps(puzzle))
    clues = {name: clue for name, clue in puzzle.clues.items() if clue != "?"}
    for name in {name.split()[0][:3].rstrip("c0123456789"): name for name in clues}.values():
        less = puzzle.without_clue(name)
        assert less != puzzle and deducer.loads(deducer.dumps(less)) == less
        assert puzzle.with_clue(name, clues[name]) == puzzle


def test_an_edit_makes_a_copy():
    edited = CAVE.with_clue("R2C1", 2).with_clue("r1c2", "?")
    assert edited.clues == {"r1c2": "?", "r2c1": 2}
    assert CAVE.clues == {"r1c2": 3}
    assert edited.without_clue("r1c2", "r2c1").clues == {}
    with pytest.raises(AttributeError):
        CAVE.genre = None


@pytest.mark.parametrize(("name", "clue"), [("r2c2", 3), ("top c2", 3), ("walls", "r1c1 r1c2")])
def test_the_first_clue_of_a_key_adds_the_key_and_the_last_takes_it_away(name, clue):
    bare = make("chaos-construction", size=4)
    (added,) = (edited := bare.with_clue(name, clue)).clues
    assert edited.clues[added] == clue
    assert edited.without_clue(added) == bare


def test_keys_are_set_and_removed():
    titled = CAVE.with_keys(title='A "draft"', solution={"terrain": [["land", "land"], ["water", "land"]]})
    assert deducer.loads(deducer.dumps(titled)) == titled
    assert titled.with_keys(title=None, solution=None) == CAVE


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: CAVE.with_clue("r3c1", 2), "r3c1 is not on the board"),
        (lambda: CAVE.with_clue("r1c1", "x"), "r1c1: expected"),
        (lambda: CAVE.with_clue("cages", {}), "no place for a clue 'cages'"),
        (lambda: CAVE.without_clue("r1c1"), "no clue 'r1c1'; its clues are r1c2"),
        (lambda: CAVE.with_keys(titel="x"), "did you mean 'title'"),
        (lambda: make("twin-rooms", size=4, top="? . . .").without_clue("top c1"), "still points at a twin"),
    ],
)
def test_a_bad_edit_is_refused(edit, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        edit()
