"""What the command writes, and how it ends."""

import codecs
import json
import locale
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from threading import Timer
from typing import TYPE_CHECKING

from deducer.basics.clock import Progress
from deducer.basics.words import plain
from deducer.model.variables import Json

if TYPE_CHECKING:
    from rich.text import Text

    from deducer.reasoning.steps import Step
    from deducer.render.picture import Picture

NOT_UNIQUE, BAD_INPUT, OUT_OF_TIME, INTERRUPTED = 1, 2, 3, 130
EXIT_CODES = {
    "unique": 0,
    "multiple": NOT_UNIQUE,
    "unsolvable": NOT_UNIQUE,
    "stuck": NOT_UNIQUE,
    "timeout": OUT_OF_TIME,
}
_QUIET_SECONDS = 0.5
_NARROWEST, _WIDEST_PROSE = 30, 100
_LOOKALIKES = str.maketrans("\u00d7\u2013\u2014\u2212\u2018\u2019\u201c\u201d\u253c", "x---''\"\"+")


def ascii_only() -> bool:
    """Whether the reader may lack box drawing. Python writes UTF-8 in the C locale too, so ask the locale as well."""
    if codecs.lookup(getattr(sys.stdout, "encoding", None) or "ascii").name != "utf-8":
        return True
    if os.name == "nt" or os.environ.get("PYTHONUTF8") == "1" or os.environ.get("PYTHONIOENCODING"):
        return False
    coerced = os.environ.get("LANG") in ("C", "POSIX") and not os.environ.get("LC_ALL") and sys.flags.utf8_mode
    return bool(coerced) or codecs.lookup(locale.getencoding()).name == "ascii"


def width() -> int:
    """The columns to fill: those of the terminal, or 80 in a pipe."""
    return max(shutil.get_terminal_size().columns, _NARROWEST)


def say(text: "str | Text" = "", *, indent: int = 0, style: str = "") -> None:
    """Print a paragraph, wrapped, with `indent` before its later lines. Markup and escape codes stay text."""
    from rich.text import Text

    from deducer.render.text_layout import wrapped

    paragraph = _printable(Text(plain(text), style) if isinstance(text, str) else text)
    say_lines(wrapped(paragraph, min(width(), _WIDEST_PROSE), indent))


def say_lines(lines: "Iterable[Text]") -> None:
    """Print lines as they are. They have colour only on a terminal, and never with NO_COLOR."""
    lines = list(map(_printable, lines))
    if os.environ.get("NO_COLOR") or not (sys.stdout.isatty() or os.environ.get("FORCE_COLOR")):
        sys.stdout.writelines(f"{line.plain}\n" for line in lines)
        return
    from rich.console import Console

    console = Console(highlight=False, soft_wrap=True)
    with console.capture() as captured:
        for line in lines:
            console.print(line)
    sys.stdout.write(captured.get())


def say_boards(*pictures: "Picture", titles: Sequence[str] = (), indent: int = 0) -> None:
    """Print boards side by side, or one under another where they do not fit."""
    from rich.text import Text

    from deducer.render.terminal import board_lines
    from deducer.render.text_layout import side_by_side, wrapped

    room = width() - indent
    blocks = [board_lines(picture, width=room, ascii_only=ascii_only()) for picture in pictures]
    for block, title in zip(blocks, titles, strict=False):
        block[:0] = wrapped(Text(plain(title), "bold"), room)
    say_lines(Text(" " * indent) + line if line else line for line in side_by_side(blocks, room))


def say_step(step: "Step", label: str = "", *, tag: str = "", indent: int = 0) -> None:
    """Print a step's title and sentence after a label such as `12.`, and under it the chain of a what-if."""
    from deducer.render.walkthrough import case_heading

    say_titled(step.title, step.text, label, tag=tag, indent=indent)
    indent += len(label) + 1 if label else 2
    is_split = len(step.cases) > 1
    for case in step.cases:
        if is_split:
            say(" " * indent + case_heading(case), indent=indent)
        for number, inner in enumerate(case.steps, 1):
            say_step(inner, f"{number}.", indent=indent + 2 if is_split else indent)


def say_titled(title: str, text: str, label: str = "", *, tag: str = "", indent: int = 0, style: str = "") -> None:
    from rich.text import Text

    start = " " * indent + (f"{label} " if label else "")
    flag = f"[{tag}] " if tag else ""
    parts = (start, "dim"), (flag, "bold color(202)"), (plain(f"{title}."), "bold"), plain(f" {text}".rstrip())
    say(Text.assemble(*parts, style=style), indent=len(start))


def warn(message: str) -> None:
    print(_encodable(plain(message)), file=sys.stderr)


def _encodable(text: str) -> str:
    if text.isascii() or not ascii_only():
        return text
    return text.translate(_LOOKALIKES).encode("ascii", "backslashreplace").decode()


def _printable(text: "Text") -> "Text":
    safe = _encodable(plain(text.plain))
    return text if safe == text.plain else text.blank_copy(safe)


def print_json(data: Json) -> None:
    print(json.dumps(data))


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """A bar on a terminal, which shows only once the work turns out to be long."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    plainly = ascii_only()
    bar = progress.Progress(
        progress.SpinnerColumn("line" if plainly else "dots"),
        "{task.description}",
        *([] if plainly else [progress.BarColumn()]),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("working", total=1)
    # On a timer, since the work may be long without a word of progress.
    timer = Timer(_QUIET_SECONDS, bar.start)
    timer.start()
    try:
        yield lambda activity, share: bar.update(task, description=activity, completed=min(share, 0.99))
    finally:
        timer.cancel()
        timer.join()
        if bar.live.is_started:
            bar.stop()
