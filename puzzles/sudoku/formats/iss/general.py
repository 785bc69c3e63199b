"""The constraints that have no key of ours, as entries of `constraints`.

So too the usual ones where their keys will not do: on extra cells, inside an `Or`, or with a cell that counts twice.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

from deducer.kit import DOWN, LEFT, RIGHT, UP, Cell, PuzzleError
from deducer.kit.fields import expected, whole_number

from ....variants.custom.base import Among, Constraint
from ....variants.custom.either import AnyOf
from ....variants.custom.groups import Added, Alike, Holding, Varied
from ....variants.custom.lines import Matched, Paired, Read
from ....variants.custom.machines import Machine
from ....variants.custom.notation import BREAK, Place
from ....variants.custom.tables import Pairs, pairs_that, usual_pairs
from ..fpuzzles import digit_of
from .codes import machine_of, pairs_of, pattern_of
from .layout import Layout
from .outside import OUTSIDE, outside_machine
from .places import Places
from .syntax import Node, named_lines

Args = Sequence[str]
Constraints = Iterator[Constraint]
DOTS = {
    "WhiteDot": ("white dot", "difference", 1),
    "BlackDot": ("black dot", "ratio", 2),
    "GreaterThan": ("greater than", "falling", 0),
    "X": ("X", "sum", 10),
    "V": ("V", "sum", 5),
}
_INWARD = {"left": RIGHT, "right": LEFT, "top": DOWN, "bottom": UP}
_MOST_CODE = 200_000
"""Characters of machines in all. Written out, more would be too large a file to read back."""


def _integer(text: str) -> int:
    size = whole_number(text.removeprefix("-"), 0, 10_000, "a number")
    return -size if text.startswith("-") else size


def _once_each(places: tuple[Place, ...]) -> tuple[Place, ...]:
    if len(set(places)) < len(places):
        raise PuzzleError("it counts a cell more than once, and our rule does not")
    return places


def _balance(one: Sequence[Place], other: Sequence[Place]) -> Added:
    return Added((*one, *other), (1,) * len(one) + (-1,) * len(other), 0)


class General:
    """Turns constraints into ours, and gathers the tables and machines that they name."""

    def __init__(self, places: Places, layout: Layout) -> None:
        self.places, self.layout, self.values = places, layout, places.values
        self.tables: dict[str, Pairs] = {}
        self.machines: dict[str, Machine] = {}
        self._names: dict[tuple[str, object], str] = {}
        self._code_read = 0

    def constraints(self, node: Node) -> list[Constraint]:
        if node.name not in SAYABLE:
            raise PuzzleError("we read it only where it always holds, on cells of the grid")
        first, *rest = node.args or [""]
        return list(SAYABLE[node.name](self, node.name, first, rest))

    def table(self, name: str, pairs: Pairs) -> str:
        """Its name in the file, where no two share one."""
        if (name, pairs) not in self._names:
            self._names[name, pairs] = own = _free_name(name, "table", self.tables)
            self.tables[own] = pairs
        return self._names[name, pairs]

    def _usual(
        self, name: str, kind: str, number: int, cells: Sequence[Place], *, is_group: bool = False
    ) -> Constraints:
        if len(cells) > 1:
            table = self.table(name, usual_pairs(kind, number, tuple(self.values)))
            yield Paired(table, _once_each(tuple(cells)) if is_group else tuple(cells), is_group)

    def pair(self, kind: str, code: str, items: Args) -> Constraints:
        pairs, is_group = pairs_of(code, self.values, is_legacy=kind.startswith("Binary")), kind.endswith("X")
        if is_group and any((b, a) not in pairs for a, b in pairs):
            raise PuzzleError("its table depends on the order of a pair")
        for name, line in named_lines(items):
            cells = self.places.all(line)
            if len(cells) > 1:
                yield Paired(self.table(name, pairs), _once_each(cells) if is_group else cells, is_group)

    def nfa(self, _: str, code: str, items: Args) -> Constraints:
        for name, line in named_lines(items):
            if (name, code) not in self._names:
                self._code_read += len(code) + 100
                if self._code_read > _MOST_CODE:
                    raise PuzzleError("its machines are too large")
                self._names[name, code] = own = _free_name(name, "machine", self.machines)
                self.machines[own] = machine_of(code, own, self.values)
            self.places.all([item for item in line if item != "-"])
            cells = tuple(BREAK if item == "-" else self.places.place(item) for item in line)
            yield Read(self._names[name, code], cells)

    def regex(self, _: str, code: str, items: Args) -> Constraints:
        pattern = pattern_of(code)
        for is_line, line in groupby(items, bool):
            if is_line:
                yield Matched(pattern, self.places.all(list(line)))

    def sum(self, _: str, first: str, rest: Args) -> Constraints:
        total, has_weights, weights = first.partition("_=_")
        cells = self.places.all(rest)
        times = tuple(map(_integer, weights.split("_"))) if has_weights else (1,) * len(cells)
        if len(times) != len(cells):
            raise PuzzleError(f"it has {len(cells)} cells and {len(times)} coefficients")
        yield Added(cells, times, _integer(total))

    def same_values(self, _: str, first: str, rest: Args) -> Constraints:
        cells = self.places.all(rest)
        size, left_over = divmod(len(cells), whole_number(first, 1, len(cells), "a number of sets"))
        if left_over:
            raise PuzzleError(f"its {len(cells)} cells do not make {first} sets")
        groups = tuple(dict.fromkeys(_once_each(cells[at : at + size]) for at in range(0, len(cells), size)))
        if len(groups) > 1:
            yield Alike(groups)

    def count_distinct(self, _: str, first: str, rest: Args) -> Constraints:
        yield Varied(tuple(dict.fromkeys(self.places.all(rest))), self.places.place(first))

    def contain(self, kind: str, first: str, rest: Args) -> Constraints:
        digits = tuple(sorted(digit_of(word, self.values) for word in first.split("_")))
        yield Holding(_once_each(self.places.all(rest)), digits, kind == "ContainExact")

    def given(self, _: str, first: str, rest: Args) -> Iterator[Among]:
        for name, *words in (entry.split("_") for entry in filter(None, [first, *rest])):
            yield Among(self.places.place(name), tuple(sorted({digit_of(word, self.values) for word in words})))

    def quad(self, _: str, first: str, rest: Args) -> Constraints:
        corner = self.places.place(first)
        if not isinstance(corner, Cell):
            raise expected("a cell of the grid", first)
        cells = tuple(self.places.board.cell(str(corner.step(way))) for way in (0, RIGHT, DOWN, DOWN + RIGHT))
        if rest:
            yield Holding(cells, tuple(sorted(digit_of(word, self.values) for word in rest)), False)

    def cage(self, _: str, first: str, rest: Args) -> Constraints:
        """A cell that is listed twice adds twice, but need not differ from itself."""
        cells = self.places.all(rest)
        if total := _integer(first):
            yield Added(cells, (1,) * len(cells), total)
        yield from self.all_different("", rest[0], rest[1:])

    def all_different(self, _: str, first: str, rest: Args) -> Constraints:
        cells = tuple(dict.fromkeys(self.places.all([first, *rest])))
        if len(cells) > 1:
            yield Varied(cells, None)

    def arrow(self, _: str, first: str, rest: Args) -> Constraints:
        yield _balance(self.places.all(rest), [self.places.place(first)])

    def double_arrow(self, _: str, first: str, rest: Args) -> Constraints:
        yield _balance(self.places.all(rest[:-1]), self.places.all([first, *rest[-1:]]))

    def pill_arrow(self, _: str, first: str, rest: Args) -> Constraints:
        length = whole_number(first, 2, 3, "the length of a pill")
        line, pill = self.places.all(rest[length:]), self.places.all(self.places.in_order(rest[:length]))
        yield Added((*line, *pill), (1,) * len(line) + (-100, -10, -1)[-length:], 0)
        if self.values[-1] > 9:
            yield from (Among(cell, tuple(range(self.values[0], 10))) for cell in pill[1:])

    def equal_sum(self, _: str, first: str, rest: Args) -> Constraints:
        if not all("".join([first, *rest]).split("-")):
            raise PuzzleError("one of its groups is empty")
        groups = [self.places.all(list(part)) for is_gap, part in groupby([first, *rest], "-".__eq__) if not is_gap]
        return (_balance(one, other) for one, other in pairwise(groups))

    def region_sum_line(self, _: str, first: str, rest: Args) -> Constraints:
        cells = self.places.all([first, *rest])
        if self.layout.is_chaos or not all(isinstance(cell, Cell) for cell in cells):
            raise PuzzleError("we read it only on cells of the grid, and not with 'ChaosConstruction'")
        region_of: dict[Place, object] = {cell: region for region in self.layout.outlined for cell in region}
        stretches = [list(stretch) for _, stretch in groupby(cells, region_of.get)]
        return (_balance(one, other) for one, other in pairwise(stretches))

    def zipper(self, _: str, first: str, rest: Args) -> Constraints:
        cells = self.places.all([first, *rest])
        half = len(cells) // 2
        pairs = list(zip(cells[:half], reversed(cells), strict=False))
        if len(cells) % 2:
            return (_balance(pair, [cells[half]]) for pair in pairs)
        return (_balance(one, other) for one, other in pairwise(pairs))

    def thermo(self, _: str, first: str, rest: Args) -> Constraints:
        return self._usual("thermometer", "rising", 0, self.places.all([first, *rest]))

    def whisper(self, _: str, first: str, rest: Args) -> Constraints:
        if first[:1].isalpha():  # older links leave the difference out
            first, rest = "5", [first, *rest]
        gap = whole_number(first, 0, 99, "a difference")
        return self._usual(f"whisper {gap}", "gap", gap, self.places.all(rest))

    def renban(self, _: str, first: str, rest: Args) -> Constraints:
        cells = self.places.all([first, *rest])
        return self._usual(f"renban of {len(cells)}", "near", len(cells), cells, is_group=True)

    def palindrome(self, _: str, first: str, rest: Args) -> Constraints:
        cells = self.places.all([first, *rest])
        mirrored = zip(cells[: len(cells) // 2], reversed(cells), strict=False)
        return (Alike(((one,), (other,))) for one, other in mirrored if one != other)

    def modular(self, _: str, first: str, rest: Args) -> Constraints:
        modulus, cells = whole_number(first, 1, 99, "a modulus"), self.places.all(rest)
        yield from self._usual(f"modular {modulus}", "other remainder", modulus, cells[:modulus], is_group=True)
        for start in range(modulus):
            yield from self._usual(f"modular {modulus} repeat", "same remainder", modulus, cells[start::modulus])

    def entropic(self, _: str, first: str, rest: Args) -> Constraints:
        if self.values != range(1, 10):
            raise PuzzleError("it needs the digits 1 to 9")
        cells = self.places.all([first, *rest])
        table = self.table("entropic", pairs_that(lambda a, b: (a - 1) // 3 != (b - 1) // 3, self.values))
        for start in range(max(len(cells) - 2, 1) if rest else 0):
            yield Paired(table, _once_each(cells[start : start + 3]), True)

    def between(self, _: str, first: str, rest: Args) -> Constraints:
        cells = _once_each(self.places.all([first, *rest]))
        if len(cells) > 2:
            end, *inner, other_end = cells
            options = [
                tuple(part for cell in inner for part in self._usual("between", "rising", 0, (low, cell, high)))
                for low, high in ((end, other_end), (other_end, end))
            ]
            yield AnyOf(tuple(options))

    def lockout(self, _: str, first: str, rest: Args) -> Constraints:
        gap, cells = whole_number(first, 1, 99, "a difference"), _once_each(self.places.all(rest))
        if len(cells) < 2:
            raise PuzzleError("it needs two ends")
        end, *inner, other_end = cells
        yield from self._usual(f"lockout {gap}", "gap", gap, (end, other_end))
        for cell in inner:
            below = [part for it in (end, other_end) for part in self._usual("lockout", "rising", 0, (cell, it))]
            above = [part for it in (end, other_end) for part in self._usual("lockout", "rising", 0, (it, cell))]
            yield AnyOf((tuple(below), tuple(above)))

    def counting_circles(self, _: str, first: str, rest: Args) -> Constraints:
        """Each digit is in no circle, or in as many as it says."""
        cells = _once_each(self.places.all([first, *rest]))
        for digit in self.values:
            absent = tuple(Among(cell, tuple(it for it in self.values if it != digit)) for cell in cells)
            if 0 < digit <= len(cells):
                yield AnyOf((absent, (Holding(cells, (digit,) * digit, True),)))
            else:
                yield from absent

    def outside(self, kind: str, first: str, rest: Args) -> Constraints:
        size = self.layout.size
        if self.values != range(1, size + 1):
            raise PuzzleError(f"as an option, it needs the digits 1 to {size}")
        args = ["".join(rest), first] if kind == "Sandwich" else [first, *rest]
        for side, _, cell, text in self.layout.ends(*args):
            clue = whole_number(text, int(kind != "Sandwich"), size * size, "a clue")
            name = f"{OUTSIDE[kind][0]} {clue}"
            if (name, clue) not in self._names:
                self._names[name, clue] = own = _free_name(name, "machine", self.machines)
                self.machines[own] = outside_machine(kind, own, size, clue)
            yield Read(self._names[name, clue], tuple(self.layout.board.ray(cell, _INWARD[side])))

    def little_killer(self, _: str, first: str, rest: Args) -> Constraints:
        cell = self.places.place("".join(rest))
        if not isinstance(cell, Cell):
            raise expected("a cell of the grid", cell)
        _, way = self.layout.diagonal_from(cell)
        cells = (cell, *self.layout.board.ray(cell, way))
        yield Added(cells, (1,) * len(cells), whole_number(first, 1, 10_000, "a sum"))

    def dot(self, kind: str, first: str, rest: Args) -> Constraints:
        self.places.all([first, *rest])
        ties = list(self.places.touching([first, *rest]))
        if not ties:
            raise PuzzleError("no two of its cells share an edge")
        for tie in ties:
            yield from self._usual(*DOTS[kind], tie)


def _free_name(name: str, noun: str, taken: dict[str, Pairs] | dict[str, Machine]) -> str:
    own, number = name or f"{noun} {len(taken) + 1}", len(taken)
    while own in taken:
        number += 1
        own = f"{name or noun} ({number})"
    return own


_Reader = Callable[[General, str, str, Args], Constraints]
KEYLESS: dict[str, _Reader] = {
    **dict.fromkeys(("Pair", "PairX", "Binary", "BinaryX"), General.pair),
    **dict.fromkeys(("ContainExact", "ContainAtLeast"), General.contain),
    "NFA": General.nfa,
    "Regex": General.regex,
    "Sum": General.sum,
    "SameValues": General.same_values,
    "CountDistinct": General.count_distinct,
}
ADDING: dict[str, _Reader] = {
    "Cage": General.cage,
    "AllDifferent": General.all_different,
    "Arrow": General.arrow,
    "DoubleArrow": General.double_arrow,
    "EqualSum": General.equal_sum,
    "Zipper": General.zipper,
}
"""Our keys for these take each cell once."""
SAYABLE: dict[str, _Reader] = {
    **KEYLESS,
    **ADDING,
    **dict.fromkeys(DOTS, General.dot),
    **dict.fromkeys(OUTSIDE, General.outside),
    "LittleKiller": General.little_killer,
    "Given": General.given,
    "Quad": General.quad,
    "PillArrow": General.pill_arrow,
    "RegionSumLine": General.region_sum_line,
    "Thermo": General.thermo,
    "Whisper": General.whisper,
    "Renban": General.renban,
    "Palindrome": General.palindrome,
    "Modular": General.modular,
    "Entropic": General.entropic,
    "Between": General.between,
    "Lockout": General.lockout,
    "CountingCircles": General.counting_circles,
}
