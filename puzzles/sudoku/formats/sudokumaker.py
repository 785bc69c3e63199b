"""Reading SudokuMaker's links and saved files. Its constraints go by number, and its cells by their place from 0."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from deducer.kit import Board, Cell, Grid, Json, Puzzle, PuzzleError, cell_names
from deducer.kit.bits import mask_of
from deducer.kit.board import cell_at
from deducer.kit.fields import expected, whole_number
from deducer.kit.formats import Format, Reading, json_object, link_in, unpacked

from .drawings.figures import Figure, Kind, figures_in
from .fpuzzles import LARGEST_SIZE, add_answer, digit_of, digits_key, regions_key, with_drawings
from .fpuzzles_rules import Entry, add_numbered_room, items, outside

_NAMES = {
    first + step: name
    for first, names in {
        0: "givens regions",
        10: "falling rising anti_king anti_knight disjoint_groups non_consecutive global_entropy",
        100: "even odd maximum minimum",
        200: "white_dots black_dots xv",
        300: "thermometers cages clones quadruples look_and_say_cages extra_regions",
        400: "renbans whispers palindromes between_lines region_sum_lines sequence_lines digit_group_lines "
        "lockout_lines arrows double_arrows",
        500: "little_killers sandwiches x_sums skyscrapers numbered_rooms",
        600: "row_indexers column_indexers",
        1000: "custom",
        2000: "cosmetic_lines cosmetic_cages cosmetic_symbols rows_and_columns",
        4000: "fog fog",
    }.items()
    for step, name in enumerate(names.split())
}
"""Our key for each, where we have one."""
_HEADINGS = {"name": "title", "author": "author", "comment": "rules"}
_OVERRIDES = {"white_dots": "overrideNegativeRatios", "black_dots": "overrideNegativeDifferences"}
_NEGATIVES = {"white_dots": "non_consecutive", "black_dots": "all_black_dots", "xv": "all_xv"}


class _Draft:
    def __init__(self, digits: range) -> None:
        self.digits, self.size = digits, len(digits)
        self.board, self.data = Board(self.size, self.size), digits_key(digits)
        self.regions: dict[Cell, int | None] = {}
        self.drawings: dict[str, list[Json]] = defaultdict(list)
        self.cages: list[Figure] = []
        self.unlifting: list[tuple[str, Entry]] = []
        """Kinds of dot that do not lift the negative rule of the other kind."""

    def path(self, numbers: Json) -> tuple[Cell, ...]:
        return tuple(self.board.cells[whole_number(n, 0, self.size**2 - 1, "a cell")] for n in items(numbers))

    def cells(self, numbers: Json) -> str:
        return cell_names(self.path(numbers))

    def place(self, number: Json, width: int) -> tuple[int, int]:
        return divmod(whole_number(number, 0, width * (self.size + 2), "a place"), width)

    def edge(self, number: Json) -> str:
        """Each row has the left sides of its cells, and then their lower sides."""
        row, col = self.place(number, 2 * self.size)
        ends = ((0, col), (0, col + 1)) if col < self.size else ((0, col - self.size + 1), (1, col - self.size + 1))
        return cell_names([cell_at(row + 1 + down, across) for down, across in ends])

    def add(self, name: str, rule: Entry) -> None:
        if rule.get("solverIgnored"):
            raise PuzzleError("it is set to be only a drawing")
        if name in ("anti_king", "anti_knight", "disjoint_groups", "non_consecutive"):
            self.data[name] = True
        elif name == "regions":
            labels = items(rule["regions"])
            if self.regions or len(labels) != self.size**2:
                raise PuzzleError("expected one set of regions, with a number for each cell")
            numbers = (None if n == -1 else whole_number(n, 0, self.size**2, "a region") for n in labels)
            self.regions = dict(zip(self.board.cells, numbers, strict=True))
        elif name == "numbered_rooms":
            for cell, clue in self._outside(rule):
                add_numbered_room(self.data, str(cell), clue["value"], self.size)
        elif name.startswith("cosmetic"):
            self._draw(name, rule)
        elif name == "rows_and_columns":
            if rule.get("areas"):
                raise PuzzleError("our rows and columns span the board")
        elif name != "givens":
            for key, clue in list(self._clues(name, rule)):
                self.data.setdefault(key, []).append(clue)
            if rule.get("negative"):
                self._negative(name, rule)
            if name in _OVERRIDES and not rule.get(_OVERRIDES[name], True):
                self.unlifting.append((name, rule))

    def _negative(self, name: str, rule: Entry) -> None:
        usual = {"white_dots": {1}, "xv": {5, 10}}.get(name) or {clue["value"] for clue in rule["clues"]} or {2}
        if set(rule["negative"]) == usual:
            self.data[_NEGATIVES[name]] = True
        elif name == "xv" and rule["negative"] in ([5], [10]):
            self.data["all_v" if rule["negative"] == [5] else "all_x"] = True
        else:
            raise PuzzleError("its negative constraint is not one that we have")

    def keep_negatives(self, name: str, rule: Entry) -> None:
        """Our dots lift both negative rules, so a clue on the dot's edge puts back the one that should hold."""
        for clue in rule["clues"]:
            edge = self.edge(clue["edge"])
            if name == "black_dots" and self.data.get("non_consecutive"):
                self.data.setdefault("nabners", []).append(edge)
            elif name == "white_dots" and self.data.get("all_black_dots"):
                self._ban_ratios(edge, whole_number(clue["value"], 1, self.size, "a difference"))

    def _ban_ratios(self, edge: str, difference: int) -> None:
        """A pair such as 1 and 2 goes with its lower digit, if that has no other partner on the dot."""
        ratios = {dot.get("ratio", 2) for dot in self.data.get("black_dots", ())} or {2}
        banned = [low for low in self.digits for ratio in ratios if low + difference == low * ratio]
        if any(low - difference in self.digits for low in banned):
            raise PuzzleError("the negative ratio holds across its dots, and ours does not")
        allowed = [digit for digit in self.digits if digit not in banned]
        if banned:
            self.data.setdefault("candidates", []).extend({"cell": cell, "digits": allowed} for cell in edge.split())

    def _outside(self, rule: Entry) -> Iterator[tuple[Cell, Entry]]:
        clues = (clue for clue in items(rule["clues"]) if clue.get("value") is not None)
        return ((cell_at(*self.place(clue["outerCell"], self.size + 2)), clue) for clue in clues)

    def _clues(self, name: str, rule: Entry) -> Iterator[tuple[str, Json]]:
        match name:
            case "falling" | "rising":
                yield "diagonals", name
            case "even" | "odd" | "maximum" | "minimum" | "row_indexers" | "column_indexers":
                yield from ((name, str(cell)) for cell in self.path(rule["cells"]))
            case "extra_regions":
                cells = self.cells(rule["cells"])
                if cells:
                    yield name, cells
            case "white_dots" | "black_dots" | "xv":
                part, usual = {"white_dots": ("difference", 1), "black_dots": ("ratio", 2), "xv": ("sum", 0)}[name]
                for clue in rule["clues"]:
                    dot = {"cells": self.edge(clue["edge"])}
                    if clue["value"] != usual:
                        dot[part] = clue["value"]
                    yield name, dot
            case "thermometers":
                key = "slow_thermometers" if rule.get("slow") else name
                yield from ((key, self.cells(line)) for line in rule[name])
            case "cages":
                for cage in rule[name]:
                    total = {"sum": cage["value"]} if cage.get("value") else {}
                    yield name, {"cells": self.cells(cage["cells"]), **total}
            case "clones":
                pairs = (pair for group in rule["groups"] for pair in pairwise(self.path(group)))
                yield from ((name, {"cells": str(cell), "copy": str(copy)}) for cell, copy in pairs)
            case "quadruples":
                for clue in (clue for clue in rule["clues"] if clue["digits"]):
                    row, col = self.place(clue["corner"], self.size + 1)
                    cells = cell_names([cell_at(r, c) for r in (row, row + 1) for c in (col, col + 1)])
                    yield name, {"cells": cells, "digits": clue["digits"]}
            case "arrows":
                for bulb in rule["bulbsWithArrows"]:
                    circle = cell_names(sorted(self.path(bulb["bulbCells"])))  # as its picture is read
                    yield from ((name, {"circle": circle, "line": self.cells(line[1:])}) for line in bulb["arrows"])
            case "little_killers" | "sandwiches" | "x_sums" | "skyscrapers":
                yield from ((name, self._outside_clue(name, cell, clue)) for cell, clue in self._outside(rule))
            case _:
                yield from self._lines(name, rule)

    def _outside_clue(self, name: str, cell: Cell, clue: Entry) -> Entry:
        if name == "sandwiches":
            side, place = outside({"cell": str(cell)}, self.size)
            return {"line": f"{'c' if side in ('top', 'bottom') else 'r'}{place}", "sum": clue["value"]}
        entry = {"from": str(cell), "count" if name == "skyscrapers" else "sum": clue["value"]}
        if name == "little_killers":
            down, up = {1: ("down-left", "up-right"), -1: ("down-right", "up-left")}[clue["diagonal"]]
            is_down = cell.row == 0 or (cell.row <= self.size and (cell.col == 0) == (clue["diagonal"] < 0))
            entry["direction"] = down if is_down else up
        return entry

    def _lines(self, name: str, rule: Entry) -> Iterator[tuple[str, Json]]:
        if name == "digit_group_lines":
            name = self._grouping(set(rule["groups"]))
        elif name in ("sequence_lines", "global_entropy", "look_and_say_cages", "custom", "fog"):
            raise PuzzleError("it is not a rule that we know")
        if rule.get("singleRegionTotals"):
            raise PuzzleError("it adds up the visits to a region, and ours counts each apart")
        gap = rule.get("minDifference", 5) if name == "whispers" else None
        for line in map(self.cells, rule["lines"]):
            yield name, line if gap in (None, (self.size + 1) // 2) else {"line": line, "difference": gap}

    def _grouping(self, groups: set[Json]) -> str:
        digits, third = self.digits, self.size // 3
        for key, kinds in {
            "parity_lines": [digits[start::2] for start in range(2)],
            "modular_lines": [digits[start::3] for start in range(3)],
            "entropic_lines": [digits[start * third : (start + 1) * third] for start in range(3)],
        }.items():
            if groups == set(map(mask_of, kinds)):
                return key
        raise PuzzleError("its groups are not by parity, remainder or height")

    def _draw(self, name: str, rule: Entry) -> None:
        """As SudokuPad would have it."""
        self.cages += [Figure(self.path(cage["cells"]), str(cage.get("value") or "")) for cage in rule.get("cages", ())]
        for line in rule.get("lines", ()):
            points = [[point["y"], point["x"]] for point in line]
            self.drawings[name].append({"wayPoints": points, "color": rule["style"]["color"]})
        for x, y, *rest in rule.get("symbols", ()):
            look = rule["params"][rest[0] if rest else 0]
            width, height = (
                look.get(side, 2 * look.get(half, 0)) for side, half in (("width", "rx"), ("height", "ry"))
            )
            shape = {"center": [y, x], "width": width, "height": height, "rounded": look["type"] == "ellipse"}
            shape |= {"backgroundColor": look.get("fill"), "angle": look.get("angle", 0), "text": look.get("text", "")}
            self.drawings[name].append({} if look["type"] == "arrow" else shape)


def _read(text: str, reading: Reading) -> Puzzle | None:
    link = link_in(text)
    if text.lstrip().startswith("{") and '"formatVersion"' in text:
        source = json_object(text, in_link=False)
    elif link and re.fullmatch(r"(?:.+\.)?sudokumaker\.app", link.host):
        payload = re.search("[?&]puzzle=([^&#]*)", link.rest)
        if not payload:
            return None
        source = json_object(unpacked(payload[1].replace("-", "/")), in_link=True)
    else:
        return None
    puzzle = source.get("puzzle") or source.get("sudoku")
    if not isinstance(puzzle, dict):
        raise expected("SudokuMaker's 'puzzle'", puzzle)
    return _from_sudokumaker(puzzle, reading)


def _digits(source: Entry) -> range:
    if source.get("type") != "custom":
        return range(1, whole_number(source.get("size", 9), 1, LARGEST_SIZE, "a size") + 1)
    width, height, low, high = (
        whole_number(source.get(key, usual), least, LARGEST_SIZE, f"a {key}")
        for key, usual, least in (("width", 9, 1), ("height", 9, 1), ("minDigit", 1, 0), ("maxDigit", 9, 0))
    )
    if not width == height == high - low + 1:
        raise PuzzleError(
            f"it is {height}x{width} with digits {low} to {high}; expected a square, with one for each row"
        )
    return range(low, high + 1)


@contextmanager
def _refusing(name: str, reading: Reading) -> Iterator[None]:
    try:
        yield
    except PuzzleError as error:
        reading.refuse(name, f"{name!r:.40} cannot be read: {error}")
    except (LookupError, TypeError, AttributeError, ValueError):
        reading.refuse(name, f"{name!r} is not in the form that SudokuMaker writes")


def _from_sudokumaker(source: Entry, reading: Reading) -> Puzzle:
    digits = _digits(source)
    draft = _Draft(digits)
    size, data, names = draft.size, draft.data, []
    cells = [entry or {} for entry in items(source.get("cells"))]
    if len(cells) != size**2 or not all(isinstance(entry, dict) for entry in cells):
        raise PuzzleError(f"expected {size**2} cells")
    for rule in items(source.get("constraints")):
        if not isinstance(rule, dict) or not isinstance(rule.get("type"), int):
            raise expected("a constraint", rule)
        if rule.get("disabled"):
            continue
        number = rule["type"]
        name = _NAMES.get(number, f"constraint_{number}")
        names.append(name)
        with _refusing(name, reading):
            if number not in _NAMES:
                raise PuzzleError("it is not a rule that we know")
            if not reading.ignores(name):
                draft.add(name, rule)
    for name, rule in draft.unlifting:
        with _refusing(name, reading):
            draft.keep_negatives(name, rule)
    if source.get("type") == "custom" and "rows_and_columns" not in names:
        raise PuzzleError("its rows and columns may repeat digits, so it is no Sudoku")
    givens = {
        cell: digit_of(entry.get("value"), digits, f"{cell} to be a digit")
        for cell, entry in zip(draft.board.cells, cells, strict=True)
        if entry.get("given") and "givens" in names
    }
    data |= {"genre": "sudoku", "grid": str(Grid.of(size, size, givens.get))}
    data |= regions_key(draft.regions or {cell: cell.row - 1 for cell in draft.board.cells}, size)
    data |= {ours: str(source[theirs]) for theirs, ours in _HEADINGS.items() if source.get(theirs)}
    if all("value" in entry for entry in cells):
        add_answer([entry["value"] for entry in cells], digits, data)
    figures = figures_in(draft.drawings, size) | {Kind("cages", "", "cosmetic_cages"): draft.cages}
    return with_drawings(figures, data, reading)


SUDOKUMAKER = Format("sudokumaker", _read)
