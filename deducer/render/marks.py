"""What the picture of a step points at: its changes, its grounds and its rules."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from deducer.basics.bits import bits, is_single, union
from deducer.basics.board import Cells, cell_named
from deducer.basics.words import cells_named_in
from deducer.errors import PuzzleError
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.steps import Step
from deducer.render.cross_hatching import cross_hatching
from deducer.render.picture import Mark, Role, is_edge
from deducer.rules.links.words import LinkWords
from deducer.rules.loops.words import CentreWords, LoopWords, WallWords
from deducer.shapes import Label

_MOST_SITES_MARKED = 12
_MOST_RULES_OUTLINED = 4


def marks_of(step: Step, changes: list[Mark], *, is_on_trial: bool) -> tuple[tuple[Mark, ...], Cells, Cells]:
    """A step's marks, the cells that it rests on, and the area of its rules if that is too wide to mark."""
    model = step.before.model
    grounds = list(_grounds(step))
    used, area = _outlines(step, union(mark.cells for mark in grounds))
    if not step.is_broken:
        marks = [*(Mark("clue", cells) for cells in used), *grounds, *changes]
    elif emptied := union(var.cells for var, values in step.facts if not values and is_single(var.cells)):
        marks = [*(Mark("clue", cells) for cells in used), *grounds, Mark("broken", emptied)]
    elif used and used[0]:
        marks = [*(Mark("clue", cells) for cells in used[1:]), *grounds, Mark("broken", used[0])]
    else:
        marks = [evolve(mark, role="broken") for mark in grounds]
    is_wide = 2 * area.bit_count() > len(model.board.cells)
    marks.insert(0, Mark("basis", 0 if is_wide else area))
    if step.kind == "technique":
        outside = model.view(_outside_clues)
        marks += [Mark("clue", outside.get(rule.clue or rule, 0), outlined=False) for rule in step.rules]
    if not is_on_trial and not step.cases:
        # Every cell that the sentence names gets a mark of its own.
        pointed_at = in_cells(mark for mark in marks if mark.role != "clue" or is_single(mark.cells))
        only_named = Mark("basis", cells_named_in(step.text) & model.board.all & ~pointed_at)
        grounds.append(only_named)
        marks.insert(1, only_named)
    shown = tuple(mark for mark in marks if mark.cells)
    if not shown:  # it argues from the board as a whole
        clues = (Mark("clue", cell, outlined=False) for cell in model.view(_outside_clues).values())
        shown = (Mark("clue", model.board.all), *clues)
    return shown, in_cells(grounds), area if is_wide else 0


def in_cells(marks: Iterable[Mark]) -> Cells:
    """The cells of those marks that are not on an edge."""
    return union(mark.cells for mark in marks if not mark.edge)


def cells_of(fact: Fact, state: State) -> Cells:
    """Where a fact lies. A variable that chooses a cell, as the oasis does, lies at the cells that it speaks of."""
    var, values = fact
    if var.cells:
        return var.cells
    spoken_of = values if is_single(values) else state[var] & ~values
    try:
        sites = [cell_named(var.label(value)) for value in bits(spoken_of)]
    except PuzzleError:
        return 0
    return union(site.bit for site in sites) if len(sites) <= _MOST_SITES_MARKED else 0


def pointing(role: Role, facts: Iterable[Fact], state: State) -> Iterator[Mark]:
    cells = 0
    for fact in dict.fromkeys(facts):
        words = fact.var.wording
        if isinstance(words, LinkWords):
            yield Mark(role, fact.var.cells, edge=True, across=True, absent=fact.values == 1, is_link=True)
        elif is_edge(fact.var.cells):
            absent = isinstance(words, LoopWords) and not isinstance(words, WallWords) and words.is_absent(fact)
            yield Mark(role, fact.var.cells, edge=True, across=isinstance(words, CentreWords), absent=absent)
        else:
            cells |= cells_of(fact, state)
    if cells:
        yield Mark(role, cells)


def _outlines(step: Step, grounds: Cells) -> tuple[list[Cells], Cells]:
    """The cells of each rule that a step uses, unless so many outlines would cross that they would hide the pattern.

    Then, with little else to point at, also the area that the rules cover.
    """
    used = [rule.where for rule in step.rules] if step.kind == "technique" else []
    if not step.deduction.links and sum(cells.bit_count() > 2 for cells in used) <= _MOST_RULES_OUTLINED:
        return used, 0
    kept = [cells for index, cells in enumerate(used) if is_single(cells) or (step.is_broken and not index)]
    has_more_to_show = step.deduction.links or grounds.bit_count() >= len(used)
    return kept, 0 if has_more_to_show else union(used)


def _grounds(step: Step) -> Iterator[Mark]:
    if step.cases:
        yield from pointing("basis", (case.fact for case in step.cases), step.before)
        return
    hatching = cross_hatching(step)
    if hatching:
        yield Mark("basis", hatching)
    elif step.deduction.look is not None:
        yield Mark("basis", step.deduction.look)
    else:
        facts = (fact for fact in step.facts if fact.values != fact.var.full)
        yield from pointing("basis", facts, step.before)


def _outside_clues(model: Model) -> dict[object, Cells]:
    """Where each is written, by its name or else its rule."""
    labels = ((rule, shape) for rule in model.rules for shape in rule.draw(model.start) if isinstance(shape, Label))
    return {rule.clue or rule: label.cell.bit for rule, label in labels if label.cell not in model.board}
