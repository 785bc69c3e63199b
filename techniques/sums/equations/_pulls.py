"""Which sums are hard to reach, and which are hard to stay under, when all the clues and houses pull at once.

Each candidate has a chance of being its cell's digit. The chances are scaled again and again, so that each sum is met
on average and each house has one of each digit. A sum that the others crowd must keep on pulling. This proves nothing:
it only tells where an argument is worth looking for, as a setter's extreme totals tell a person.

A puzzle must get one trace on any machine. So this uses only the four operations and `fsum`, whose results are fixed
to the last bit. Those of `exp`, `**` and `sum` depend on the C library or on the version of Python.
"""

from collections.abc import Sequence
from itertools import accumulate, repeat
from math import fsum
from operator import mul, truediv

from deducer.model.state import State
from deducer.model.variables import Var
from deducer.rules.digits.houses import House
from deducer.rules.sums.linear import Equation

_ROUNDS = 40
_OVERSHOOT = 1.6
"""Pulling a little too far settles sooner."""
_HARDEST_PULL = 0.5
_STEEPEST_TILT = 200
"""From a variable's first value to its last, as a power of e. Much more would overflow."""
_LEAST_VARIANCE = 0.01
_TINY = 1e-12
"""Keeps a divisor from being 0."""

Chances = list[float]
"""By value."""


def pulls(equations: Sequence[Equation], houses: Sequence[House], state: State) -> list[float]:
    """For each equation, how hard it pulls its terms up, or below 0 down."""
    chances = {var: _even_chances(var, state) for var in state.model.variables}
    pulled = [0.0] * len(equations)
    for _ in range(_ROUNDS):
        for number, equation in enumerate(equations):
            pull = _pull(equation, chances)
            pulled[number] += pull
            for var, weight in equation.terms:
                chances[var] = _tilted(chances[var], pull * weight)
        for house in houses:
            by_digit = zip(*(chances[var] for var in house.variables), strict=True)
            copies = [fsum(digit) + _TINY for digit in by_digit]
            for var in house.variables:
                chances[var] = _scaled_to_one(list(map(truediv, chances[var], copies)))
    return pulled


def _even_chances(var: Var, state: State) -> Chances:
    return _scaled_to_one([state[var] >> value & 1 for value in range(var.full.bit_length())])


def _pull(equation: Equation, chances: dict[Var, Chances]) -> float:
    """How far to tilt its terms for their mean to meet the total: the gap, over their variance."""
    gap, variance = float(equation.constant), _LEAST_VARIANCE
    for var, weight in equation.terms:
        values = range(len(chances[var]))
        weighted = list(map(mul, chances[var], values))
        mean = fsum(weighted)
        gap -= weight * mean
        variance += weight * weight * (fsum(map(mul, weighted, values)) - mean * mean)
    return _within(_HARDEST_PULL, _OVERSHOOT * gap / variance)


def _tilted(chances: Chances, tilt: float) -> Chances:
    """Each value gains on the one before it by the same ratio, which is e to the power of the tilt."""
    ratio = _about_exp(_within(min(1, _STEEPEST_TILT / len(chances)), tilt))
    powers = accumulate(repeat(ratio), mul, initial=1.0)
    return _scaled_to_one(list(map(mul, chances, powers)))


def _about_exp(x: float) -> float:
    """A Pade approximant, which is good to three figures from -1 to 1."""
    return (12 + 6 * x + x * x) / (12 - 6 * x + x * x)


def _within(limit: float, number: float) -> float:
    return max(-limit, min(limit, number))


def _scaled_to_one(chances: Sequence[float]) -> Chances:
    total = fsum(chances) + _TINY
    return [chance / total for chance in chances]
