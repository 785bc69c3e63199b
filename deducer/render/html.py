"""A walkthrough as one page that needs nothing else, and as a notebook's output."""

import json
from functools import cache
from string import ascii_lowercase

from attrs import Factory, define
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from deducer.basics.words import plain
from deducer.engine.solve_path import Paragraph
from deducer.model.state import State
from deducer.reasoning.steps import Step
from deducer.render import svg
from deducer.render.geometry import number
from deducer.render.picture import ROLES, Picture, of_case, of_chain, of_run, of_step
from deducer.render.svg_ink import IDLE, Element
from deducer.render.walkthrough import Walkthrough, figures
from deducer.shapes import Pencil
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
    printed: list[int] = Factory(list)
    """The frames that go with it on paper."""


class _Film:
    """Many pictures of one board. Each part is stored once, and a frame as the parts that come or go."""

    def __init__(self, start: Picture) -> None:
        self._start = start
        self._parts: dict[Element, int] = {}
        self._showing: set[int] = set()
        self._changes: list[set[int]] = []
        self._captions: list[list[str]] = []

    def add(self, picture: Picture) -> int:
        parts = {self._parts.setdefault(element, len(self._parts)) for element in svg.elements(picture)}
        self._changes.append(parts ^ self._showing)
        self._captions.append(picture.since(self._start).captions)
        self._showing = parts
        return len(self._changes) - 1

    def to_json(self) -> Markup:
        """The parts are numbered from the bottom layer up. No `<` is left, so nothing can end the script early."""
        parts = sorted(self._parts, key=lambda element: element.layer)
        place = {self._parts[element]: index for index, element in enumerate(parts)}
        captions = list(dict.fromkeys(map(tuple, self._captions)))
        data = {
            "parts": [element.markup.replace('"', "'") for element in parts],
            "idle": [sum(part.layer < layer for part in parts) for layer in (IDLE, IDLE + 1)],
            "frames": [sorted(place[part] for part in change) for change in self._changes],
            "captions": [list(map(plain, texts)) for texts in captions],
            "captionOf": [captions.index(tuple(texts)) for texts in self._captions],
        }
        return Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))


def page(walkthrough: Walkthrough) -> str:
    start, steps = walkthrough.heading.picture, walkthrough.result.steps
    film = _Film(start)
    film.add(start)

    def row_of(paragraph: Paragraph) -> Row:
        first, step = paragraph.first, paragraph.steps[0]
        if walkthrough.progress:
            walkthrough.progress("drawing the page", first / len(steps))
        if paragraph.is_fold:
            rows, frame = list(map(row_of, paragraph.opened())), film.add(of_run(paragraph.steps))
            name, label = f"steps-{paragraph.label}", paragraph.label.replace("-", "\u2013")
            return Row(name, label, paragraph.title, paragraph.text, frame, paragraph.last, "fold", rows=rows)
        row = _step_row(film, step, of_step(step), str(first), first)
        if paragraph.tag:
            row.tag, row.printed = paragraph.tag, [*(film.add(of_case(case)) for case in step.cases), row.frame]
        return row

    rows = list(map(row_of, walkthrough.paragraphs))
    ending = film.add(walkthrough.ending)
    return _render(
        "page.html",
        walkthrough=walkthrough,
        heading=walkthrough.heading,
        rows=rows,
        ending=ending,
        steps=steps,
        key=walkthrough.result.path.key,
        peak=max([3.0, *(step.difficulty for step in steps)]),
        view_box=" ".join(map(number, svg.view_box(start))),
        start=Markup("".join(svg.visible(start))),
        captions=start.captions,
        has_pencils=bool(start.every(Pencil)),
        roles=ROLES,
        film=film.to_json(),
        styles=Markup(svg.template("board.css") + svg.template("page.css")),
        script=Markup(svg.template("page.js")),
        version=VERSION,
    )


def notebook_cell(walkthrough: Walkthrough) -> str:
    """It has no script, since notebooks that are shared or not trusted run none."""
    return _render(
        "notebook.html",
        walkthrough=walkthrough,
        heading=walkthrough.heading,
        figures=figures,
        drawn=lambda picture, title: Markup(svg.svg(picture, title)),
    )


def _step_row(film: _Film, step: Step, picture: Picture, path: str, slider: int, start: State | None = None) -> Row:
    """Within a what-if, `start` is the state from before the outermost supposition."""
    frame, start = film.add(picture), start or step.before
    label = path.rpartition(".")[2]
    kind = "what-if" if step.cases else "broken" if step.is_broken else "step"
    row = Row(f"step-{path}", label, step.title, step.text, frame, slider, kind, difficulty=step.difficulty)
    for letter, case in zip(ascii_lowercase, step.cases, strict=False):
        branch = path + letter * (len(step.cases) > 1)
        for index, (inner, shown) in enumerate(of_chain(case, start)):
            row.rows.append(_step_row(film, inner, shown, f"{branch}.{index}", slider, start))
            if not index:
                row.rows[-1].label, row.rows[-1].difficulty, row.rows[-1].title = "?", None, ""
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
