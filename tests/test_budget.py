"""How much work a what-if is allowed late in a solve."""

from deducer.engine.budget import Budget


def test_a_solve_that_is_still_human_keeps_a_reserve():
    assert Budget(spent=4_500_000, record=12).for_plain(None) == 500_000
    assert Budget(spent=4_500_000, record=12).for_plain(13) == 500_000


def test_the_reserve_is_not_for_shortening_or_for_a_solve_that_is_no_longer_human():
    assert Budget(spent=4_500_000, record=12).for_plain(12) == 2_000
    assert Budget(spent=4_500_000, record=13).for_plain(None) == 2_000
    assert Budget(spent=4_500_000, spent_nesting=1, record=12).for_plain(None) == 2_000


def test_the_reserve_runs_out():
    assert Budget(spent=5_900_000).for_plain(None) == 100_000
    assert Budget(spent=6_100_000).for_plain(None) == 2_000
