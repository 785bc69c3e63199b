"""What the fit keeps of each solve, so that a puzzle is solved and played only once."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from corpus import Case, puzzle_of

import deducer
from deducer.basics.clock import Clock
from deducer.errors import OutOfTime
from deducer.rating.effort import Demands
from deducer.rating.kinds import traits_of
from deducer.rating.play import plays

Solve = dict[str, Any]


def solve_of(case: Case, timeout: float) -> Solve:
    """Only a puzzle that is read, and solved in time, has more than a `status`."""
    try:
        puzzle = puzzle_of(case)
    except deducer.PuzzleError:
        return {"status": "refused"}
    result = deducer.solve(puzzle, timeout=timeout)
    if result.status != "unique":
        return {"status": result.status}
    try:
        orders = plays(result, Clock(timeout))
    except OutOfTime:
        return {"status": "timeout"}
    scanned, hunted = Counter[tuple[float, int]](), 0.0
    for look in (look for order in orders for look in order if look.moves):
        cells = look.moves * look.open_cells / len(orders)
        scanned[round(look.weight, 4), look.choices] += cells
        hunted += 0 if look.offers else cells * look.difficulty
    return {
        "status": "unique",
        "genre": puzzle.genre.name,
        "addons": [addon.name for addon in puzzle.addons],
        "traits": sorted(traits_of(puzzle)),
        "cells": len(puzzle.model.board.cells),
        "scanned": [(*view, cells) for view, cells in scanned.items()],
        "hunted": hunted,
        **Demands.of(result)._asdict(),
    }


def solves(cases: Iterable[Case], timeout: float, cache: Path | None, only_cached: bool) -> Iterator[Solve]:
    """Each with the keys of its case. The cache gains a line a puzzle, so a run that is stopped can go on."""
    lines = cache.read_text(encoding="utf-8").splitlines() if cache and cache.exists() else []
    known = {solve["id"]: solve for solve in map(json.loads, lines)}
    for case in cases:
        solve = known.get(case["id"])
        if not solve and not only_cached:
            solve = {"id": case["id"], **solve_of(case, timeout)}
            if cache:
                with cache.open("a", encoding="utf-8") as file:
                    print(json.dumps(solve), file=file)
        yield case | (solve or {"status": "not solved"})
