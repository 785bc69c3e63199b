"""The picture of a step, of several in a row, and of a line of a what-if."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from attrs import evolve

from deducer.basics.bits import bits, is_single, lowest, mask_of, union
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.basics.words import cells_named_in
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.lemmas import lemmas_among
from deducer.reasoning.region import Region
from deducer.reasoning.steps import Case, Step
from deducer.render.annotations import cited_shapes, sites_gone, statements, told_apart, with_its_names, with_more
from deducer.render.cross_hatching import seen_only_in_pencil
from deducer.render.marks import in_cells, marks_of, pointing
from deducer.render.picture import Draw, Mark, Picture, Role, Spot, Tie, is_edge, position
from deducer.shapes import Caption, Label, Pencil, Shape

_NEEDS_CANDIDATES = 2.0
"""An easier placement is seen without pencil marks."""


def of_step(step: Step, supposed_from: State | None = None, draw: Draw = position) -> Picture:
    """What a step rests on and what it changes. Within a what-if, give the state from before the supposition."""
    # The candidates are those that the step saw, so that its argument can be checked on them.
    pencils = {pencil.cell: pencil for pencil in draw(step.before).every(Pencil)}
    real = draw(supposed_from).shapes if supposed_from else ()
    after = draw(step.after)
    shapes = tuple(pencils.get(shape.cell, shape) if isinstance(shape, Pencil) else shape for shape in after.shapes)
    lemmas = lemmas_among([*filter(None, [step.lemma]), *step.deduction.rules]) if not step.cases else []
    shapes += tuple(shape for lemma in lemmas for shape in lemma.draw(step.before))
    shapes = with_its_names(told_apart(shapes), [step])
    if not step.cases:
        shapes = with_more(shapes, [*step.areas, *cited_shapes(step.facts, step.before)])
    tentative = frozenset(after.shapes).difference(real) if supposed_from else frozenset()

    changes = list(pointing("trial" if supposed_from else "change", step.changes, step.before))
    if step.lemma and step.lemma.where:
        changes.append(Mark("change", step.lemma.where))
    removed = _struck_out(in_cells(changes), pencils, after)
    marks, grounds, wide_area = marks_of(step, changes, is_on_trial=bool(supposed_from))
    links = step.deduction.links
    ties = tuple(Tie(_spot(link.start, pencils), _spot(link.end, pencils), link.strong) for link in links)

    pencilled = in_cells(changes) | wide_area
    if removed or step.is_broken or step.difficulty >= _NEEDS_CANDIDATES:
        pencilled |= grounds
        pencilled |= in_cells(mark for mark in marks if mark.role == "broken")
        pencilled |= union(tie.start.cells | tie.end.cells for tie in ties)
    if _is_about_regions(step):
        pencilled = _digits_of([*step.facts, *step.changes])
    pencilled |= seen_only_in_pencil(step, pencilled)
    return Picture(step.before.model.board, shapes, marks, pencilled, removed, ties, tentative, after.shaded)


def _is_about_regions(step: Step) -> bool:
    """In a puzzle of digits too, where most candidates would only distract."""
    has_digits = any(var.is_digit for layer in step.before.model.layers for var in islice(layer.vars.values(), 1))
    draws_regions = any(is_edge(fact.var.cells) or (fact.var.layer and not fact.var.is_digit) for fact in step.changes)
    return has_digits and (draws_regions or isinstance(step.deduction.about, Region))


def _digits_of(facts: Iterable[Fact]) -> Cells:
    return union(var.cells for var, values in facts if var.is_digit and values != var.full)


def _struck_out(changed: Cells, before: dict[Cell, Pencil], after: Picture) -> frozenset[Spot]:
    """The candidates that have gone from the changed cells, where those are still open."""
    return frozenset(
        Spot(left.cell.bit, value)
        for left in after.every(Pencil)
        if left.cell.bit & changed and left.cell in before
        for value in set(before[left.cell].values) - set(left.values)
    )


def of_run(steps: Sequence[Step], draw: Draw = position) -> Picture:
    """Where some steps in a row leave the board, and all that they change."""
    marks = pointing("change", (fact for step in steps for fact in step.changes), steps[0].before)
    picture = evolve(draw(steps[-1].after), marks=tuple(marks))
    of_regions = [step for step in steps if _is_about_regions(step)]
    changes = (fact for step in steps for fact in step.changes)
    return evolve(picture, pencilled=_digits_of(changes) if of_regions else in_cells(picture.marks))


def of_argument(key: Step, argued: Sequence[Step], draw: Draw = position) -> Picture:
    """The picture of one step, which also points at what the steps that are told with it speak of."""
    picture = of_step(key, draw=draw)
    others = [step for step in argued if step is not key]
    mentioned = union(cells_named_in(step.argument) for step in others if not step.lemma) & picture.board.all
    unmarked = mentioned & ~in_cells(picture.marks)
    marks = (Mark("basis", unmarked), *picture.marks) if unmarked else picture.marks
    listed = (Caption(str(area)) for step in others for area in step.areas if area.is_spoken_of)
    pencilled = picture.pencilled | mentioned & union(
        cells_named_in(step.argument) for step in others if not _is_about_regions(step)
    )
    untouched = mask_of(pencil.cell for pencil in picture.every(Pencil) if len(pencil.values) == pencil.size)
    pencilled &= ~untouched | union(spot.cells for spot in picture.removed)
    return evolve(picture, shapes=(*picture.shapes, *listed), marks=marks, pencilled=pencilled)


def of_chain(case: Case, start: State, draw: Draw = position) -> Iterator[tuple[Step, Picture]]:
    """A line of a what-if, step by step. The cells that it has reached keep their numbers."""
    steps = [case.supposition, *case.steps]
    for number, step in enumerate(steps):
        picture = of_step(step, start, draw)
        trail = (evolve(mark, outlined=False) for mark in _numbered(steps[: number + 1]))
        yield step, evolve(picture, marks=(*picture.marks, *trail))


def of_case(case: Case, draw: Draw = position) -> Picture:
    """A whole line of a what-if at once: each place numbered by the step that reached it, and the rule that breaks.

    Candidates and totals are as they were before the supposition, so that the line can be followed from its start.
    """
    steps, start = [case.supposition, *case.steps], case.supposition.before
    before = draw(start)
    numbered, ending = _numbered(steps), of_step(steps[-1], start, draw)
    facts = [fact for step in steps for fact in (*step.facts, *step.changes)]
    pencils = {pencil.cell: pencil for pencil in before.every(Pencil)}
    with_digits = _digits_of(facts)
    if not with_digits and not any(map(_is_about_regions, steps)):
        drawn = (shape for shape in ending.shapes if shape not in sites_gone(steps[-1].facts, start))
        stated = map(Caption, statements(steps))
        return evolve(
            ending,
            shapes=tuple(dict.fromkeys([*drawn, *stated, *sites_gone(filter(start.knows, facts), start)])),
            marks=_case_marks(numbered, ending),
            pencilled=ending.pencilled | in_cells(numbered),
            ties=(),
        )

    def is_kept(shape: Shape) -> bool:
        is_entry = isinstance(shape, Label) and shape.style == "entry" and shape.cell in pencils
        return not is_entry and not isinstance(shape, Pencil | Caption)

    shapes = (*filter(is_kept, ending.shapes), *pencils.values(), *before.every(Caption))
    shapes = with_more(shapes, cited_shapes(list(filter(start.knows, facts)), start))
    changes = [(step, fact) for step in steps for fact in step.changes if fact.var.is_digit]
    entered = frozenset(Spot(var.cells, lowest(values)) for _, (var, values) in changes if is_single(values))
    gone = (Spot(var.cells, value) for step, (var, values) in changes for value in bits(step.before[var] & ~values))
    removed = frozenset(spot for spot in gone if not any(spot.cells == entry.cells for entry in entered))
    return evolve(
        ending,
        shapes=with_its_names(shapes, steps),
        marks=_case_marks(numbered, ending),
        pencilled=with_digits,
        removed=removed,
        entered=entered,
        ties=(),
    )


def _case_marks(numbered: Sequence[Mark], ending: Picture) -> tuple[Mark, ...]:
    return (*numbered, *(mark for mark in ending.marks if mark.role == "broken"))


def _is_entry(fact: Fact) -> bool:
    return fact.var.is_digit and is_single(fact.values)


def _numbered(chain: Sequence[Step]) -> list[Mark]:
    """Each place with the step that gave it a digit, or else the last that changed it. The supposition has a `?`."""
    numbered: dict[tuple[Cells, bool], Mark] = {}
    changes = [(number, step.changes) for number, step in enumerate(chain)]
    entries = [(number, list(filter(_is_entry, facts))) for number, facts in changes]
    for number, facts in [*changes, *entries, changes[0]]:
        for mark in pointing("trial", facts, chain[number].before):
            places = [mark.cells] if mark.edge else [cell.bit for cell in cells_in(mark.cells)]
            for cells in places:
                numbered[cells, mark.edge] = evolve(mark, cells=cells, note=str(number) if number else "?")
    return list(numbered.values())


def of_variables(state: State, variables: Iterable[Var], role: Role = "change") -> Picture:
    """The board with some variables marked, and their candidates shown."""
    marks = tuple(pointing(role, (state.fact(var) for var in variables if var.cells), state))
    return evolve(position(state, pencilled=in_cells(marks)), marks=marks)


def _spot(fact: Fact, pencils: dict[Cell, Pencil]) -> Spot:
    var = fact.var
    values = fact.values if is_single(fact.values) else fact.opposite.values
    pencil = pencils.get(first_cell(var.cells)) if is_single(var.cells) else None
    value = values.bit_length() - 1
    return Spot(var.cells, value if pencil and is_single(values) and value in pencil.values else None)
