"""A walkthrough as one page that needs nothing else, and as a notebook's output."""

from collections.abc import Sequence
from functools import cache
from string import ascii_lowercase

from attrs import Factory, define, evolve
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from deducer.basics.board import cells_in
from deducer.basics.words import plain
from deducer.model.state import State
from deducer.reasoning.steps import Step
from deducer.render import svg
from deducer.render.film import Film
from deducer.render.geometry import number
from deducer.render.picture import ROLES, Picture
from deducer.render.step_pictures import of_case, of_chain, of_step
from deducer.render.walkthrough import Walkthrough, conclusion, cut_short, figures_of, picture_of
from deducer.shapes import Pencil
from deducer.telling.paragraphs import Paragraph
from deducer.version import VERSION


@define
class Row:
    """A line of the list of steps, and the picture that goes with it."""

    id: str
    label: str
    title: str
    text: str
    frame: int
    step: int
    """Where the slider stands."""
    kind: str = "step"
    tag: str = ""
    difficulty: float | None = None
    rows: list["Row"] = Factory(list)
    printed: list[tuple[int, str]] = Factory(list)
    """The frames that go with it on paper, and their captions."""


def page(walkthrough: Walkthrough) -> str:
    start, steps = walkthrough.heading.picture, walkthrough.result.steps
    film, clock = Film(walkthrough.result.puzzle.model), walkthrough.clock
    undrawn: list[int] = []

    def row_of(paragraph: Paragraph) -> Row:
        first, step = paragraph.first, paragraph.steps[0]
        clock.report("drawing the page", first / len(steps))
        if paragraph.is_fold:
            rows = list(map(row_of, paragraph.opened()))
            frame = 0 if undrawn else film.add(picture_of(paragraph, film.draw))
            name, label = f"steps-{paragraph.label}", paragraph.label.replace("-", "\u2013")
            fold = Row(name, label, paragraph.title, paragraph.text, frame, paragraph.last, "fold", rows=rows)
            if paragraph.key and not undrawn:
                fold.tag, fold.printed = paragraph.tag, _printed(film, paragraph.key, frame)
            return fold
        if not clock.left:
            undrawn.append(first)
            return Row(f"step-{first}", str(first), step.title, step.text, 0, first, tag=paragraph.tag)
        row = _step_row(film, step, of_step(step, draw=film.draw), str(first), first)
        row.tag = paragraph.tag
        if paragraph.tag or step.cases:
            row.printed = _printed(film, step, row.frame)
        return row

    rows = list(map(row_of, walkthrough.paragraphs))
    ending = film.add(walkthrough.ending(film.draw))
    return _render(
        "page.html",
        walkthrough=walkthrough,
        heading=walkthrough.heading,
        rows=rows,
        ending=ending,
        cut_short=cut_short(undrawn[0]) if undrawn else "",
        steps=steps,
        key=walkthrough.result.path.key,
        peak=max([3.0, *(step.difficulty for step in steps)]),
        view_box=" ".join(map(number, svg.view_box(start))),
        start=Markup("".join(svg.visible(start))),
        captions=start.captions,
        has_pencils=bool(start.every(Pencil)),
        roles=ROLES,
        signs={meaning: Markup(sign) for meaning, sign in film.signs.items()},
        film=film.to_json(),
        styles=Markup(svg.template("board.css") + svg.template("page.css")),
        script=Markup(svg.template("page.js")),
        places=_places(steps),
        version=VERSION,
    )


def _places(steps: Sequence[Step]) -> dict[str, list[tuple[int, int]]]:
    """The cells of each cage, line or house that a step uses, by its name."""
    rules = {rule for step in steps for rule in step.rules if rule.where.bit_count() > 1 and not rule.is_lemma}
    named = sorted((rule.name.lower(), rule.where) for rule in rules)
    return {plain(name): [(cell.row, cell.col) for cell in cells_in(cells)] for name, cells in named}


def _printed(film: Film, step: Step, frame: int) -> list[tuple[int, str]]:
    cases = [(film.add(of_case(case, film.draw)), f"If {case.said}") for case in step.cases]
    return [*cases, (frame, conclusion(step) if cases else "")]


def notebook_cell(walkthrough: Walkthrough) -> str:
    """It has no script, since notebooks that are shared or not trusted run none."""
    return _render(
        "notebook.html",
        walkthrough=walkthrough,
        heading=walkthrough.heading,
        figures_of=figures_of,
        drawn=lambda picture, title: Markup(svg.svg(picture, title)),
    )


def _step_row(film: Film, step: Step, picture: Picture, path: str, slider: int, start: State | None = None) -> Row:
    """Within a what-if, `start` is the state from before the outermost supposition."""
    frame = film.add(picture)
    start = start or step.before
    label = path.rpartition(".")[2]
    row = Row(f"step-{path}", label, step.title, step.text, frame, slider, difficulty=step.difficulty)
    if step.cases:
        row.kind = "what-if"
    elif step.is_broken:
        row.kind = "broken"
    for letter, case in zip(ascii_lowercase, step.cases, strict=False):
        branch = path + letter if len(step.cases) > 1 else path
        for index, (inner, shown) in enumerate(of_chain(case, start, film.draw)):
            inner_row = _step_row(film, inner, shown, f"{branch}.{index}", slider, start)
            if inner is case.supposition:
                inner_row = evolve(inner_row, label="?", title="", difficulty=None)
            row.rows.append(inner_row)
    if step.cases:
        row.rows.append(Row(f"step-{path}.so", "\u2192", "", f"{conclusion(step)}.", frame, slider, "conclusion"))
    return row


def _render(name: str, **values: object) -> str:
    return _templates().get_template(name).render(values)


@cache
def _templates() -> Environment:
    def printable(value: object) -> object:
        return plain(value) if isinstance(value, str) and not isinstance(value, Markup) else value

    return Environment(
        loader=PackageLoader("deducer.render"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=printable,
        trim_blocks=True,
        lstrip_blocks=True,
    )
