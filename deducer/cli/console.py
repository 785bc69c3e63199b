"""What the command writes, and how it ends."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from deducer.clock import Progress
from deducer.variables import Json
from deducer.words import plain

NOT_UNIQUE, BAD_INPUT, OUT_OF_TIME, INTERRUPTED = 1, 2, 3, 130
EXIT_CODES = {
    "unique": 0,
    "multiple": NOT_UNIQUE,
    "unsolvable": NOT_UNIQUE,
    "stuck": NOT_UNIQUE,
    "timeout": OUT_OF_TIME,
}
_QUIET_SECONDS = 0.5


def warn(message: str) -> None:
    print(plain(message), file=sys.stderr)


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

    columns = progress.SpinnerColumn(), "{task.description}", progress.BarColumn(), progress.TimeElapsedColumn()
    bar = progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, started = bar.add_task("", total=1), time.monotonic()

    def report(activity: str, share: float) -> None:
        bar.update(task, description=activity, completed=min(share, 0.999))
        if time.monotonic() - started > _QUIET_SECONDS or activity != "applying techniques":
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
