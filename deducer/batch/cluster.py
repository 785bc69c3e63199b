"""A Dask cluster as an executor."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

from deducer.errors import PuzzleError

T = TypeVar("T")
_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 10


class _Dask(Executor):
    """The client's own executor never answers if a result dies with its worker and the call then fails when rerun."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, call: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        # Not pure, or a puzzle that is tried again would be given its first failure.
        task = self._client.submit(call, *args, pure=False, **kwargs)

        async def outcome() -> T:
            result: T = await task
            return result

        return self.start(outcome())

    def start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._client.loop.asyncio_loop)


async def _watch(client: Any, warn: Callable[[str], None]) -> None:
    """A scheduler with no worker holds its work in silence, whether none has come yet or all have died."""
    had_workers = True
    while True:
        has_workers = bool(await client.nthreads())
        if had_workers and not has_workers:
            warn("The scheduler has no worker. Waiting for one.")
        had_workers = has_workers
        await asyncio.sleep(_SECONDS_BETWEEN_COUNTS)


@contextmanager
def cluster(address: str, warn: Callable[[str], None]) -> Iterator[tuple[Executor, int]]:
    """The executor of the scheduler at this address, and how many threads its workers have now."""
    try:
        from distributed import Client
    except ImportError:
        raise PuzzleError("--scheduler needs Dask, the extra deducer[dask]: pip install distributed") from None
    if not address.strip():
        raise PuzzleError("--scheduler is empty; expected an address such as tcp://HOST:8786")
    logging.getLogger("distributed.client").disabled = True  # it logs tracebacks for faults that we report
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise PuzzleError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        executor = _Dask(client)
        watch = executor.start(_watch(client, warn))
        try:
            yield executor, sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        finally:
            watch.cancel()
