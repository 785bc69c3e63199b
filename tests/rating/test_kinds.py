"""Grades and percentiles within a kind, and whose grades a puzzle with no data borrows."""

from itertools import pairwise

import pytest
from attrs import evolve

import deducer
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.rating import kinds as module
from deducer.rating.kinds import DESCRIBED, Scale, kinds, scale_of


def sample(name):
    return deducer.load(sample_files()[name])


def scale(cells=100, is_borrowed=False, **measured):
    measured = {"cells": [50, 100, 200], "limits": [3.0, 5.0, 7.0], "quantiles": [1, 2, 2, 4, 8]} | measured
    return Scale(evolve(kinds()[0], **measured), is_borrowed, cells)


def test_each_bundled_genre_has_data_or_one_lender():
    own = {kind.genre for kind in kinds()}
    borrowers = [genre for kind in kinds() for genre in kind.lends_to]
    assert sorted([*own, *borrowers]) == sorted(registry.genre_folders())
    assert len(kinds()) == len(DESCRIBED)


@pytest.mark.parametrize("kind", kinds(), ids=lambda kind: kind.title)
def test_the_published_puzzles_of_a_kind_spread_over_the_grades(kind):
    own = Scale(kind, False, kind.cells[1])
    bounds = [0, *(own.percentile(limit - 0.05) for limit in own.limits), 100]
    assert list(kind.quantiles) == sorted(kind.quantiles)
    assert own.limits == sorted(set(own.limits))
    assert max(high - low for low, high in pairwise(bounds)) <= 60


@pytest.mark.parametrize(("score", "percentile"), [(0, 0), (1, 0), (1.4, 10), (2, 38), (6, 88), (8, 100), (20, 100)])
def test_a_percentile_lies_between_the_quantiles(score, percentile):
    assert scale().percentile(score) == percentile


def test_a_score_is_graded_as_it_is_printed():
    assert [scale().grade(score) for score in (2.94, 2.96, 6.9, 7)] == [0, 1, 2, 3]


def test_limits_move_only_with_a_size_that_the_data_lacks():
    assert scale(50).limits == scale(200).limits == [3, 5, 7]
    assert scale(25).limits == scale(50, is_borrowed=True).limits < [3, 5, 7] < scale(400).limits
    assert [scale(cells).is_calibrated for cells in (49, 50, 200, 201)] == [False, True, True, False]


def test_a_tiny_board_still_has_every_grade():
    assert scale(1, limits=[1.0, 1.5, 2.0]).limits == [1.0, 1.5, 2.0]


@pytest.mark.parametrize(
    ("name", "title", "is_borrowed"),
    [
        ("sudoku", "Sudokus", False),
        ("sudoku-killer", "Sudoku variants", False),
        ("masyu", "Masyus", False),
        ("cave-liar", "Nurikabes", True),
        ("twin-rooms", "Sudoku variants", True),
    ],
)
def test_a_puzzle_is_graded_among_its_kind_or_its_kin(name, title, is_borrowed):
    found = scale_of(sample(name))
    assert (found.kind.title, found.is_borrowed) == (title, is_borrowed)


@pytest.mark.parametrize(
    ("name", "titles"),
    [
        ("hitori", ["Heyawakes"]),
        ("spiral-galaxies", ["Shikakus", "Fillominoes"]),
        ("country-road", ["Yajilins", "Slitherlinks", "Masyus"]),
        ("colors-war", ["Sudokus", "Sudoku variants"]),
    ],
)
def test_a_genre_that_nothing_lends_to_finds_its_kin_by_its_rules(name, titles, monkeypatch):
    monkeypatch.setattr(module, "kinds", lambda: [evolve(kind, lends_to=()) for kind in kinds()])
    found = scale_of(sample(name))
    assert found.is_borrowed and found.kind.title in titles
