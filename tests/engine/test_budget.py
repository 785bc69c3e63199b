"""How a solve's work is shared among its what-ifs."""

from deducer.engine.what_if.budget import Budget


def test_a_long_solve_keeps_a_reserve_for_finding_any_chain_or_a_human_one():
    assert Budget(spent=3_500_000, record=12).for_plain(None) == 500_000
    assert Budget(spent=3_500_000, record=12).for_plain(13) == 500_000


def test_the_reserve_is_not_for_shortening():
    assert Budget(spent=3_500_000, record=12).for_plain(12) == 2_000


def test_the_reserve_runs_out():
    assert Budget(spent=4_900_000).for_plain(None) == 100_000


def test_a_solve_that_needs_search_anyway_leaves_time_for_it():
    budget = Budget(spent=3_000_000, in_vain=True)
    assert (budget.for_plain(None), budget.for_nested()) == (20_000, 0)
