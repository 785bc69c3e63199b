"""Puzzles and walkthroughs, as the terminal shows them."""

from rich.text import Text

from deducer.basics.words import plain
from deducer.cli.console import say, say_boards, say_step, say_titled
from deducer.render.picture import Picture
from deducer.render.terminal import legend
from deducer.render.walkthrough import Heading, Walkthrough, figures


def say_heading(heading: Heading) -> None:
    byline = f" ({heading.byline})" if heading.byline else ""
    say(Text.assemble((plain(heading.title), "bold"), plain(byline)))
    if heading.notes:
        say(heading.notes)


def say_figures(titled: list[tuple[str, Picture]], indent: int = 0) -> None:
    """Boards with their titles, and what their brackets mean."""
    pictures = [picture for _, picture in titled]
    say()
    say_boards(*pictures, titles=[f"{title}:" for title, _ in titled if title], indent=indent)
    key = legend(pictures)
    if key:
        say(Text(" " * indent) + key, indent=indent)
    say()


def say_walkthrough(walkthrough: Walkthrough, *, boards: bool) -> None:
    """Up to the last board."""
    paragraphs = walkthrough.paragraphs
    say_heading(walkthrough.heading)
    if boards:
        say_figures([("", walkthrough.heading.picture)])
    if paragraphs:
        say(walkthrough.summary)
        say()
    wide = max((len(paragraph.label) for paragraph in paragraphs), default=0)
    for paragraph in paragraphs:
        label = f"{paragraph.label:>{wide}}."
        if paragraph.is_fold:
            say_titled(paragraph.title, paragraph.text, label, style="dim")
        else:
            say_step(paragraph.steps[0], label, tag=paragraph.tag)
        if boards and paragraph.tag and not walkthrough.clock.left:
            say("Time ran out while drawing, so the steps from here on have no boards.", style="dim")
            boards = False
        if boards and paragraph.tag:
            # For a what-if, the lines that it follows: its conclusion is one change, which the sentence names.
            step = paragraph.steps[0]
            say_figures(figures(step)[: len(step.cases) or 1])
    if any(paragraph.is_fold for paragraph in paragraphs):
        say("`--detail full` opens the folded steps.", style="dim")
    say_figures([("", walkthrough.ending())])


def say_outline(walkthrough: Walkthrough) -> None:
    """For when the steps have gone to a file."""
    say_heading(walkthrough.heading)
    if walkthrough.summary:
        say(walkthrough.summary)
