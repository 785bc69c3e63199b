"""What the tests share."""

import os
import subprocess
import sys
from itertools import product

import deducer
from deducer.basics.bits import bits
from deducer.basics.clock import Clock
from deducer.exact.prover import Prover
from deducer.model.state import State


def make(genre, grid=None, **keys):
    """A puzzle. A `/` in the grid ends a row."""
    if grid is not None:
        keys["grid"] = grid.replace("/", "\n")
    return deducer.Puzzle.from_dict({"genre": genre, **keys})


def proved(puzzle, **options):
    """Solve, and require the proof check to pass: no step failed, and at most 1% unchecked."""
    result = deducer.solve(puzzle, verify=True, **options)
    assert result.verified.failures == []
    assert result.verified.unchecked <= 0.01 * result.verified.proved
    return result


def fillings(model, variables):
    """A state for every way to fill some variables."""
    blank = State.blank(model)
    for values in product(*(bits(var.full) for var in variables)):
        yield blank.knowing(var.is_(value) for var, value in zip(variables, values, strict=True))


def assert_clauses_agree(model, rule, states=None):
    """The rule's plain check and its clauses agree on these fillings, or on all those of its variables."""
    prover, verdicts = Prover(model, Clock()), set()
    for state in fillings(model, rule.variables) if states is None else states:
        verdicts.add(verdict := rule.holds(state))
        assert prover.possible([rule], state.facts()) == verdict, f"{rule} on {list(map(str, state.facts()))}"
    assert verdicts == {True, False}, f"{rule} was not seen both to hold and to break"


def run(*args, stdin="", cwd=None, env=None):
    """The real command, in a process of its own."""
    command = [sys.executable, "-m", "deducer", *map(str, args)]
    environment = os.environ | (env or {})
    return subprocess.run(command, input=stdin, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
