"""A walkthrough as Markdown, with its pictures in files beside it."""

import re
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase
from urllib.parse import quote

from deducer.basics.words import plain
from deducer.reasoning.steps import Step
from deducer.render.picture import Picture
from deducer.render.svg import svg
from deducer.render.walkthrough import Walkthrough, case_heading, cut_short, figures_of, one_line
from deducer.telling.paragraphs import Paragraph

LEGEND = (
    "In the pictures, a thin outline is the clue or rule used, a dotted one what the step rests on, and a thick one "
    "what it changes. A what-if starts at the `?`, goes through the dashed cells in order, and breaks at the `!`."
)
# Inline markup, then what starts a block, then what some sites make a link or an emoji of.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~#$@{}]|^[-+=]|:(?=\S)|(?<=www)\.")


def escaped(text: str) -> str:
    """One line, in which nothing acts as Markdown or HTML."""
    text = _ACTIVE.sub(lambda found: "\\" + found[0], plain(one_line(text)))
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", text)


def chain_lines(step: Step, indent: str = "") -> Iterator[str]:
    """The steps of a what-if, as lists."""
    for case in step.cases:
        inside = indent
        if len(step.cases) > 1:
            yield f"{indent}- {escaped(case_heading(case))}"
            inside += "  "
        for number, inner in enumerate(case.steps, 1):
            yield f"{inside}{number}. **{escaped(inner.title)}.** {escaped(inner.text)}"
            yield from chain_lines(inner, inside + " " * len(f"{number}. "))


def picture_path(page: Path, name: str) -> Path:
    return page.parent / f"{page.stem}-{name}.svg"


def markdown(walkthrough: Walkthrough, path: Path) -> dict[Path, str]:
    """The text of every file, by its path: the pictures, which are named after the page, and then the page."""
    files, heading = {}, walkthrough.heading
    start = heading.picture
    undrawn: list[int] = []

    def image(name: str, title: str, picture: Picture) -> str:
        file = picture_path(path, name)
        files[file] = svg(picture, title)
        return f"![{escaped(title)}]({quote(file.name, errors='surrogateescape')})"

    def pictures(paragraph: Paragraph) -> str:
        if not walkthrough.clock.left:
            undrawn.append(paragraph.first)
            return ""
        name = f"step{'s' if len(paragraph.steps) > 1 else ''}-{paragraph.label}"
        drawn = figures_of(paragraph)
        letters = ascii_lowercase if len(drawn) > 1 else [""]
        named = zip(letters, drawn, strict=False)
        return "\n".join(image(name + letter, title or paragraph.title, picture) for letter, (title, picture) in named)

    def blocks(paragraph: Paragraph) -> Iterator[str]:
        if paragraph.is_fold:
            yield f"**{escaped(paragraph.title)}.** {escaped(paragraph.text)}"
            yield pictures(paragraph)
            yield "<details><summary>Each step</summary>"
            yield from (block for inner in paragraph.opened() for block in blocks(inner))
            yield "</details>"
            return
        tag = f" ({paragraph.tag})" if paragraph.tag else ""
        yield f"**{paragraph.label}. {escaped(paragraph.title)}{tag}.** {escaped(paragraph.text)}"
        yield "\n".join(chain_lines(paragraph.steps[0]))
        if paragraph.tag:
            yield pictures(paragraph)

    parts = [
        f"# {escaped(heading.title)}",
        escaped(heading.byline),
        image("puzzle", "The puzzle", start),
        "## Rules",
        *map(escaped, heading.rules),
        "In the setter's words:" if heading.own_rules else "",
        *(f"> {escaped(rule)}" for rule in heading.own_rules),
        escaped(heading.notes),
        *(["## Solve path", escaped(walkthrough.summary), LEGEND] if walkthrough.paragraphs else []),
        *(block for paragraph in walkthrough.paragraphs for block in blocks(paragraph)),
        *map(cut_short, undrawn[:1]),
        f"## {walkthrough.ending_title}",
        image("end", walkthrough.ending_title, walkthrough.ending()),
        *map(escaped, [*walkthrough.closing, heading.credit]),
    ]
    return files | {path: "\n\n".join(filter(None, parts)) + "\n"}
