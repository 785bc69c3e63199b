"""A pool of processes in which one that dies or hangs fails only the call that it was running.

The standard pool breaks as a whole when a worker dies, and cannot stop one that hangs. Pebble's workers share one
channel and its lock: in 5.2, one that dies as it reads a call leaves every call waiting, past its time limit, and one
that dies while all are idle breaks the pool. Both start workers by `multiprocessing`, which either forks a process
that has threads or runs the caller's script again. Here each worker is a fresh process, with pipes of its own.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import LifoQueue
from typing import Any, TypeVar

T = TypeVar("T")


class WorkerDied(Exception):
    """The process ended in the middle of a call."""


class Workers(Executor):
    """A call that lasts over `patience` seconds is stopped, with a TimeoutError."""

    def __init__(self, count: int, patience: float | None = None) -> None:
        self._threads = ThreadPoolExecutor(count)
        self._workers = [_Worker(patience) for _ in range(count)]
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def submit(self, call: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return self._threads.submit(self._run, partial(call, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop at once: whoever wanted a result has it by now."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.shut_down()
        self._threads.shutdown()
        for worker in self._workers:
            worker.reap()

    def _run(self, call: Callable[[], T]) -> T:
        worker = self._idle.get()
        try:
            return worker.run(call)
        finally:
            self._idle.put(worker)


class _Worker:
    """Its process starts when it is first needed, and again after it dies."""

    def __init__(self, patience: float | None) -> None:
        self._patience = min(patience or threading.TIMEOUT_MAX, threading.TIMEOUT_MAX)
        self._process: subprocess.Popen[bytes] | None = None
        self._is_shut_down = False
        self._lock = threading.Lock()

    def run(self, call: Callable[[], T]) -> T:
        process, overdue = self._started(), threading.Event()
        assert process.stdin and process.stdout

        def stop() -> None:
            overdue.set()
            process.kill()

        watchdog = threading.Timer(self._patience, stop)
        watchdog.start()
        try:
            pickle.dump(call, process.stdin)
            process.stdin.flush()
            result: T = pickle.load(process.stdout)
            return result
        except (EOFError, OSError, pickle.UnpicklingError):
            code = self.reap()
            if overdue.is_set():
                raise TimeoutError from None
            raise WorkerDied(f"killed by signal {-code}" if code < 0 else f"exit code {code}") from None
        finally:
            watchdog.cancel()

    def shut_down(self) -> None:
        with self._lock:
            self._is_shut_down = True
            if self._process:
                self._process.kill()

    def reap(self) -> int:
        """Wait for a process that has ended or been killed, and return its exit code."""
        with self._lock:
            process, self._process = self._process, None
        if not process:
            return 0
        with suppress(OSError), process:  # closing the pipe flushes it
            pass
        return process.wait()

    def _started(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._is_shut_down:
                raise WorkerDied("the pool is shut down")
            if not self._process:
                # It imports from where we do, and not from the folder it runs in. Our own script is not run again.
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", f"import {__name__} as worker; worker.serve()"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                    start_new_session=True,  # Ctrl-C is for the parent, which then stops its workers
                )
            return self._process


def serve() -> None:
    """The life of a worker: answer calls until the parent hangs up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a plug-in prints must not be taken for an answer
    with suppress(EOFError, BrokenPipeError), answers:
        while True:
            call = pickle.load(sys.stdin.buffer)
            pickle.dump(call(), answers)
            answers.flush()
