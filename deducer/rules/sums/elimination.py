"""Short equations that follow from a model's sums. Clauses cannot add sums up, so the exact solver is told them."""

from collections.abc import Iterator
from math import gcd
from random import Random

from deducer.basics.clock import Clock
from deducer.model.model import Model
from deducer.model.variables import Var
from deducer.rules.digits.houses import House
from deducer.rules.sums.lemmas import HouseTotal
from deducer.rules.sums.linear import Equation, sure_sums

_ORDERS_TRIED = 25
_MOST_TERMS = 6
_MOST_KEPT = 14


def short_equations(model: Model, clock: Clock) -> list[Equation]:
    """Each order of elimination meets only some of them, so several are tried."""
    sums = sure_sums(model)
    if not sums:
        return []
    sums += [HouseTotal(house.digits, house) for house in model.rules_of(House) if house not in model.conditions]
    equations = [rule.equation for rule in sums]
    given = set(map(_variables, equations))
    found: dict[frozenset[Var], Equation] = {}
    chance = Random(0)
    for _ in range(_ORDERS_TRIED):
        clock.check()
        for equation in _eliminating(equations, chance.sample(model.variables, len(model.variables))):
            if 0 < sum(abs(weight) for _, weight in equation.terms) <= _MOST_TERMS:
                found[_variables(equation)] = equation
    return [found[variables] for variables in sorted(found, key=len) if variables not in given][:_MOST_KEPT]


def _eliminating(equations: list[Equation], order: list[Var]) -> Iterator[Equation]:
    """Gaussian elimination, in place. It yields each equation that it makes on the way."""
    unused = list(range(len(equations)))
    for var in order:
        weights = {row: term.weight for row, each in enumerate(equations) for term in each.terms if term.var is var}
        rows = [row for row in unused if row in weights]
        if not rows:
            continue
        pivot = min(rows, key=lambda row: len(equations[row].terms))
        unused.remove(pivot)
        for row in sorted(weights.keys() - {pivot}):
            equations[row] = _combined((equations[row], weights[pivot]), (equations[pivot], -weights[row]))
            yield equations[row]


def _combined(*parts: tuple[Equation, int]) -> Equation:
    terms, constant = Equation.combined(parts)
    factor = gcd(constant, *(weight for _, weight in terms)) or 1
    return Equation.of(((var, weight // factor) for var, weight in terms), constant // factor)


def _variables(equation: Equation) -> frozenset[Var]:
    return frozenset(var for var, _ in equation.terms)
