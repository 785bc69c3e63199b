"""A step hinted at, without its conclusion."""

from typing import NamedTuple

from deducer.basics.bits import union
from deducer.basics.board import Cells, around, first_cell
from deducer.basics.words import grouped, listed, named, some
from deducer.model.rule import Rule
from deducer.reasoning.steps import Step
from deducer.telling.weights import is_special

_MOST_NAMED = 4


class Pointer(NamedTuple):
    words: str
    cells: Cells


def where_to_look(step: Step) -> Pointer:
    local = _local_rules(step)
    if step.kind == "technique" and 0 < len(local) <= _MOST_NAMED:
        return Pointer(f"Look at {grouped(local)}.", union(rule.where for rule in local))
    cells = step.deduction.look or union(fact.var.cells for fact in step.facts if step.kind == "technique")
    if step.deduction.about and cells:
        return Pointer(f"Look at {step.deduction.about}.", cells)
    if 0 < cells.bit_count() <= _MOST_NAMED:
        return Pointer(f"Look at {named(cells)}.", cells)
    cells = union(fact.var.cells for fact in step.changes)
    if cells:
        cell = first_cell(cells)
        return Pointer(f"Look near {cell}.", cell.bit | around(cell.bit) & step.before.model.board.all)
    return Pointer(f"Think about {step.changes[0].var}.", 0)


def _local_rules(step: Step) -> list[Rule]:
    """A row that only keeps the cells of a clue apart is not worth naming beside it."""
    local = [rule for rule in step.rules if rule.where and not rule.is_proved]
    clues = union(rule.where for rule in local if is_special(rule))
    changed = union(fact.var.cells for fact in step.changes)
    return [rule for rule in local if not rule.goes_without_saying or changed & rule.where & ~clues or not clues]


def what_to_try(step: Step) -> str:
    if step.kind == "search":
        return "No technique of ours applies here, so you may have to guess."
    if not step.cases:
        return f"Try this technique: {step.title}."
    supposed = listed((case.fact for case in step.cases), "or")
    endings = (inner for case in step.cases for inner in reversed(case.steps))
    watched = dict.fromkeys(
        rule.name for inner in endings for rule in inner.rules if is_special(rule) or inner.is_broken
    )
    watch = f", and watch {some(list(watched)[:_MOST_NAMED])}" if watched else ""
    return f"Try a what-if: suppose that {supposed}{watch}."
