"""Reading a whole link: its shape, its givens, and then each constraint as a key of ours."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from deducer.kit import Cell, Grid, Puzzle, PuzzleError, cell_names
from deducer.kit.fields import whole_number
from deducer.kit.formats import Format, Reading

from ....variants.custom.base import Among, Constraint
from ....variants.custom.either import AnyOf
from ....variants.custom.lines import Paired, Read
from ....variants.custom.notation import Place
from ....variants.custom.tables import Table, usual_rule
from ..fpuzzles import LARGEST_SIZE, digits_key
from ..fpuzzles_rules import Entry
from .codes import pairs_of
from .constraints import KNOWN, Draft
from .general import ADDING, DOTS, KEYLESS, SAYABLE, General
from .layout import Layout
from .outside import OUTSIDE
from .places import Places
from .syntax import COMPOSITES, Node, in_force, named_lines, query_in, tree_of
from .usual import as_ours

_NO_CLUES = ("Shape", "NoBoxes", "ChaosConstruction", "SearchPriority", "Var")
_STRICT = {"StrictKropki", "StrictXV"}
_NESTED = {*SAYABLE, *COMPOSITES, "SumLine", "Indexing"}
"""Those that we read inside an `And` or a `Replicate`."""
_BY_VALUES = {*OUTSIDE, "CountingCircles", "Indexing", "Entropic"}
_FOR_ANY_VALUES = {*_NESTED, *_STRICT, "AntiKnight", "AntiKing", "AntiConsecutive", "Diagonal"} - _BY_VALUES
"""Those that mean the same where the Shape has more values than the grid uses."""
_MOST_CONSTRAINTS, _MOST_ARGUMENTS = 6000, 100_000
"""Once every `Replicate` is written out."""


def _shape(shapes: set[str]) -> tuple[int, range]:
    """The side, and the values of every cell, extra ones too."""
    shape = re.fullmatch(r"([0-9]+)x\1(?:~(?:(?:([0-9]{1,2})-)?([0-9]{1,2}))?)?", " ".join(shapes) or "9x9")
    if shape:
        side, low, high = shape.groups()
        size = whole_number(side, 1, LARGEST_SIZE, "a side")
        values = range(int(low or 1), int(high or size) + 1)
        if len(values) == size or (size < len(values) <= LARGEST_SIZE and values[0] <= 1):
            return size, values
    raise PuzzleError(f"its Shape is {' '.join(sorted(shapes))!r:.40}; expected one square, with a digit for each row")


class _Link:
    def __init__(self, tree: Sequence[Node], reading: Reading) -> None:
        self.reading, self.tree = reading, in_force(tree)
        self.names = {node.name for node in tree}
        self.size, self.values = _shape({"~".join(node.args) for node in tree if node.name == "Shape"})
        is_chaos = "ChaosConstruction" in self.names
        if is_chaos and self.values != range(1, self.size + 1):
            raise PuzzleError(
                f"its digits run from {self.values[0]} to {self.values[-1]}, and those of our chaos construction run "
                f"from 1 to {self.size}"
            )
        self.layout = Layout(self.size, has_boxes="NoBoxes" not in self.names, is_chaos=is_chaos)
        self.places = Places(self.size, self.values, is_chaos=is_chaos)
        self.general = General(self.places, self.layout)
        self.constraints: dict[Constraint, None] = {}
        self._nodes = self._arguments = 0

    @contextmanager
    def _blamed(self, name: str) -> Iterator[None]:
        try:
            yield
        except PuzzleError as error:
            self.reading.refuse(name, f"{name!r} cannot be read: {error}")

    def puzzle(self) -> Puzzle:
        for node in self.tree:
            with self._blamed(node.name):
                if node.name == "Var" and not self.reading.ignores("Var"):
                    self.places.declare(node.args)
        nodes = self._flat([node for node in self.tree if node.name not in _NO_CLUES], is_nested=False)
        allowed = self._givens([node for node in nodes if node.name == "Given"])
        draft = Draft(self._digits(allowed), self.layout)
        extra_cells = self._give(allowed, draft)
        # The jigsaw comes first, since other constraints depend on it.
        for node in sorted(nodes, key=lambda node: node.name != "Jigsaw"):
            with self._blamed(node.name):
                if node.name != "Given":
                    self._add(node, draft)
        if "AntiConsecutive" in self.names and draft.lists.keys() & {"white_dots", "black_dots"}:
            self.reading.refuse("AntiConsecutive", "'AntiConsecutive' holds across dots too, and our rule does not")
        draft.gather_non_consecutive()
        draft.lists["extra_regions"] += self.layout.extra_regions
        self.reading.notes += draft.notes
        grid = str(Grid.of(self.size, self.size, draft.givens.get))
        lists = {**draft.lists, "extra_cells": extra_cells, **self._own_rules()}
        keys = {**self.layout.keys, "grid": grid, **digits_key(draft.digits), **draft.data}
        return self.reading.puzzle(keys | {key: items for key, items in lists.items() if items})

    def count(self, nodes: Sequence[Node]) -> None:
        for node in nodes:
            self._nodes += 1
            self._arguments += len(node.args) + len(node.args[0] if node.args else "") // 1000
            self.count(node.children)
        if self._nodes > _MOST_CONSTRAINTS or self._arguments > _MOST_ARGUMENTS:
            raise _TooLarge

    def _flat(self, nodes: Sequence[Node], *, is_nested: bool = True) -> list[Node]:
        """The constraints that must all hold, with each `And` and `Replicate` written out."""
        flat = []
        for node in nodes:
            name = node.name
            if self.reading.ignores(name):
                continue
            if name not in (*KNOWN, *KEYLESS, *COMPOSITES, "Jigsaw", "Given", *_NO_CLUES):
                self.reading.refuse(name, f"the constraint {name!r:.40} is not one that we know")
            elif is_nested and name not in _NESTED:
                self.reading.refuse(name, f"we do not read {name!r} inside an 'Or', an 'And' or a 'Replicate'")
            elif name == "And" or (name == "Or" and len(node.children) == 1):
                flat += self._flat(in_force(node.children))
            elif name == "Replicate":
                with self._blamed(name):
                    for copy in self.places.copies(node._replace(children=in_force(node.children))):
                        self.count(copy)
                        flat += self._flat(copy)
            else:
                flat.append(node)
        return flat

    def _givens(self, nodes: Sequence[Node]) -> dict[Place, set[int]]:
        """The values that each cell may have."""
        allowed: dict[Place, set[int]] = {}
        for node in nodes:
            with self._blamed("Given"):
                for cell, digits in ((it.cell, it.digits) for it in self.general.given("", "", node.args)):
                    allowed[cell] = allowed.get(cell, set(self.values)).intersection(digits)
        return allowed

    def _digits(self, allowed: dict[Place, set[int]]) -> range:
        """A Shape may have more values for the sake of its extra cells, if the givens keep them out of the grid."""
        if len(self.values) == self.size:
            return self.values
        used = sorted({value for cell in self.layout.board.cells for value in allowed.get(cell, self.values)})
        if len(used) != self.size or used[-1] - used[0] >= self.size:
            raise PuzzleError(f"its Shape has {len(used)} values for {self.size} rows; expected a digit for each row")
        return range(used[0], used[-1] + 1)

    def _give(self, allowed: dict[Place, set[int]], draft: Draft) -> list[Entry]:
        """Enter the givens. It gives the groups of extra cells, each with the digits that are left to it."""
        for cell, digits in allowed.items():
            if isinstance(cell, Cell) and len(digits) == 1:
                draft.givens[cell] = min(digits)
            elif isinstance(cell, Cell) and len(digits) < self.size:
                draft.lists["candidates"].append({"cell": str(cell), "digits": sorted(digits)})
        groups = []
        for group in self.places.groups:
            own = {cell: tuple(sorted(allowed.get(cell, self.values))) for cell in group.cells}
            possible = tuple(sorted(set[int]().union(*own.values()) or self.values))
            groups.append(group._replace(digits=possible).write())
            self.constraints |= {Among(cell, left): None for cell, left in own.items() if left != possible}
        return groups

    def _add(self, node: Node, draft: Draft) -> None:
        name, args = node.name, list(node.args)
        if name == "Jigsaw":
            labels = "".join(args[-1:])  # older links give the shape first
            if any(self.size < cells <= len(self.values) for cells in Counter(labels).values()):
                raise PuzzleError("a piece has more cells than a row")
            self.layout.add_jigsaw(labels)
        elif len(self.values) > self.size and name not in _FOR_ANY_VALUES:
            raise PuzzleError("the Shape has more values than the grid has digits")
        elif name in KEYLESS and any(arg.startswith("CC") for arg in args[1:]):
            self._add_on_labels(node, draft)
        elif self._needs_general(node):
            for constraint in self._general(node):
                may_mark = not self.names & {*_STRICT, "AntiConsecutive"}
                entries = as_ours(constraint, self.general.tables, draft, may_mark=may_mark)
                if entries is None:
                    self.constraints[constraint] = None
                for key, item in entries or ():
                    draft.lists[key].append(item)
        else:
            draft.add(name, args)

    def _needs_general(self, node: Node) -> bool:
        if node.name in KEYLESS or node.name == "Or" or self.places.extra.intersection(node.args):
            return True
        if node.name == "NumberedRoom" and node not in self.tree:
            return True  # one in an `And` holds beside any other at its place, and our key has room for one
        cells = [arg.upper() for arg in node.args if arg[:1] in ("R", "r")]
        return node.name in ADDING and len(set(cells)) < len(cells)

    def _general(self, node: Node) -> list[Constraint]:
        if node.name in DOTS and node.name != "GreaterThan" and self.names & _STRICT:
            raise PuzzleError("with a strict rule, we read it only where it always holds, on cells of the grid")
        if node.name != "Or":
            return self.general.constraints(node)
        options: list[tuple[Constraint, ...]] = []
        for child in node.children:
            option: list[Constraint] = []
            for part in self._flat([child]):
                with self._blamed(part.name):
                    option += self._general(part)
            if len(option) == 1 and isinstance(option[0], AnyOf):
                options += option[0].options
            else:
                options.append(tuple(option))
        options = list(dict.fromkeys(options))
        if not options:
            return [Among(self.layout.board.cells[0], ())]
        if not all(options):
            return []
        return [AnyOf(tuple(options))] if len(options) > 1 else list(options[0])

    def _add_on_labels(self, node: Node, draft: Draft) -> None:
        """Our regions have no numbers, so we can only say that labels are equal, or that they differ."""
        first, *rest = node.args
        usual = None
        if node.name in ("Pair", "PairX"):
            usual = usual_rule(pairs_of(first, self.values, is_legacy=False), tuple(self.values))
        if self.layout.is_chaos and node.name == "SameValues" and first == str(len(rest)):
            lines = [rest]
        elif self.layout.is_chaos and usual and usual.kind in ("equal", "unequal"):
            lines = [line for _, line in named_lines(rest)]
        else:
            raise PuzzleError("it takes a region label for a digit, and our regions have no numbers")
        for line in lines:
            if not usual or usual.kind == "equal":
                cells = dict.fromkeys(map(draft.labelled, line))
                draft.lists["one_region"] += [cell_names(cells)] if len(cells) > 1 else []
                continue
            for group in [line] if node.name == "PairX" else map(list, pairwise(line)):
                if len(set(group)) < len(group):
                    raise PuzzleError("a region label must differ from itself")
                draft.labelled(group[0])
                draft.add("AllDifferent", group)

    def _own_rules(self) -> dict[str, list[Entry]]:
        """With just the tables and machines that are still used."""
        parts = [part for constraint in self.constraints for part in constraint.parts]
        tables = dict.fromkeys(part.name for part in parts if isinstance(part, Paired))
        machines = dict.fromkeys(part.name for part in parts if type(part) is Read)
        return {
            "tables": [Table(name, self.general.tables[name]).write() for name in tables],
            "machines": [self.general.machines[name].write() for name in machines],
            "constraints": [constraint.write() for constraint in self.constraints],
        }


class _TooLarge(Exception):
    """No one constraint is to blame, so there is no use in reading on."""


def _read(text: str, reading: Reading) -> Puzzle | None:
    query = query_in(text)
    if not query:
        return None
    tree = tree_of(query)
    link = _Link(tree, reading)
    try:
        link.count(tree)
        return link.puzzle()
    except _TooLarge:
        most = f"{_MOST_CONSTRAINTS} constraints or {_MOST_ARGUMENTS} cells"
        raise PuzzleError(f"with each 'Replicate' written out, it has over {most}") from None


ISS = Format("iss", _read)
