"""The difficulty of the rungs above the named techniques."""

from deducer.budgets import LONGEST_CHAIN, LONGEST_HUMAN_CHAIN

HARDEST_EASY = 2.5
"""In a what-if, techniques up to this difficulty are used up before any harder one is tried."""
COSTLY = 6.0
"""From this difficulty on, the exact solver is first asked whether anything is left to find."""
WHAT_IF = 8.0
NESTED = 9.0
SEARCH = 10.0

SURCHARGES = {LONGEST_HUMAN_CHAIN: 0.0, LONGEST_CHAIN // 2: 0.5, LONGEST_CHAIN: 0.9}
"""What each band of length adds to a what-if, by the band's most inner steps.

Within a band the engine chooses freely, so a finer price would be noise. It also makes the hardest step of a solve
the lowest `max_difficulty` that solves the puzzle.
"""


def band_of(inner_steps: int) -> int:
    """The most steps that a what-if could have at the same price."""
    return next((band for band in SURCHARGES if inner_steps <= band), LONGEST_CHAIN)


def price(inner_steps: int, rung: float) -> float:
    return rung + SURCHARGES[band_of(inner_steps)]
