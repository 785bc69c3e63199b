"""The rating card in a terminal."""

from collections.abc import Sequence

from deducer.batch.rows import changed
from deducer.cli.console import ascii_only, say, say_lines, width
from deducer.rating.card import Rating

_HOW_TO_READ_IT = (
    "The score is the effort of the whole solve. Most published puzzles score from 2 to 10, and a point more is about "
    "twice the effort. The hardest step is one move alone, on another scale: from 1, seen at a glance, to 10, for "
    "search."
)
_PLOT_ROWS = 4
_WIDEST_PLOT = 72
_AXIS_WIDTH = 7
_BLOCKS, _ASCII_BLOCKS = " \u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588", " ___==###"


def say_card(rating: Rating) -> None:
    from rich.text import Text

    say(str(rating), style="bold")
    say(rating.why or "")
    say()
    say(_HOW_TO_READ_IT)
    if not rating.calibrated:
        say("No times or levels from people stand behind this score, so compare it only with others of its own kind.")
    if rating.difficulties:
        say()
        say("Difficulty along the solve", style="bold")
        say_lines(map(Text, plot(rating.difficulties, min(width() - _AXIS_WIDTH, _WIDEST_PLOT), ascii_only())))
    if rating.bottlenecks:
        say()
        say("Bottlenecks", style="bold")
    for step in rating.bottlenecks:
        say(f"Step {step.step}, {step.technique} ({step.difficulty:.1f}). {step.text}", indent=2)
    say()
    if rating.techniques:
        say(f"Steps: {', '.join(f'{name} ({times})' for name, times in rating.techniques.items())}.", indent=2)
    say("Search was needed." if rating.needs_search else "No search was needed.")
    say(f"By deducer {rating.version}, with {', '.join(changed(rating.options)) or 'the default options'}.")


def plot(difficulties: Sequence[float], room: int, in_ascii: bool) -> list[str]:
    """A bar for each step or, where there is no room for that, for the hardest of each few."""
    steps, columns = len(difficulties), min(len(difficulties), room)
    bars = [max(difficulties[n * steps // columns : (n + 1) * steps // columns]) for n in range(columns)]
    top = max(*bars, 1.0)
    blocks, axis = (_ASCII_BLOCKS, "|") if in_ascii else (_BLOCKS, "\u2502")
    heights = [max(1, round(8 * _PLOT_ROWS * bar / top)) for bar in bars]
    lines = []
    for row in reversed(range(_PLOT_ROWS)):
        marks = "".join(blocks[min(max(height - 8 * row, 0), 8)] for height in heights)
        lines.append(f"{top * (row + 1) / _PLOT_ROWS:4.1f} {axis}{marks}".rstrip())
    return [*lines, f"step  1{f' {steps}':>{columns - 1}}" if steps > 1 else "step  1"]
