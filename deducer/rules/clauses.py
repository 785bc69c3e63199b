"""Demands that two things be equal, for rules that tie notes to what they stand for."""

from deducer.exact.cnf import Cnf, Unary, at_least


def equate(cnf: Cnf, one: int, other: int) -> None:
    cnf.add(-one, other)
    cnf.add(one, -other)


def equate_numbers(cnf: Cnf, one: Unary, other: Unary) -> None:
    for value in range(1, max(len(one), len(other)) + 1):
        equate(cnf, at_least(one, value), at_least(other, value))
