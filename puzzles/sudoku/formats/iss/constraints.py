"""Each constraint of Interactive Sudoku Solver, as the keys that mean the same here."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import combinations, groupby, pairwise

from deducer.kit import DOWN, LEFT, RIGHT, UP, Cell, Json, PuzzleError, cell_names
from deducer.kit.board import cell_at
from deducer.kit.fields import expected, whole_number

from ..fpuzzles_rules import Entry, add_numbered_room
from .layout import Layout

_WAYS = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT}
_LINES = {
    "Thermo": "thermometers",
    "Palindrome": "palindromes",
    "Between": "between_lines",
    "Entropic": "entropic_lines",
    "Zipper": "zippers",
    "DoubleArrow": "double_arrows",
    "CountingCircles": "counting_circles",
}
_NUMBERED = {
    "Whisper": ("whispers", "line", "difference"),
    "Lockout": ("lockout_lines", "line", "difference"),
    "Modular": ("modular_lines", "line", "modulus"),
    "Cage": ("cages", "cells", "sum"),
}
_EDGES: dict[str, tuple[str, Callable[[str], Json]]] = {
    "WhiteDot": ("white_dots", str),
    "BlackDot": ("black_dots", str),
    "GreaterThan": ("inequalities", str),
    "X": ("xv", lambda cells: {"cells": cells, "sum": 10}),
    "V": ("xv", lambda cells: {"cells": cells, "sum": 5}),
}
_OUTSIDE = {"XSum": ("x_sums", "sum"), "Skyscraper": ("skyscrapers", "count"), "FullRank": ("full_ranks", "rank")}
_FLAGS = {
    "AntiKnight": ["anti_knight"],
    "AntiKing": ["anti_king"],
    "AntiConsecutive": ["non_consecutive"],
    "StrictXV": ["all_xv"],
    "StrictKropki": ["non_consecutive", "all_black_dots"],
}


class Draft:
    """The keys of the puzzle, as its constraints are read. Each constraint that is no table above has a method."""

    def __init__(self, digits: range, layout: Layout) -> None:
        self.digits, self.size, self.layout, self.board = digits, len(digits), layout, layout.board
        self.lists: dict[str, list[Json]] = defaultdict(list)
        self.data: Entry = {}
        self.givens: dict[Cell, int] = {}
        self.notes: list[str] = []

    def cell(self, name: str) -> Cell:
        """Rows and columns above 9 are letters."""
        if name.startswith("CC"):
            raise PuzzleError(f"it takes the region label {name!r:.20} for a digit, and our regions have no numbers")
        place = re.fullmatch("r([1-9a-g])c([1-9a-g])", name.lower())
        if not place:
            raise expected("a cell", name)
        return self.board.cell(str(cell_at(int(place[1], 17), int(place[2], 17))))

    def labelled(self, name: str) -> Cell:
        """`CC12` is the label of the region that the twelfth cell is in."""
        if not name.startswith("CC"):
            raise expected("a region label, such as CC1", name)
        return self.board.cells[whole_number(name[2:], 1, self.size**2, "the number of a cell") - 1]

    def cells(self, names: list[str]) -> str:
        return cell_names([self.cell(name) for name in names])

    def segments(self, names: list[str]) -> list[list[str]]:
        return [list(part) for is_gap, part in groupby(names, "-".__eq__) if not is_gap]

    def add(self, name: str, args: list[str]) -> None:
        first, *rest = args or [""]
        if name in _LINES:
            self.lists[_LINES[name]].append(self.cells(args))
        elif name in _NUMBERED:
            key, cells, number = _NUMBERED[name]
            if name == "Whisper" and first.upper().startswith("R"):  # older links leave the difference out
                first, rest = "5", args
            has_number = (name, first) != ("Cage", "0")
            self.lists[key].append({cells: self.cells(rest)} | ({number: first} if has_number else {}))
        elif name in _EDGES:
            key, item = _EDGES[name]
            listed_once = dict.fromkeys(map(self.cell, args))
            pairs = [(cell, later) for cell, later in combinations(listed_once, 2) if cell.distance(later) == 1]
            if not pairs:
                raise PuzzleError("no two of its cells share an edge")
            self.lists[key] += [item(cell_names(pair)) for pair in pairs]
        elif name in _OUTSIDE:
            key, number = _OUTSIDE[name]
            clues = [{"from": str(cell), number: clue} for _, _, cell, clue in self.layout.ends(*args)]
            self.lists[key] += clues
            if name == "Skyscraper" and clues and 0 in self.digits:
                self.data["zero_is_no_skyscraper"] = True
        elif name in _FLAGS:
            self.data |= dict.fromkeys(_FLAGS[name], True)
        else:
            _OTHERS[name](self, first, rest)

    def gather_non_consecutive(self) -> None:
        """Whispers that only keep the two sides of every edge 2 apart are the non-consecutive rule."""
        lines = [line for line in self.lists["whispers"] if line["difference"] == 2]
        ties = {frozenset(tie) for line in lines for tie in pairwise(line["line"].split())}
        edges = {frozenset(map(str, (cell, it))) for cell in self.board.cells for it in self.board.neighbours(cell)}
        if ties == edges and not (self.lists["white_dots"] or self.lists["black_dots"]):
            self.lists["whispers"] = [line for line in self.lists["whispers"] if line["difference"] != 2]
            self.data["non_consecutive"] = True

    def arrow(self, first: str, rest: list[str]) -> None:
        self.lists["arrows"].append({"circle": self.cells([first]), "line": self.cells(rest)})

    def pill_arrow(self, first: str, rest: list[str]) -> None:
        length = whole_number(first, 2, 3, "the length of a pill")
        self.lists["arrows"].append({"circle": self.cells(sorted(rest[:length])), "line": self.cells(rest[length:])})

    def diagonal(self, first: str, rest: list[str]) -> None:
        if first not in ("1", "-1"):
            raise expected("1 or -1", first)
        self.lists["diagonals"].append("rising" if first == "1" else "falling")

    def renban(self, first: str, rest: list[str]) -> None:
        cells = [self.cell(name) for name in (first, *rest)]
        repeated = [cell for cell, visits in Counter(cells).items() if visits > 1]
        if repeated:
            self.lists["candidates"].append({"cell": str(repeated[0]), "digits": []})
            self.notes.append(f"A renban lists {repeated[0]} twice, and no digit can differ from itself.")
        else:
            self.lists["renbans"].append(cell_names(cells))

    def sum_line(self, first: str, rest: list[str]) -> None:
        is_loop = rest[-1:] == ["LOOP"]
        cells = [self.cell(name) for name in (rest[:-1] if is_loop else rest)]
        _check_no_repeat(cells)
        self.lists["sum_lines"].append({"line": cell_names(cells + cells[:1] if is_loop else cells), "sum": first})

    def region_sum_line(self, first: str, rest: list[str]) -> None:
        """It is never a loop, and the cells that are in no region count as one more."""
        if self.layout.is_chaos:
            raise PuzzleError("it does not go with 'ChaosConstruction'")
        cells = [self.cell(name) for name in (first, *rest)]
        region_of = {cell: region for region in self.layout.outlined for cell in region}
        stretches = [list(stretch) for _, stretch in groupby(cells, region_of.get)]
        if len(set(cells)) == len(cells) > 1 and all(cell in region_of for cell in cells):
            self.lists["region_sum_lines"].append(cell_names(cells))
        elif len(stretches) > 1:
            for stretch in stretches:
                _check_no_repeat(stretch)
            self.lists["equal_sums"].append(list(map(cell_names, stretches)))

    def all_different(self, first: str, rest: list[str]) -> None:
        if not first.startswith("CC"):
            self.lists["extra_regions"].append(self.cells([first, *rest]))
            return
        cells = [self.labelled(name) for name in (first, *rest)]
        if not self.layout.is_chaos or len(cells) > self.size:
            raise PuzzleError(f"it has {len(cells)} region labels, and the board has not that many regions to find")
        # No region is long enough to hold two cells that are further apart.
        pairs = [(cell, other) for cell, other in combinations(cells, 2) if cell.distance(other) < self.size]
        self.lists["several_regions"] += map(cell_names, pairs)

    def disjoint_sets(self, first: str, rest: list[str]) -> None:
        """The positions are those in the usual boxes, even where the board has none."""
        boxes = self.layout.usual_boxes
        if boxes and self.layout.outlined == boxes and not self.layout.is_chaos:
            self.data["disjoint_groups"] = True
        else:
            self.lists["extra_regions"] += map(cell_names, zip(*boxes, strict=True))

    def windoku(self, first: str, rest: list[str]) -> None:
        self.lists["extra_regions"] += map(cell_names, self.layout.windows)

    def sandwich(self, first: str, rest: list[str]) -> None:
        if 0 in self.digits:
            raise PuzzleError("with digits from 0, that solver misses solutions that our sandwich allows")
        for side, place, _, total in self.layout.ends("".join(rest), first):
            self.lists["sandwiches"].append({"line": f"{'r' if side == 'left' else 'c'}{place}", "sum": total})

    def little_killer(self, first: str, rest: list[str]) -> None:
        cell = self.cell("".join(rest))
        direction, way = self.layout.diagonal_from(cell)
        self.lists["little_killers"].append({"from": str(cell.step(-way)), "direction": direction, "sum": first})

    def numbered_room(self, first: str, rest: list[str]) -> None:
        for _, _, cell, clue in self.layout.ends(first, *rest):
            add_numbered_room(self.data, str(cell), clue, self.size)

    def quad(self, first: str, rest: list[str]) -> None:
        corner = self.cell(first)
        cells = cell_names([corner.step(way) for way in (0, RIGHT, DOWN, DOWN + RIGHT)])
        if rest:
            self.lists["quadruples"].append({"cells": cells, "digits": rest})

    def indexing(self, first: str, rest: list[str]) -> None:
        if first not in ("R", "C"):
            raise expected("R or C", first)
        self.lists["row_indexers" if first == "R" else "column_indexers"] += self.cells(rest).split()

    def equal_sum(self, first: str, rest: list[str]) -> None:
        self.lists["equal_sums"].append(list(map(self.cells, self.segments([first, *rest]))))

    def chaos_arrow(self, first: str, rest: list[str]) -> None:
        cell, ways = self.cell(first), []
        rays = {(cell, *self.board.ray(cell, step)): way for way, step in _WAYS.items()}
        for arm in (tuple(map(self.labelled, arm)) for arm in self.segments(rest[1:])):
            if arm not in rays:
                raise PuzzleError(f"an arm of {cell} does not run straight from it to the edge")
            if rays[arm] not in ways:
                ways.append(rays[arm])
            elif len(arm) > 1:  # in a corner, two arms point off the board and look alike
                raise PuzzleError(f"an arm of {cell} is listed twice")
        clue = {"cell": str(cell), "directions": " ".join(ways or _WAYS), "offset": "".join(rest[:1]) or 0}
        self.lists["region_arrows"].append(clue)

    def chaos_count(self, first: str, rest: list[str]) -> None:
        cell, among = self.cell(first), list(map(self.labelled, rest[1:]))
        if among and among[0] != cell:
            raise PuzzleError(f"{cell} counts the region of another cell")
        _check_no_repeat(among)
        clue = {"cell": str(cell), "offset": "".join(rest[:1]) or 0}
        is_block = not among or set(among) == {cell, *filter(None, self.board.ring(cell))}
        self.lists["region_counts"].append(clue if is_block else clue | {"among": cell_names(among)})


def _check_no_repeat(cells: list[Cell]) -> None:
    for cell, visits in Counter(cells).items():
        if visits > 1:
            raise PuzzleError(f"it counts {cell} more than once, and our rule does not")


_OTHERS: dict[str, Callable[[Draft, str, list[str]], None]] = {
    "Arrow": Draft.arrow,
    "PillArrow": Draft.pill_arrow,
    "Diagonal": Draft.diagonal,
    "Renban": Draft.renban,
    "SumLine": Draft.sum_line,
    "RegionSumLine": Draft.region_sum_line,
    "AllDifferent": Draft.all_different,
    "DisjointSets": Draft.disjoint_sets,
    "Windoku": Draft.windoku,
    "Quad": Draft.quad,
    "Sandwich": Draft.sandwich,
    "LittleKiller": Draft.little_killer,
    "NumberedRoom": Draft.numbered_room,
    "Indexing": Draft.indexing,
    "EqualSum": Draft.equal_sum,
    "ChaosArrow": Draft.chaos_arrow,
    "ChaosCount": Draft.chaos_count,
}
KNOWN = {*_LINES, *_NUMBERED, *_EDGES, *_OUTSIDE, *_FLAGS, *_OTHERS}
