"""Checking a rule or a technique of your own."""

from collections.abc import Iterable
from itertools import islice
from random import Random

from deducer.basics.bits import bits
from deducer.basics.clock import Clock
from deducer.basics.words import count, listed
from deducer.catalog import registry
from deducer.engine.options import Options
from deducer.engine.result import Result
from deducer.engine.toolbox import Toolbox
from deducer.errors import PuzzleError
from deducer.exact.proof import ungranted, unproved
from deducer.exact.prover import Prover
from deducer.exact.sat import OutOfBudget
from deducer.exact.solver import ExactSolver
from deducer.formats import dumps
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.puzzle import Puzzle
from deducer.reader.check import slips_of_path
from deducer.reasoning.lemmas import lemmas_among, with_those_behind
from deducer.reasoning.steps import Move, size_of
from deducer.reasoning.technique import Technique

__all__ = ["assert_clauses_agree", "assert_readable", "assert_sound"]

_SOLUTIONS = 20
_MOST_SLIPS_SHOWN = 10


def assert_clauses_agree(puzzle: Puzzle, *, fillings: int = 200, seed: int = 0) -> int:
    """Hold each rule's clauses to its plain check, on a tiny puzzle, and return how many fillings were tried.

    The fillings keep the rule, or differ by an unknown or two from one that does. On a disagreement this raises
    `AssertionError` with the rule and the filling.
    """
    model, chance, tried = puzzle.model, Random(seed), 0
    prover, blank = Prover(model, Clock()), State.blank(model)
    solutions = list(islice(ExactSolver(model).solutions(), _SOLUTIONS))
    if not solutions:
        raise PuzzleError(f"{puzzle!r} has no solution, so it cannot test its rules")
    definitions = [rule for rule in model.rules if rule.is_definition]
    for rule in model.rules:
        for _ in range(max(1, fillings // sum(type(other) is type(rule) for other in model.rules))):
            values = {
                var: chance.choice(solutions)[var] if chance.random() < 0.1 else solutions[0][var]
                for var in model.variables
            }
            for var in chance.sample(rule.variables, min(len(rule.variables), chance.randrange(3))):
                values[var] = 1 << chance.choice(bits(var.full))
            state = blank.knowing(Fact(*pair) for pair in values.items())
            if rule in definitions or all(each.holds(state) for each in definitions):
                holds, tried = not model.trusts(rule, state) or rule.holds(state), tried + 1
                if prover.possible([rule], state.facts()) != holds:
                    check, clauses = ("passes", "refuse") if holds else ("fails", "allow")
                    filling = listed(map(state.fact, rule.variables))
                    raise AssertionError(
                        f"The plain check of {rule} {check}, but its clauses {clauses} that {filling}."
                    )
    return tried


def assert_readable(results: Result | Iterable[Result]) -> int:
    """Hold the words and pictures of some solves to the board, and return how many steps were checked.

    This raises `AssertionError` with each sentence that is false or weaker than the board, tells as news what was
    known, passes over a change, rests on what is neither drawn nor said, or has an inner name or a long list of cells.
    """
    solves = [results] if isinstance(results, Result) else list(results)
    slips = [slip for result in solves for slip in slips_of_path(result.path)]
    if slips:
        shown = "\n".join(map(str, slips[:_MOST_SLIPS_SHOWN]))
        raise AssertionError(f"A reader would find {count(len(slips), 'fault')}:\n{shown}")
    checked = sum(size_of(result.steps) for result in solves)
    if not checked:
        raise AssertionError("There is no step, so nothing was checked")
    return checked


def assert_sound(
    technique: Technique | str, puzzles: Puzzle | Iterable[Puzzle], *, positions: int = 200, seed: int = 0
) -> int:
    """Run a technique on random positions of some puzzles, and return how many different deductions were proved.

    A position is a random part of a solution. Each deduction must cite only facts that are known there, and the
    rules and facts that it cites must force its conclusions. Otherwise, or if the technique never fires, this raises
    `AssertionError` with the position and the sentence.
    """
    if isinstance(technique, str):
        technique = registry.technique_named(technique)
    chance, proved = Random(seed), 0
    for puzzle in [puzzles] if isinstance(puzzles, Puzzle) else puzzles:
        proved += _checked(technique, puzzle, positions, chance)
    if not proved:
        raise AssertionError(f"{technique} made no deduction in {count(positions, 'position')}, so nothing was checked")
    return proved


def _checked(technique: Technique, puzzle: Puzzle, positions: int, chance: Random) -> int:
    model, clock = puzzle.model, Clock()
    solutions = list(islice(ExactSolver(model).solutions(), _SOLUTIONS))
    if not solutions or (technique.assumes_unique and len(solutions) > 1):
        raise PuzzleError(
            f"{puzzle!r} has {'more than one' if solutions else 'no'} solution, so it cannot test {technique}"
        )
    toolbox, prover = Toolbox(model, Options(assume_unique=True), clock, [technique]), Prover(model, clock)
    proved = set[object]()
    for _ in range(positions):
        solution = chance.choice(solutions)
        state = _position(solution, chance)
        if technique.is_on_lemmas:
            toolbox.adopt(Toolbox(model, Options(), clock).lemmas_on_offer(state), state)
        for move in (m for subject in range(len(toolbox.subjects)) for m in toolbox.moves(technique, subject, state)):
            deduction = move.deduction
            argument = tuple(deduction.rules), frozenset(deduction.facts), frozenset(deduction.conclusions)
            try:
                fault = _plain_fault(move, state, solution) or (argument not in proved and _gap(move, prover))
            except OutOfBudget:
                continue
            if fault:
                known = listed(fact for fact in state.facts() if not model.start.knows(fact))
                raise AssertionError(
                    f'{technique} says: "{deduction.text}"\nBut {fault}.\nKnown: {known}.\n\n{dumps(puzzle)}'
                )
            proved.add(argument)
    return len(proved)


def _position(solution: State, chance: Random) -> State:
    """Some values placed, and some wrong candidates rubbed out."""
    placed, rubbed = chance.random() ** 2, chance.random()
    facts: list[Fact] = []
    for var in solution.model.variables:
        if chance.random() < placed:
            facts.append(solution.fact(var))
        elif var.full.bit_count() > 2:
            wrong = bits(var.full & ~solution[var])
            facts += [var.is_not(value) for value in wrong if chance.random() < rubbed]
    return solution.model.start.after(facts)[0]


def _plain_fault(move: Move, state: State, solution: State) -> str | None:
    deduction = move.deduction
    if not move.made(state).text.strip():
        return "that is no sentence"
    if missing := [fact for fact in deduction.facts if not state.knows(fact)]:
        return f"it cites that {missing[0]}, which is not known"
    if not deduction.conclusions:
        return "the position has a solution"
    if wrong := [fact for fact in deduction.conclusions if not solution.allows(fact)]:
        return f"the position has a solution in which {solution.fact(wrong[0].var)}"
    return None


def _gap(move: Move, prover: Prover) -> str | None:
    deduction = move.deduction
    if flaw := ungranted(prover.model, deduction.rules, deduction.facts):
        return flaw
    for lemma in with_those_behind(lemmas_among(deduction.rules), prover.model):
        if flaw := unproved(prover, lemma):
            return flaw
    if move.assumes_unique or prover.forces(deduction.rules, deduction.facts, deduction.conclusions):
        return None
    return f"that does not follow from what it cites: {listed([*deduction.rules, *deduction.facts])}"
