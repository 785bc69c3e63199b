"""Which sums are hard to reach, and which are hard to stay under, when all the clues and houses pull at once.

Each candidate has a share of its cell. The shares are scaled again and again, so that each sum is met on average and
each house has one of each digit. A sum that the others crowd must keep on pulling. This proves nothing: it only tells
where an argument is worth looking for, as a setter's extreme totals tell a person.
"""

from collections.abc import Sequence
from math import exp
from operator import mul, truediv

from deducer.model.state import State
from deducer.rules.digits.houses import House
from deducer.rules.sums.linear import Equation

_ROUNDS = 40
_OVERSHOOT, _LONGEST_PULL = 1.6, 0.5
"""Pulling a little too far settles sooner."""
_TINY, _LARGEST_POWER = 1e-12, 200


def leanings(equations: Sequence[Equation], houses: Sequence[House], state: State) -> list[float]:
    """For each equation, how hard it pulls its terms up, or below 0 down."""
    shares = {
        var: _whole([state[var] >> value & 1 for value in range(var.full.bit_length())])
        for var in state.model.variables
    }
    pulls = [0.0] * len(equations)
    for _ in range(_ROUNDS):
        for number, (terms, constant) in enumerate(equations):
            gap, spread = float(constant), 0.01
            for var, weight in terms:
                values = range(len(own := shares[var]))
                mean = sum(parts := list(map(mul, own, values)))
                gap -= weight * mean
                spread += weight**2 * (sum(map(mul, parts, values)) - mean**2)
            pull = max(-_LONGEST_PULL, min(_LONGEST_PULL, _OVERSHOOT * gap / spread))
            pulls[number] += pull
            for var, weight in terms:
                rate = min(pull * weight, _LARGEST_POWER / len(own := shares[var]))
                shares[var] = _whole([share * exp(rate * value) for value, share in enumerate(own)])
        for house in houses:
            held = [sum(digit, _TINY) for digit in zip(*(shares[var] for var in house.variables), strict=True)]
            for var in house.variables:
                shares[var] = _whole(list(map(truediv, shares[var], held)))
    return pulls


def _whole(shares: Sequence[float]) -> list[float]:
    total = sum(shares, _TINY)
    return [share / total for share in shares]
