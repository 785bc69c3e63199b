"""Handing a derived equation to the arguments of a plain sum, at a price of its own."""

from copy import copy
from typing import NamedTuple

from deducer.reasoning.deduction import Deduction

from .._open_sum import OpenSum
from ..cage_in_house import required_digit
from ..one_sum import cage_combinations, last_cell, minimum_and_maximum, missing_partner, parity, ways_to_balance

_ARGUMENTS = (
    last_cell,
    cage_combinations,
    missing_partner,
    minimum_and_maximum,
    parity,
    ways_to_balance,
    required_digit,
)


class Argued(NamedTuple):
    deduction: Deduction
    difficulty: float
    """What it would be on a sum that is given."""


def every_argument(rest: OpenSum) -> list[Argued]:
    """Ask through `OpenSum.view`."""
    return [
        Argued(deduction, max(technique.difficulty, deduction.difficulty))
        for technique in _ARGUMENTS
        for deduction in technique.find(rest.rule, rest.state)
    ]


def priced(deduction: Deduction, difficulty: float) -> Deduction:
    """A copy, since other techniques may share the deduction."""
    dearer = copy(deduction)
    dearer.difficulty = round(difficulty, 1)
    return dearer
