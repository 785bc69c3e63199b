"""Rating many puzzles: in order, as results come, and with a fault in one costing no other."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import closing, suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple, NoReturn

from deducer.basics.clock import Clock
from deducer.catalog.plugins import load_plugins, loaded_plugins
from deducer.engine.options import DEFAULT_TIMEOUT, Options
from deducer.errors import PuzzleError
from deducer.formats import load, loads
from deducer.puzzle import Puzzle
from deducer.rating.card import Rating
from deducer.rating.rater import rate

AHEAD = 256
"""How many puzzles are read ahead of the result that is awaited. It bounds the memory of a batch."""
_GRACE_SECONDS = 10.0


class ExecutorLost(PuzzleError):
    """It ends the batch. Rows of errors in its place would be kept when the batch is resumed."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"the batch stopped, since its executor or scheduler is gone: {cause}")


class Entry(NamedTuple):
    """A puzzle of a batch. It is built only where it is rated, after the plug-ins that it may need are loaded."""

    read: Callable[[], Puzzle]
    source: str = ""
    checksum: str = ""


def rate_many(
    puzzles: Iterable[Puzzle | str | PathLike[str]],
    *,
    executor: Executor | None = None,
    ahead: int = AHEAD,
    timeout: float | None = DEFAULT_TIMEOUT,
    assume_unique: bool = False,
    without: str | Iterable[str] = (),
    max_difficulty: float | None = None,
    max_chain: int | None = None,
    search: bool = True,
    fetch: bool = False,
) -> Iterator[Rating]:
    """A rating for each puzzle, text of a puzzle or `Path`, in order. One that fails has the status `error`.

    The work is done by `executor`, which is given at most `ahead` puzzles at a time, or else in this thread.
    `fetch` is that of `loads`. The other options are those of `solve`, and hold for each puzzle.
    """
    if isinstance(puzzles, str | PathLike | Puzzle):
        raise PuzzleError("expected many puzzles, such as a list or an open file of one a line; `rate` takes one")
    if executor is not None and not hasattr(executor, "submit"):
        raise PuzzleError(f"executor must be a concurrent.futures.Executor, found {executor!r:.60}")
    if ahead < 1:
        raise PuzzleError(f"ahead must be 1 or more, found {ahead}")
    options = Options(
        timeout=timeout,
        assume_unique=assume_unique,
        without=without,
        max_difficulty=max_difficulty,
        max_chain=max_chain,
        search=search,
    )
    entries = (_entry(puzzle, fetch) for puzzle in puzzles)
    if executor is None:
        return (_rated(entry.read, options, ()) for entry in entries)
    return (rating for _, rating in rated(entries, options, executor, ahead))


def refuse(message: str) -> NoReturn:
    """The `read` of an entry that is already known to be bad."""
    raise PuzzleError(message)


def workers(count: int, options: Options) -> Executor:
    """Processes of our own, which are stopped if they overrun the time limit by far."""
    from deducer.batch.workers import Workers

    return Workers(count, None if options.timeout is None else options.timeout + _GRACE_SECONDS)


def rated(
    entries: Iterable[Entry], options: Options, executor: Executor, ahead: int
) -> Generator[tuple[Entry, Rating], None, None]:
    with closing(_Queue(options, executor)) as queue:
        for entry in entries:
            queue.add(entry)
            while len(queue.waiting) >= ahead or queue.has_one_ready:
                yield queue.next()
        while queue.waiting:
            yield queue.next()


class _Queue:
    def __init__(self, options: Options, executor: Executor) -> None:
        self.options = options
        self.executor = executor
        self.plugins = loaded_plugins()
        self.waiting: deque[tuple[Entry, Future[Rating]]] = deque()
        self._spare: Executor | None = None

    @property
    def has_one_ready(self) -> bool:
        if not self.waiting:
            return False
        _, future = self.waiting[0]
        return future.done()

    def add(self, entry: Entry) -> None:
        self.waiting.append((entry, self._submit(entry)))

    def next(self) -> tuple[Entry, Rating]:
        """A worker's death may be no fault of its puzzle, which is therefore tried once more, alone."""
        entry, future = self.waiting.popleft()
        error = _fault(future)
        if error and not isinstance(error, TimeoutError):
            wait([other for _, other in self.waiting])
            future = self._submit(entry)
            error = _fault(future)
        if isinstance(error, TimeoutError):
            return entry, Rating(status="timeout", verdict="Out of time: its worker was stopped.", options=self.options)
        if error:
            return entry, _failure(f"its worker failed twice: {str(error) or type(error).__name__}", self.options)
        return entry, future.result()

    def close(self) -> None:
        for _, future in self.waiting:
            future.cancel()
        if self._spare:
            self._spare.shutdown()

    def _submit(self, entry: Entry) -> Future[Rating]:
        try:
            return self.executor.submit(_rated, entry.read, self.options, self.plugins)
        except BrokenExecutor:
            # The standard process pool takes no more work once any worker has died.
            self.executor = self._spare = workers(1, self.options)
            return self._submit(entry)
        except Exception as error:  # each executor has its own for "I am closed"
            raise ExecutorLost(str(error)) from error


def _fault(future: Future[Rating]) -> BaseException | None:
    with suppress(CancelledError):
        error = future.exception()
        if not isinstance(error, CancelledError):
            return error
    raise ExecutorLost("its work was cancelled")


def _entry(puzzle: Puzzle | str | PathLike[str], fetch: bool) -> Entry:
    if isinstance(puzzle, PathLike):
        try:
            puzzle = load(puzzle, fetch=fetch)
        except PuzzleError as error:
            return Entry(partial(refuse, str(error)))
    if isinstance(puzzle, Puzzle):
        return Entry(partial(Puzzle.from_dict, puzzle.to_dict(), puzzle.ignored, puzzle.notes))
    return Entry(partial(loads, puzzle, fetch=fetch))


def _rated(read: Callable[[], Puzzle], options: Options, plugins: Sequence[Path]) -> Rating:
    """What a worker does."""
    puzzle = None
    try:
        load_plugins(plugins)
        puzzle = Clock(options.timeout).timing(read)
        return rate(puzzle, **options.to_dict())
    except PuzzleError as error:
        return _failure(str(error), options, puzzle)
    except Exception as error:  # a plug-in's fault, or ours
        return _failure(f"{type(error).__name__}: {error}", options, puzzle)


def _failure(cause: str, options: Options, puzzle: Puzzle | None = None) -> Rating:
    genre, title = (puzzle.genre.name, puzzle.title) if puzzle else (None, "")
    return Rating(genre=genre, title=title, status="error", verdict=cause, options=options)
