"""What the picture of a step adds to the board for its sentence: letters, areas and captions."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from deducer.basics.bits import is_single
from deducer.basics.board import Cells
from deducer.basics.words import capital, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.lemmas import lemmas_among
from deducer.reasoning.steps import Step
from deducer.render.marks import cells_of
from deducer.shapes import Area, Caption, Shape

_LETTERS = "XYZWVU"


def cited_shapes(facts: Sequence[Fact], state: State) -> list[Shape]:
    drawn = [shape for layer in state.model.layers for shape in layer.draw_cited(facts, state)]
    return [*drawn, *sites_gone(facts, state)]


def sites_gone(facts: Iterable[Fact], state: State) -> list[Caption]:
    """The cited cells that a variable cannot choose, whose marks may be covered by what the step draws there."""
    ruled_out = (fact for fact in dict.fromkeys(facts) if not fact.var.cells and not is_single(fact.values))
    sites = [(fact.var, cells_of(fact, state.model.start)) for fact in ruled_out]
    return [Caption(f"Ruled out earlier for {var}: {named(cells)}.") for var, cells in sites if cells]


def with_more(shapes: tuple[Shape, ...], more: Iterable[Shape]) -> tuple[Shape, ...]:
    """A mark has one meaning in a picture, so an area whose mark is taken joins the one that has it."""
    found = list(shapes)
    for shape in more:
        same = [it for it in found if isinstance(it, Area) and isinstance(shape, Area) and it.mark == shape.mark]
        if same and isinstance(shape, Area):
            found[found.index(same[0])] = evolve(same[0], cells=same[0].cells | shape.cells)
        else:
            found.append(shape)
    return tuple(found)


def told_apart(shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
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
    totals = steps[0].before.model.view(_totals)
    if not totals:
        return shapes
    facts = (fact for step in steps for fact in (*step.facts, *step.changes))
    rules = (rule for step in steps for rule in (*step.deduction.rules, step.lemma) if rule and rule.where)
    used = {*(fact.var for fact in facts), *(var for rule in rules for var in rule.variables)}
    others = tuple(f"{capital(total.noun)} is " for total in totals if total not in used)
    return tuple(shape for shape in shapes if not (isinstance(shape, Caption) and shape.text.startswith(others)))


def _totals(model: Model) -> list[Var]:
    return [var for var in model.variables if var.letter is not None]


def statements(steps: Sequence[Step]) -> list[str]:
    """`(1) R = B + 3`, for each lemma whose number some steps cite, if only in the proof of another."""
    names = steps[0].names
    text = " ".join(step.argument for step in steps) if names.numbers else ""
    used = dict.fromkeys(lemmas_among(rule for step in steps for rule in step.rules if rule is not step.lemma))
    cited = (lemma for lemma in used if lemma in names.numbers and names.of(lemma) in text)
    return [f"{names.of(lemma)} {names.in_text(lemma.statement)}" for lemma in cited]


def with_its_names(shapes: tuple[Shape, ...], steps: Sequence[Step]) -> tuple[Shape, ...]:
    """With captions that say what the numbers and the letters of some steps' sentences stand for."""
    names, shapes = steps[0].names, _without_other_totals(shapes, steps)
    if not names.numbers and not names.letters:
        return shapes
    more = statements(steps)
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
