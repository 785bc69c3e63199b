"""A plug-in whose genre is Sudoku, but for the fault that a puzzle's title asks for."""

import os
import threading
from pathlib import Path

from deducer import kit
from deducer.catalog import registry

_SUDOKU = registry.genre_named("sudoku")


@kit.genre(*_SUDOKU.fields)
def trap(puzzle):
    """Sudoku."""
    if puzzle.title == "die once" and not Path("died").exists():
        Path("died").touch()
        os._exit(9)
    if puzzle.title == "die":
        os._exit(9)
    if puzzle.title == "raise":
        raise ZeroDivisionError("a plug-in's fault")
    if puzzle.title in ("print", "wait"):
        print(os.getpid(), flush=True)
    if puzzle.title == "wait":
        threading.Event().wait()
    return _SUDOKU.build(puzzle)
