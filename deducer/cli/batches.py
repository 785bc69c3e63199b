"""Running `deducer rate` on many puzzles."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from deducer.basics.output_files import check_kind, check_writable
from deducer.basics.words import count, listed
from deducer.batch import rate_many as batch
from deducer.batch import rows
from deducer.cli.batch_inputs import Inputs, is_same_file
from deducer.cli.console import BAD_INPUT, EXIT_CODES, ascii_only, warn
from deducer.errors import PuzzleError

_AHEAD_A_WORKER = 512
_FORMS: dict[str, rows.Form] = {".csv": "csv", ".json": "json", ".jsonl": "json", ".ndjson": "json"}


def form_of(as_csv: bool, as_json: bool, output: Path | None) -> rows.Form:
    if as_csv and as_json:
        raise PuzzleError("give --csv or --json, not both")
    check_kind(output, "rows of text")
    if as_csv:
        return "csv"
    if as_json:
        return "json"
    return _FORMS.get(output.suffix.lower(), "table") if output else "table"


def run(
    inputs: Inputs, entries: Iterator[batch.Entry], form: rows.Form, *, resume: bool, jobs: int, scheduler: str | None
) -> int:
    """Write a row for each entry, and return the exit code."""
    output = inputs.output
    statuses = Counter(_already_done(inputs, entries, form, resume))
    noted, example = 0, ""
    with ExitStack() as stack:
        if scheduler is None:
            executor = stack.enter_context(batch.workers(jobs, inputs.options))
        else:
            from deducer.batch.cluster import cluster

            executor, jobs = stack.enter_context(cluster(scheduler, warn))
        advance = stack.enter_context(_progress(inputs, statuses.total()))
        if not (output and _has_rows(output)):
            _write(rows.header(form), form, output)
        results = batch.rated(entries, inputs.options, executor, _AHEAD_A_WORKER * max(jobs, 1))
        for entry, rating in stack.enter_context(closing(results)):
            _write(rows.line(form, entry, rating), form, output)
            statuses[rating.status] += 1
            if rating.notes:
                noted += 1
                example = example or f"{entry.source:.200}: {' '.join(rating.notes)}"
            advance()
    if noted:
        warn(example + (f" There are notes on {noted - 1} more, which --json gives." if noted > 1 else ""))
    unrated = [f"{status} ({times})" for status, times in statuses.most_common() if status != "unique"]
    if unrated or output:
        others = f" The rest: {listed(unrated)}." if unrated else ""
        warn(f"Rated {statuses['unique']} of {count(statuses.total(), 'puzzle')}.{others}")
    codes = {EXIT_CODES.get(status, BAD_INPUT) for status in statuses}
    return BAD_INPUT if BAD_INPUT in codes else max(codes, default=0)


def _already_done(inputs: Inputs, entries: Iterator[batch.Entry], form: rows.Form, resume: bool) -> Iterable[str]:
    output = inputs.output
    if resume and (not output or form == "table"):
        raise PuzzleError("--resume needs the file to continue, as --output FILE.csv or --output FILE.jsonl")
    if not output:
        return ()
    check_writable(output)
    if any(is_same_file(source, output) for source in inputs.sources):
        raise PuzzleError(f"cannot write {output}: it is one of the inputs")
    if not _has_rows(output):
        return ()
    if not resume:
        advice = "" if form == "table" else "pass --resume to continue it, or "
        raise PuzzleError(f"{output} exists; {advice}remove it to start again")
    return rows.finished(output, form, entries)


def _has_rows(output: Path) -> bool:
    return output.is_file() and output.stat().st_size > 0


def _write(text: str, form: rows.Form, output: Path | None) -> None:
    """Each row is handed to the system at once, so an interrupted batch keeps all that it has shown."""
    if output:
        try:
            with output.open("ab") as file:
                file.write(text.encode())
        except OSError as error:
            raise PuzzleError(f"cannot write {output}: {error.strerror}; --resume will continue it") from None
    elif form == "csv" and not sys.stdout.isatty():
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
    else:
        print(text.encode("ascii", "backslashreplace").decode() if ascii_only() else text, end="", flush=True)


@contextmanager
def _progress(inputs: Inputs, done: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, below the rows if they go there too."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    console = Console(stderr=True, soft_wrap=True, highlight=False, markup=False, emoji=False)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("", total=sum(1 for _ in inputs) if inputs.can_be_read_twice else None, completed=done)
        yield lambda: bar.advance(task)
