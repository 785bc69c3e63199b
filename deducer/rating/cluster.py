"""A Dask cluster as an executor."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from deducer.errors import PuzzleError

_SECONDS_TO_CONNECT = 10


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor of the scheduler at this address, and how many threads its workers have now."""
    try:
        from distributed import Client
    except ImportError:
        raise PuzzleError("--scheduler needs Dask: pip install 'deducer[dask]'") from None
    if not address.strip():
        raise PuzzleError("--scheduler is empty; expected an address such as tcp://HOST:8786")
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise PuzzleError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        # Not pure, or a puzzle that is tried again would be given its first failure.
        yield client.get_executor(pure=False), sum(client.nthreads().values())  # type: ignore[no-untyped-call]
