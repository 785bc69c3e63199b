"""The effort model and the rating card."""

import json
import pickle
import random

import pytest
from support import make, run

import deducer
from deducer.basics.clock import Clock
from deducer.catalog.samples import sample_files
from deducer.cli.rating_card import plot
from deducer.rating.effort import AT_SIGHT, PARAMETERS, Demands, Look
from deducer.rating.kinds import scale_of
from deducer.rating.play import plays
from deducer.rating.rater import rating_of


def sample(name):
    return deducer.load(sample_files()[name])


def digits_of(name):
    return "".join(sample(name).to_dict()["grid"].split())


@pytest.fixture(scope="module")
def hard():
    result = deducer.solve(sample("sudoku-hard"))
    return result, rating_of(result)


def cost(open_cells=40, offers=None, difficulty=AT_SIGHT):
    offers = offers or {}
    look = Look(open_cells, offers, sum(offers.values()), moves=1, difficulty=difficulty, found=[])
    return PARAMETERS.finding(look, has_digits=True)


def test_a_move_costs_more_among_more_cells_with_fewer_or_harder_moves_on_offer():
    assert cost(20, {1.2: 2}) < cost(40, {1.2: 2})
    assert cost(offers={1.2: 4}) < cost(offers={1.2: 1}) < cost(offers={1.5: 1}) < cost(offers={2.3: 1})
    assert cost(offers={2.3: 1}) < cost(difficulty=2.6) < cost(difficulty=7.0)


def test_moves_that_never_catch_the_eye_share_the_cost_of_a_methodical_look():
    assert cost(offers={2.2: 10}) < cost(offers={2.2: 1}) / 5


def test_a_technique_is_learnt_once_however_often_it_is_used(hard):
    result, rating = hard
    demands = Demands.of(result)
    assert len(demands.ideas) == len(rating.techniques) < len(result.steps)
    assert max(demands.ideas) == rating.hardest


@pytest.mark.parametrize("more", [{"ideas": [2.0, 3.0]}, {"ideas": [4.0]}, {"further_rules": 1}, {"inner_steps": 1}])
def test_more_to_learn_or_to_hold_in_mind_costs_more(more):
    demands = Demands(has_digits=True, ideas=[2.0], further_rules=0, inner_steps=0)
    assert PARAMETERS.understanding(demands._replace(**more)) > PARAMETERS.understanding(demands)


@pytest.mark.parametrize("name", ["sudoku-hard", "cave-small", "urban-center-small"])
def test_every_order_of_play_reaches_the_solution(name):
    result = deducer.solve(sample(name))
    model, orders = result.puzzle.model, set()
    for play in plays(result, Clock()):
        orders.add(found := tuple(fact for look in play for fact in look.found))
        end, _ = model.start.after(found)
        assert model.solution(end) == result.solution
    assert len(orders) > 1


def test_the_card_agrees_with_the_solve(hard):
    result, rating = hard
    assert rating.difficulties == tuple(step.difficulty for step in result.steps)
    assert rating.hardest == max(rating.difficulties)
    assert rating.hardest_technique in {step.technique for step in result.steps if step.difficulty == rating.hardest}
    assert rating.techniques == {
        step.technique: sum(other.technique == step.technique for other in result.steps) for step in result.steps
    }
    assert rating.needs_search is False
    assert 1 <= len(rating.bottlenecks) <= 3
    assert rating.hardest in [bottleneck.difficulty for bottleneck in rating.bottlenecks]
    for number, technique, difficulty, text in rating.bottlenecks:
        step = result.steps[number - 1]
        assert (step.technique, step.difficulty, step.text) == (technique, difficulty, text)
    assert rating.hardest_technique in rating.why
    assert rating.why.endswith(f"is {rating.grade}.")


def test_the_card_is_plain_data_and_says_what_made_it(hard):
    rating = deducer.rate(sample("sudoku-4x4"), without="X Wing", max_chain=4)
    card = rating.to_dict()
    assert json.loads(json.dumps(card)) == card
    assert pickle.loads(pickle.dumps(hard[1])) == hard[1]
    assert card["version"] == deducer.__version__
    assert card["options"] == {
        "timeout": 120,
        "assume_unique": False,
        "without": ["x-wing"],
        "max_difficulty": None,
        "max_chain": 4,
        "search": True,
    }


def test_harder_puzzles_score_more_and_the_grade_follows_the_score(hard):
    ratings = [deducer.rate(sample("sudoku-easy")), deducer.rate(sample("sudoku")), hard[1]]
    assert ratings[0].score < ratings[1].score < ratings[2].score
    assert len({rating.grade for rating in ratings}) == 3
    limits = scale_of(hard[0].puzzle).limits
    for rating in ratings:
        assert rating.grade == deducer.GRADES[sum(round(rating.score, 1) >= limit for limit in limits)]


def test_more_givens_score_less_though_the_hardest_technique_is_the_same():
    line, puzzle = digits_of("sudoku-easy"), sample("sudoku-easy")
    solution = [digit for row in deducer.solve(puzzle).solution["digits"] for digit in row]
    fuller = "".join(str(solution[n]) if n % 4 == 0 else given for n, given in enumerate(line))
    few, many = deducer.rate(puzzle), deducer.rate(deducer.loads(fuller))
    assert few.hardest_technique == many.hardest_technique
    assert many.score < few.score - 0.5


@pytest.mark.parametrize("name", ["sudoku-easy", "sudoku"])
def test_an_equivalent_sudoku_gets_the_same_hardest_and_nearly_the_same_score(name):
    line = digits_of(name)
    mirrored = "".join(line[row * 9 + 8 - col] for row in range(9) for col in range(9))
    turned = "".join(line[(8 - col) * 9 + row] for row in range(9) for col in range(9))
    relabelled = line.translate(str.maketrans("123456789", "".join(random.Random(0).sample("123456789", 9))))
    one = deducer.rate(deducer.loads(line))
    for other in (deducer.rate(deducer.loads(text)) for text in (mirrored, turned, relabelled)):
        assert other.hardest == one.hardest
        assert other.score == pytest.approx(one.score, rel=0.1)


def test_local_counting_is_not_hard_and_the_card_says_compared_with_what():
    rating = deducer.rate(sample("island-oasis"))
    assert rating.hardest == 2.0 and rating.grade in ("easy", "medium")
    assert "borrows the grades of its nearest kin, Nurikabes" in rating.why


def test_bookkeeping_in_sight_costs_nothing():
    result = deducer.solve(sample("urban-center-small"))
    first = plays(result, Clock())[0][0]
    assert set(first.found) >= set(result.steps[0].changes)
    assert (result.steps[0].technique, PARAMETERS.finding(first, has_digits=False)) == ("coast", 0)


@pytest.mark.parametrize("name", ["sudoku-easy", "nurikabe"])
def test_a_calibrated_card_says_how_many_published_puzzles_it_is_harder_than(name):
    rating = deducer.rate(puzzle := sample(name))
    assert rating.calibrated is True
    assert rating.to_dict()["percentile"] == scale_of(puzzle).percentile(rating.score)
    assert f"published {rating.compared_with}" in rating.why


@pytest.mark.parametrize(("name", "lacking"), [("sudoku-6x6", "this size"), ("cave-small", "these rules")])
def test_any_other_has_no_percentile_and_says_why(name, lacking):
    rating = deducer.rate(sample(name))
    assert (rating.calibrated, rating.percentile) == (False, None)
    assert f"With no data on {lacking}" in rating.why


@pytest.mark.parametrize(
    ("grid", "status"),
    [("1 . . ./. . . ./. . . ./. . . .", "multiple"), ("1 2 . ./. . 3 ./. . 4 ./. . . .", "unsolvable")],
)
def test_a_flawed_puzzle_gets_only_its_verdict(grid, status):
    rating = deducer.rate(puzzle := make("sudoku", grid))
    assert (rating.status, rating.verdict) == (status, deducer.solve(puzzle).verdict)
    assert (rating.score, rating.grade, rating.hardest, rating.bottlenecks) == (None, None, None, ())
    assert str(rating) == "Not rated."


def test_a_finished_grid_scores_nothing():
    rating = deducer.rate(make("sudoku", "1 2 3 4/3 4 1 2/2 1 4 3/4 3 2 1"))
    assert (rating.score, rating.grade, rating.hardest, rating.hardest_technique) == (0, "easy", 0, None)


def test_running_out_of_time_gives_no_score(hard):
    for rating in (deducer.rate(sample("sudoku"), timeout=0), rating_of(hard[0], Clock(0))):
        assert (rating.status, rating.score) == ("timeout", None)


def test_the_plot_has_a_bar_for_each_step():
    assert plot([1, 2, 4, 3.5], 70, in_ascii=True) == [
        " 4.0 |  #=",
        " 3.0 |  ##",
        " 2.0 | ###",
        " 1.0 |####",
        "step  1  4",
    ]


def test_a_narrow_plot_keeps_the_peak():
    lines = plot([1.0] * 333 + [8.0] + [1.0] * 666, 30, in_ascii=True)
    assert lines[0] == " 8.0 |" + " " * 10 + "#"
    assert max(map(len, lines)) == 36


def test_the_terminal_card_has_every_part():
    done = run("rate", "cave", "--max-chain", 5, env={"PYTHONIOENCODING": "ascii", "COLUMNS": "60"})
    rating, text = deducer.rate(sample("cave"), max_chain=5), " ".join(done.stdout.split())
    assert (done.returncode, done.stderr) == (0, "")
    assert max(map(len, done.stdout.splitlines())) <= 60
    for part in (
        str(rating),
        rating.why,
        "Most published puzzles score from",
        "No times or levels from people stand behind this score",
        "Difficulty along the solve",
        *(bottleneck.text for bottleneck in rating.bottlenecks),
        *(f"{name} ({times})" for name, times in rating.techniques.items()),
        "No search was needed.",
        f"By deducer {deducer.__version__}, with max-chain=5.",
    ):
        assert part in text


def test_the_command_and_the_library_give_the_same_card(hard):
    done = run("rate", "sudoku-hard", "--json", env={"PYTHONHASHSEED": "7"})
    assert json.loads(done.stdout) == hard[1].to_dict()
