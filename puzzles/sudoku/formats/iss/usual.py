"""General constraints that turn out to be rules of ours, which have their own drawings and techniques."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from deducer.kit import Cell, Json, cell_names

from ....variants.custom.base import Constraint
from ....variants.custom.groups import Alike, Varied
from ....variants.custom.lines import Paired
from ....variants.custom.tables import Pairs, Usual, usual_rules
from .constraints import Draft

Entries = list[tuple[str, Json]]
"""Each is a key, and an item of its list."""


def as_ours(constraint: Constraint, tables: dict[str, Pairs], draft: Draft, *, may_mark: bool) -> Entries | None:
    """Without `may_mark` it is no dot, X or V, since the puzzle has a rule about edges with none."""
    cells = [place for place in constraint.places if isinstance(place, Cell)]
    if len(cells) < len(constraint.places):
        return None
    if isinstance(constraint, Alike) and len(constraint.groups[0]) == 1:
        return [("clones", {"cells": str(cells[0]), "copy": str(other)}) for other in cells[1:]]
    if isinstance(constraint, Varied) and constraint.counter is None and len(cells) <= draft.size:
        return [("cages", {"cells": cell_names(cells)})]
    if not isinstance(constraint, Paired) or (constraint.is_group and len(cells) > draft.size):
        return None
    ties = list(combinations(cells, 2) if constraint.is_group else pairwise(cells))
    if any(one == other for one, other in ties):
        return None
    share_lines = all(one.row == other.row or one.col == other.col for one, other in ties)
    on_edges = all(one.distance(other) == 1 for one, other in ties)
    for usual in usual_rules(tables[constraint.name], tuple(draft.digits), share_lines):
        if usual.kind == "equal":
            return [("clones", {"cells": str(one), "copy": str(other)}) for one, other in ties]
        if usual.kind == "unequal":
            groups = [cells] if constraint.is_group else map(list, ties)
            return [] if share_lines else [("extra_regions", cell_names(group)) for group in groups]
        if len(ties) > 1 and constraint.is_group:
            entries = _group(usual, cells)
        else:
            entries = (_marks(usual, ties) if may_mark and on_edges else None) or _line(usual, cells, draft.size)
        if entries:
            return entries
    return None


def _group(usual: Usual, cells: Sequence[Cell]) -> Entries | None:
    key = {("gap", 2): "nabners", ("near", len(cells)): "renbans"}.get((usual.kind, usual.number))
    return [(key, cell_names(cells))] if key else None


def _marks(usual: Usual, ties: Sequence[tuple[Cell, Cell]]) -> Entries | None:
    key = {"difference": "white_dots", "ratio": "black_dots"}.get(usual.kind)
    if usual.kind == "sum" and usual.number in (5, 10):
        key = "xv"
    return [(key, {"cells": cell_names(tie), usual.kind: usual.number}) for tie in ties] if key else None


def _line(usual: Usual, cells: Sequence[Cell], size: int) -> Entries | None:
    onward = cell_names(cells[::-1] if usual.kind in ("falling", "never rising") else cells)
    is_simple = len(set(cells)) == len(cells)
    if usual.kind == "gap" and usual.number < size:
        return [("whispers", {"line": onward, "difference": usual.number})]
    if (usual.kind, usual.number) == ("other remainder", 2):
        return [("parity_lines", onward)]
    if usual.kind in ("rising", "falling") and is_simple and len(cells) <= size:
        return [("thermometers", onward)]
    if usual.kind in ("never falling", "never rising") and is_simple:
        return [("slow_thermometers", onward)]
    return None
