"""A genre that changes another."""

from itertools import product
from pathlib import Path

import pytest
from support import make, proved

import deducer
from deducer import kit
from deducer.catalog import registry
from deducer.exact.solver import ExactSolver

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
pytestmark = pytest.mark.usefixtures("own_registry")


def twisted(base, change):
    """Register a twist that is named `twist`."""

    def twist(puzzle, model):
        """Something is different."""
        change(model)

    kit.register(kit.genre(base=base)(twist))


def smallest_sample(genre):
    return deducer.load(min(registry.genre_folders()[genre].glob("*.toml"), key=lambda file: file.stat().st_size))


def generated(name, size):
    deducer.load_plugins(EXAMPLES / f"{name.replace('-', '_')}.py")
    return deducer.generate(name, size, seed=2)


@pytest.mark.parametrize("name", ["one-pool", "liar-slitherlink", "grey-masyu"])
def test_a_twist_is_generated_proved_and_published(name, tmp_path):
    puzzle = generated(name, 5)
    assert proved(puzzle).status == "unique"
    post = deducer.publish(puzzle, tmp_path).to_dict()
    assert puzzle.genre.base.rules in puzzle.rules[0]
    assert "puzz.link" not in str(post)


def test_a_generated_twist_has_its_new_kind_of_clue():
    assert "G" in generated("grey-masyu", 6).clues.values()


def test_a_twist_that_the_base_seldom_fits_is_generated_from_an_answer():
    twisted("masyu", lambda model: model.give(*model.layer(kit.Loop).visited.at(model.board.all)))
    assert len(proved(deducer.generate("twist", 6, seed=1)).solution["lines"]) == 36


@pytest.mark.parametrize(("kind", "times"), list(product([kit.NoSquare, kit.Apart], [1, 2])))
def test_an_exception_has_the_solutions_that_brute_force_finds(kind, times):
    @kit.genre(kit.NUMBERS)
    def pattern(puzzle):
        """A pattern is banned."""
        model = kit.Model(puzzle[kit.NUMBERS].board)
        model.add(kind(kit.Shading(model).shaded))
        return model

    twisted(pattern, lambda model: model.add(kit.Except(kind, "slip", times)))
    blocks = [(0, 1, 3, 4), (1, 2, 4, 5), (3, 4, 6, 7), (4, 5, 7, 8)]
    pairs = [(cell, cell + 1) for cell in range(9) if cell % 3 < 2] + [(cell, cell + 3) for cell in range(6)]
    sites = blocks if kind is kit.NoSquare else pairs
    slips = [sum(all(shaded[cell] for cell in site) for site in sites) for shaded in product([0, 1], repeat=9)]
    model = make("twist", ". . ./. . ./. . .").model
    assert len(ExactSolver(model).some(512)) == slips.count(times)


@pytest.mark.parametrize("genre", registry.genre_folders())
def test_no_step_rests_on_a_rule_that_was_dropped(genre):
    sample = smallest_sample(genre)
    own = sample.genre.model_of(sample)
    free = (rule for rule in own.rules if rule.can_be_dropped and not rule.is_lemma and rule not in own.conditions)
    for name in {type(rule): rule.name for rule in free}.values():
        twisted(genre, lambda model, name=name: model.drop(*(rule for rule in model.rules if rule.name == name)))
        puzzle = deducer.Puzzle.from_dict(sample.to_dict() | {"genre": "twist"})
        solutions = len(ExactSolver(puzzle.model).some(2))
        result = proved(puzzle, max_difficulty=5.0, search=False)
        assert solutions and (solutions == 1 or result.status != "unique")


def test_a_lemma_goes_with_the_rule_that_it_follows_from():
    twisted("yin-yang", lambda model: model.drop(kit.Connected))
    sample = smallest_sample("yin-yang")
    loose = deducer.Puzzle.from_dict(sample.to_dict() | {"genre": "twist"})
    assert any(rule.is_lemma for rule in sample.model.rules)
    assert not any(rule.is_lemma for rule in loose.model.rules)


@pytest.mark.parametrize(
    ("base", "change", "message"),
    [
        ("nurikabe", lambda model: model.drop(kit.Apart), "no such rule as Apart"),
        ("usoone", lambda model: model.drop(kit.Count), "cannot be dropped"),
        ("masyu", lambda model: model.drop(model.rules[0]), "cannot be dropped"),
        ("nurikabe", lambda model: model.add(kit.Except(kit.Connected, "lake")), "takes NoSquare or Apart"),
        ("yin-yang", lambda model: model.add(kit.Except(kit.NoSquare, "block")), "the puzzle has 2"),
        ("nurikabe", lambda model: model.add(kit.Except(kit.NoSquare, "pool", 0)), "1 or more"),
    ],
)
def test_a_twist_that_cannot_be_is_refused(base, change, message):
    sample = smallest_sample(base)
    twisted(base, change)
    with pytest.raises(deducer.PuzzleError, match=message):
        deducer.Puzzle.from_dict(sample.to_dict() | {"genre": "twist"})
