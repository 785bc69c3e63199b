"""The one description of a picture that every renderer draws: the rules' shapes, and marks that point at them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal, TypeVar

from attrs import evolve, frozen

from deducer.basics.bits import bits, is_single, lowest, mask_of, union
from deducer.basics.board import Board, Cell, Cells, beside, cell_named, cells_in, first_cell
from deducer.basics.words import capital, cells_named_in, named
from deducer.errors import PuzzleError
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.lemmas import lemmas_among
from deducer.reasoning.region import Region
from deducer.reasoning.steps import Case, Step
from deducer.render.cross_hatching import cross_hatching, seen_only_in_pencil
from deducer.rules.loops.words import CentreWords, LoopWords, WallWords
from deducer.shapes import Area, Caption, Course, Edge, Jotting, Label, Pencil, Shade, Shape, Token

S = TypeVar("S")
Meant = Shade | Token | Jotting | Area
Role = Literal["clue", "basis", "trial", "change", "broken"]
ROLES: dict[Role, str] = {
    "clue": "rule used",
    "basis": "rests on",
    "change": "changes",
    "broken": "breaks",
    "trial": "on trial",
}
"""What a mark says of its place, from the weakest to the strongest."""

_NEEDS_CANDIDATES = 2.0
"""An easier placement is seen without pencil marks."""
_MOST_SITES_MARKED = 12
_MOST_RULES_OUTLINED = 4
_LETTERS = "XYZWVU"


@frozen
class Mark:
    """Points at some cells, or with `edge` at the side that two share. A `note` goes in the first one's corner."""

    role: Role
    cells: Cells
    edge: bool = False
    note: str = ""
    outlined: bool = True
    across: bool = False
    """An edge mark that runs from centre to centre, as a loop may."""
    absent: bool = False
    """An edge mark where there is no line, which must not look like one."""


@frozen
class Spot:
    """One candidate of a cell, or with no `value` the middle of some cells."""

    cells: Cells
    value: int | None = None


@frozen
class Tie:
    """A link of a chain."""

    start: Spot
    end: Spot
    strong: bool


@frozen
class Picture:
    board: Board
    shapes: tuple[Shape, ...]
    marks: tuple[Mark, ...] = ()
    pencilled: Cells = 0
    """The cells whose candidates matter."""
    removed: frozenset[Spot] = frozenset()
    ties: tuple[Tie, ...] = ()
    tentative: frozenset[Shape] = frozenset()
    """The shapes that hold only under a supposition."""
    shaded: Cells = 0
    entered: frozenset[Spot] = frozenset()
    """The candidates that a what-if places."""

    def every(self, kind: type[S]) -> list[S]:
        return [shape for shape in self.shapes if isinstance(shape, kind)]

    @property
    def captions(self) -> list[str]:
        return [caption.text for caption in self.every(Caption)]

    @property
    def is_dotted(self) -> bool:
        """Whether a loop runs along the borders, so that dots stand for the grid and its frame."""
        return any(course.on_borders for course in self.every(Course))

    @property
    def roles(self) -> list[Role]:
        used = {mark.role for mark in self.marks}
        return [role for role in ROLES if role in used]

    def since(self, earlier: "Picture") -> "Picture":
        """Without the captions that have been read under an earlier picture."""
        read = earlier.captions
        return evolve(self, shapes=tuple(s for s in self.shapes if not (isinstance(s, Caption) and s.text in read)))

    def meanings(self) -> dict[str, list["Meant"]]:
        """For a key: the shapes that have a meaning, by that meaning."""
        found: dict[str, list[Meant]] = {}
        for shape in self.shapes:
            if isinstance(shape, Meant) and shape.meaning:
                found.setdefault(shape.meaning, []).append(shape)
        return found

    def writing(self) -> Iterator[tuple[Cell, str]]:
        """Each cell that holds text, on the board or outside it."""
        for shape in self.shapes:
            if isinstance(shape, Label):
                yield shape.cell, shape.text
            elif isinstance(shape, Token) and len(shape.cells) == 1:
                yield shape.cells[0], shape.text


Draw = Callable[[State], Picture]
"""Gives the bare board of a state. A page, with its many pictures, has a quicker way than `position`."""


def position(state: State, marked: Cells = 0, *, role: Role = "change", pencilled: Cells = 0) -> Picture:
    """The board as it stands, with some cells marked. The candidates of the `pencilled` cells are shown."""
    shapes = list(state.model.draw(state))
    bare = of_shapes(state.model, shapes, mask_of(shape.cell for shape in shapes if isinstance(shape, Shade)))
    return evolve(bare, marks=(Mark(role, marked),) if marked else (), pencilled=pencilled)


def of_shapes(model: Model, drawn: Iterable[Shape], shaded: Cells) -> Picture:
    """Each shape once, and each edge once, in reading order."""
    shapes: dict[Shape, None] = {}
    edges = dict(model.view(_edges))
    for shape in drawn:
        if not isinstance(shape, Edge):
            shapes[shape] = None
        elif shape.cell < shape.other:
            edges[shape.cell, shape.other] = shape
        else:
            edges[shape.other, shape.cell] = Edge(shape.other, shape.cell, shape.style)
    return Picture(model.board, (*shapes, *edges.values()), shaded=shaded)


def of_step(step: Step, supposed_from: State | None = None, draw: Draw = position) -> Picture:
    """What a step rests on and what it changes. Within a what-if, give the state from before the supposition."""
    # The candidates are those that the step saw, so that its argument can be checked on them.
    pencils = {pencil.cell: pencil for pencil in draw(step.before).every(Pencil)}
    real = draw(supposed_from).shapes if supposed_from else ()
    after = draw(step.after)
    shapes = tuple(pencils.get(shape.cell, shape) if isinstance(shape, Pencil) else shape for shape in after.shapes)
    lemmas = lemmas_among([*filter(None, [step.lemma]), *step.deduction.rules]) if not step.cases else []
    shapes += tuple(shape for lemma in lemmas for shape in lemma.draw(step.before))
    shapes = _with_its_names(_told_apart(shapes), [step])
    if not step.cases:
        shapes = _with_more(shapes, [*step.areas, *_cited(step.facts, step.before)])
    tentative = frozenset(after.shapes).difference(real) if supposed_from else frozenset()

    changes = list(_pointing("trial" if supposed_from else "change", step.changes, step.before))
    if step.lemma and step.lemma.where:
        changes.append(Mark("change", step.lemma.where))
    removed = _struck_out(_in_cells(changes), pencils, after)
    marks, grounds, wide_area = _marks(step, changes, is_on_trial=bool(supposed_from))
    links = step.deduction.links
    ties = tuple(Tie(_spot(link.start, pencils), _spot(link.end, pencils), link.strong) for link in links)

    pencilled = _in_cells(changes) | wide_area
    if removed or step.is_broken or step.difficulty >= _NEEDS_CANDIDATES:
        pencilled |= grounds
        pencilled |= _in_cells(mark for mark in marks if mark.role == "broken")
        pencilled |= union(tie.start.cells | tie.end.cells for tie in ties)
    if _is_about_regions(step):
        pencilled = _digits_of([*step.facts, *step.changes])
    pencilled |= seen_only_in_pencil(step, pencilled)
    return Picture(step.before.model.board, shapes, marks, pencilled, removed, ties, tentative, after.shaded)


def _is_about_regions(step: Step) -> bool:
    """In a puzzle of digits too, where most candidates would only distract."""
    has_digits = any(var.is_digit for layer in step.before.model.layers for var in islice(layer.vars.values(), 1))
    draws_regions = any(_is_edge(fact.var.cells) or (fact.var.layer and not fact.var.is_digit) for fact in step.changes)
    return has_digits and (draws_regions or isinstance(step.deduction.about, Region))


def _digits_of(facts: Iterable[Fact]) -> Cells:
    return union(var.cells for var, values in facts if var.is_digit and values != var.full)


def _cited(facts: Sequence[Fact], state: State) -> list[Shape]:
    drawn = [shape for layer in state.model.layers for shape in layer.draw_cited(facts, state)]
    return [*drawn, *_sites_gone(facts, state)]


def _sites_gone(facts: Iterable[Fact], state: State) -> list[Caption]:
    """The cited cells that a variable cannot choose, whose marks may be covered by what the step draws there."""
    ruled_out = (fact for fact in dict.fromkeys(facts) if not fact.var.cells and not is_single(fact.values))
    sites = [(fact.var, cells_of(fact, state.model.start)) for fact in ruled_out]
    return [Caption(f"Ruled out earlier for {var}: {named(cells)}.") for var, cells in sites if cells]


def _with_more(shapes: tuple[Shape, ...], more: Iterable[Shape]) -> tuple[Shape, ...]:
    """A mark has one meaning in a picture, so an area whose mark is taken joins the one that has it."""
    found = list(shapes)
    for shape in more:
        same = [it for it in found if isinstance(it, Area) and isinstance(shape, Area) and it.mark == shape.mark]
        if same and isinstance(shape, Area):
            found[found.index(same[0])] = evolve(same[0], cells=same[0].cells | shape.cells)
        else:
            found.append(shape)
    return tuple(found)


def _told_apart(shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
    """Each lemma calls its digit X. Where a picture has several such digits, the later ones get other letters."""
    found: list[Shape] = []
    lettered: dict[str, Cells] = {}
    letter = _LETTERS[0]
    for shape in shapes:
        if isinstance(shape, Area) and shape.mark == _LETTERS[0]:
            spare = _LETTERS[len(lettered) % len(_LETTERS)]
            letter = next((known for known, cells in lettered.items() if cells & shape.cells), spare)
            fresh = shape.cells & ~lettered.get(letter, 0)
            lettered[letter] = lettered.get(letter, 0) | fresh
            found += [evolve(shape, cells=fresh, mark=letter)] if fresh else []
        elif isinstance(shape, Area) and shape.mark.startswith(_LETTERS[0]):
            found.append(evolve(shape, mark=letter + shape.mark[1:]))
        else:
            found.append(shape)
    return tuple(found)


def _without_other_totals(shapes: tuple[Shape, ...], steps: Sequence[Step]) -> tuple[Shape, ...]:
    """A caption on a total stays only if the steps have to do with that total."""
    facts = (fact for step in steps for fact in (*step.facts, *step.changes))
    rules = (rule for step in steps for rule in (*step.deduction.rules, step.lemma) if rule and rule.where)
    totals = steps[0].before.model.view(_totals)
    used = {*(fact.var for fact in facts), *(var for rule in rules for var in rule.variables)} if totals else ()
    others = tuple(f"{capital(total.noun)} is " for total in totals if total not in used)
    return tuple(shape for shape in shapes if not (isinstance(shape, Caption) and shape.text.startswith(others)))


def _totals(model: Model) -> list[Var]:
    return [var for var in model.variables if var.letter is not None]


def _statements(steps: Sequence[Step]) -> list[str]:
    """`(1) R = B + 3`, for each lemma whose number some steps cite, if only in the proof of another."""
    names = steps[0].names
    text = " ".join(step.argument for step in steps) if names.numbers else ""
    used = dict.fromkeys(lemmas_among(rule for step in steps for rule in step.rules if rule is not step.lemma))
    cited = (lemma for lemma in used if lemma in names.numbers and names.of(lemma) in text)
    return [f"{names.of(lemma)} {names.in_text(lemma.statement)}" for lemma in cited]


def _with_its_names(shapes: tuple[Shape, ...], steps: Sequence[Step]) -> tuple[Shape, ...]:
    """With captions that say what the numbers and the letters of some steps' sentences stand for."""
    names, shapes = steps[0].names, _without_other_totals(shapes, steps)
    if not names.numbers and not names.letters:
        return shapes
    more = _statements(steps)
    in_use = names.letters_in(" ".join([*(step.argument for step in steps), *more]))
    captions = [shape.text for shape in shapes if isinstance(shape, Caption)]
    for total in in_use:
        noun, letter = capital(total.noun), names.letters[total]
        if any(text.startswith(f"{noun} ") for text in captions):
            captions = [text.replace(f"{noun} ", f"{noun}, {letter}, ", 1) for text in captions]
        else:
            more.append(f"{letter} is {total}.")
    others = (shape for shape in shapes if not isinstance(shape, Caption))
    return (*others, *map(Caption, captions + more))


def _marks(step: Step, changes: list[Mark], *, is_on_trial: bool) -> tuple[tuple[Mark, ...], Cells, Cells]:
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
        pointed_at = _in_cells(mark for mark in marks if mark.role != "clue" or is_single(mark.cells))
        only_named = Mark("basis", cells_named_in(step.text) & model.board.all & ~pointed_at)
        grounds.append(only_named)
        marks.insert(1, only_named)
    shown = tuple(mark for mark in marks if mark.cells)
    if not shown:  # it argues from the board as a whole
        clues = (Mark("clue", cell, outlined=False) for cell in model.view(_outside_clues).values())
        shown = (Mark("clue", model.board.all), *clues)
    return shown, _in_cells(grounds), area if is_wide else 0


def _struck_out(changed: Cells, before: dict[Cell, Pencil], after: Picture) -> frozenset[Spot]:
    """The candidates that have gone from the changed cells, where those are still open."""
    return frozenset(
        Spot(left.cell.bit, value)
        for left in after.every(Pencil)
        if left.cell.bit & changed and left.cell in before
        for value in set(before[left.cell].values) - set(left.values)
    )


def _in_cells(marks: Iterable[Mark]) -> Cells:
    """The cells of those marks that are not on an edge."""
    return union(mark.cells for mark in marks if not mark.edge)


def of_run(steps: Sequence[Step], draw: Draw = position) -> Picture:
    """Where some steps in a row leave the board, and all that they change."""
    marks = _pointing("change", (fact for step in steps for fact in step.changes), steps[0].before)
    picture = evolve(draw(steps[-1].after), marks=tuple(marks))
    of_regions = [step for step in steps if _is_about_regions(step)]
    changes = (fact for step in steps for fact in step.changes)
    return evolve(picture, pencilled=_digits_of(changes) if of_regions else _in_cells(picture.marks))


def of_argument(key: Step, argued: Sequence[Step], draw: Draw = position) -> Picture:
    """The picture of one step, which also points at what the steps that are told with it speak of."""
    picture = of_step(key, draw=draw)
    others = [step for step in argued if step is not key]
    mentioned = union(cells_named_in(step.argument) for step in others if not step.lemma) & picture.board.all
    unmarked = mentioned & ~_in_cells(picture.marks)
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
        drawn = (shape for shape in ending.shapes if shape not in _sites_gone(steps[-1].facts, start))
        stated = map(Caption, _statements(steps))
        return evolve(
            ending,
            shapes=tuple(dict.fromkeys([*drawn, *stated, *_sites_gone(filter(start.knows, facts), start)])),
            marks=_case_marks(numbered, ending),
            pencilled=ending.pencilled | _in_cells(numbered),
            ties=(),
        )

    def is_kept(shape: Shape) -> bool:
        is_entry = isinstance(shape, Label) and shape.style == "entry" and shape.cell in pencils
        return not is_entry and not isinstance(shape, Pencil | Caption)

    shapes = (*filter(is_kept, ending.shapes), *pencils.values(), *before.every(Caption))
    shapes = _with_more(shapes, _cited(list(filter(start.knows, facts)), start))
    changes = [(step, fact) for step in steps for fact in step.changes if fact.var.is_digit]
    entered = frozenset(Spot(var.cells, lowest(values)) for _, (var, values) in changes if is_single(values))
    gone = (Spot(var.cells, value) for step, (var, values) in changes for value in bits(step.before[var] & ~values))
    removed = frozenset(spot for spot in gone if not any(spot.cells == entry.cells for entry in entered))
    return evolve(
        ending,
        shapes=_with_its_names(shapes, steps),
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
        for mark in _pointing("trial", facts, chain[number].before):
            places = [mark.cells] if mark.edge else [cell.bit for cell in cells_in(mark.cells)]
            for cells in places:
                numbered[cells, mark.edge] = evolve(mark, cells=cells, note=str(number) if number else "?")
    return list(numbered.values())


def of_variables(state: State, variables: Iterable[Var], role: Role = "change") -> Picture:
    """The board with some variables marked, and their candidates shown."""
    marks = tuple(_pointing(role, (state.fact(var) for var in variables if var.cells), state))
    return evolve(position(state, pencilled=_in_cells(marks)), marks=marks)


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


def _is_edge(cells: Cells) -> bool:
    return cells.bit_count() == 2 and bool(beside(cells & -cells) & cells)


def _pointing(role: Role, facts: Iterable[Fact], state: State) -> Iterator[Mark]:
    cells = 0
    for fact in dict.fromkeys(facts):
        if _is_edge(fact.var.cells):
            words = fact.var.wording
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
        yield from _pointing("basis", (case.fact for case in step.cases), step.before)
        return
    hatching = cross_hatching(step)
    if hatching:
        yield Mark("basis", hatching)
    elif step.deduction.look is not None:
        yield Mark("basis", step.deduction.look)
    else:
        facts = (fact for fact in step.facts if fact.values != fact.var.full)
        yield from _pointing("basis", facts, step.before)


def _spot(fact: Fact, pencils: dict[Cell, Pencil]) -> Spot:
    var = fact.var
    values = fact.values if is_single(fact.values) else fact.opposite.values
    pencil = pencils.get(first_cell(var.cells)) if is_single(var.cells) else None
    value = values.bit_length() - 1
    return Spot(var.cells, value if pencil and is_single(values) and value in pencil.values else None)


def _outside_clues(model: Model) -> dict[object, Cells]:
    """Where each is written, by its name or else its rule."""
    labels = ((rule, shape) for rule in model.rules for shape in rule.draw(model.start) if isinstance(shape, Label))
    return {rule.clue or rule: label.cell.bit for rule, label in labels if label.cell not in model.board}


def _edges(model: Model) -> dict[tuple[Cell, Cell], Edge]:
    walls = (var for var in model.variables if var.answer and isinstance(var.wording, WallWords | None))
    pairs = (cells_in(var.cells) for var in walls if _is_edge(var.cells))
    return {(cell, other): Edge(cell, other, "open") for cell, other in pairs}
