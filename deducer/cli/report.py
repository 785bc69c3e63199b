"""Puzzles and walkthroughs, as the terminal shows them."""

from functools import partial

from rich.text import Text

from deducer.basics.words import plain
from deducer.cli.console import say, say_boards, say_step, say_titled
from deducer.puzzle import BREAK_IN
from deducer.render.picture import Picture
from deducer.render.terminal import legend
from deducer.render.walkthrough import Heading, Walkthrough, figures_of


def say_heading(heading: Heading) -> None:
    byline = f" ({heading.byline})" if heading.byline else ""
    say(Text.assemble((plain(heading.title), "bold"), plain(byline)))
    if heading.notes:
        say(heading.notes)


def say_figures(titled: list[tuple[str, Picture]], indent: int = 0, explained: set[str] | None = None) -> None:
    """Boards with their titles, and what their signs mean. Those that are `explained` already are not, again."""
    pictures = [picture for _, picture in titled]
    say()
    say_boards(*pictures, titles=[f"{title}:" for title, _ in titled if title], indent=indent)
    explained = set() if explained is None else explained
    key = [sign for sign in legend(pictures) if sign not in explained]
    explained.update(key)
    if key:
        say(" " * indent + "   ".join(key), indent=indent, style="dim")
    say()


def say_walkthrough(walkthrough: Walkthrough, *, boards: bool) -> None:
    """Up to the last board. An idea has its picture, and with `boards` so has every paragraph."""
    paragraphs = walkthrough.paragraphs
    say_boards_in_turn = partial(say_figures, explained=set())
    say_heading(walkthrough.heading)
    if boards:
        say_boards_in_turn([("", walkthrough.heading.picture)])
    if paragraphs and (walkthrough.detail == "full" or walkthrough.result.puzzle[BREAK_IN]):
        say(walkthrough.summary)
    wide = max((len(paragraph.label) for paragraph in paragraphs), default=0)
    can_draw, is_after_a_board = True, boards
    for paragraph in paragraphs:
        if not is_after_a_board and (paragraph.is_fold or paragraph.first == 1):
            say()
        if paragraph.is_fold:
            say_titled(paragraph.title, paragraph.text)
        else:
            say_step(paragraph.steps[0], f"{paragraph.label:>{wide}}.", tag=paragraph.tag)
        is_the_finish = paragraph is paragraphs[-1] and paragraph.is_fold and not paragraph.key
        is_after_a_board = can_draw and bool(paragraph.key or (boards and not is_the_finish))
        if is_after_a_board and not walkthrough.clock.left:
            say("Time ran out while drawing, so the steps from here on have no boards.", style="dim")
            can_draw = is_after_a_board = False
        if is_after_a_board:
            say_boards_in_turn(figures_of(paragraph))
    if walkthrough.result.is_unique and walkthrough.result.status == "timeout":
        say_boards_in_turn([("Position reached", walkthrough.position_reached()), ("Solution", walkthrough.ending())])
    else:
        say_boards_in_turn([("", walkthrough.ending())])
    if any(paragraph.is_fold for paragraph in paragraphs):
        say("`--detail full` gives every step.", style="dim")


def say_outline(walkthrough: Walkthrough) -> None:
    """For when the steps have gone to a file."""
    say_heading(walkthrough.heading)
    if walkthrough.summary:
        say(walkthrough.summary)
