"""Region sum lines, which the borders of regions cut into stretches of one sum."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby, pairwise

from deducer import kit
from deducer.basics.bits import mask_of
from deducer.basics.board import Cell
from deducer.basics.words import capital, numbers
from deducer.model.variables import Fact
from deducer.rules.regions.equal_sizes import EqualSizes
from deducer.rules.sums.linear import CellSum
from deducer.shapes import Caption, Line, Shape

from ._reading import Path, blamed, clues, line_items, line_title, path_or_loop, shared_total
from .houses import outlined
from .region_clues import share_a_region

REGION_SUM_LINES = line_items("region_sum_lines", "region sum line", path_or_loop)


class Stretch(CellSum):
    """The part of a region sum line that lies in one region. The first stretch draws the line's `route`."""

    key: str
    route: Path = ()

    @property
    def clue(self) -> str:
        return self.key

    def claim(self, state: kit.State) -> str:
        total = self.total
        known = f", {state.value(total)}" if isinstance(total, kit.Var) and state.is_placed(total) else ""
        return f"{self} adds up to the line's sum{known}"

    def draw(self, state: kit.State) -> Iterable[Shape]:
        if not self.route:
            return
        yield Line(self.route, "blue")
        if isinstance(self.total, kit.Var) and state[self.total] != self.total.full:
            yield Caption(capital(f"{state.fact(self.total)}."))


def _stretch_title(cells: Path) -> str:
    return f"the stretch at {cells[0]}" if len(cells) == 1 else line_title("stretch", cells)


def _stretches(route: Path, model: kit.Model) -> list[Path]:
    homes: dict[Cell, object] = {cell: region for region in outlined(model) for cell in region.cells}
    for cell in route:
        if cell not in homes:
            raise kit.PuzzleError(f"{cell} is in no box or outlined region")
    stretches = [tuple(cells) for _, cells in groupby(route, homes.get)]
    if route[0] == route[-1]:  # a loop: its two ends are one stretch
        closing = stretches.pop()[:-1]
        opening = stretches.pop(0) if stretches else ()
        stretches.insert(0, closing + opening)
    return stretches


def _add_in_outlined_regions(model: kit.Model, name: str, route: Path) -> None:
    digits, stretches = model.layer(kit.Digits), _stretches(route, model)
    total = shared_total(model, name, stretches, line_title("region sum line", route))
    for cells in stretches:
        model.add(Stretch(digits, cells, _stretch_title(cells), total, name, route if cells is stretches[0] else ()))


def _stretches_from(start: int, route: Path, joins: list[Fact], longest: int) -> Iterator[tuple[Path, list[Fact]]]:
    """Each stretch that may start at a place on the line, with the walls and joins that would make it one.

    The empty one stands for none.
    """
    is_loop = route[0] == route[-1]
    if is_loop:
        cells = route[start:-1] + route[:start]
        onward = joins[start:] + joins[:start]
    else:
        cells, onward = route[start:], joins[start:]
    opening = []
    if start or is_loop:
        yield (), [joins[start - 1]]
        opening = [joins[start - 1].opposite]
    for length in range(1, min(len(cells), longest) + 1):
        closing = [onward[length - 1].opposite] if length <= len(onward) else []
        yield cells[:length], list(dict.fromkeys([*opening, *onward[: length - 1], *closing]))


def _length_words(cell: Cell, fact: Fact) -> str:
    if not fact.values:
        return f"no length is left for a stretch from {cell}"
    if fact.values == 1:
        return f"no stretch starts at {cell}"
    stretch = "any stretch" if fact.values & 1 else "the stretch"
    return f"{stretch} from {cell} has length {numbers(fact.values & ~1)}"


def _add_in_hidden_regions(model: kit.Model, name: str, route: Path) -> None:
    """Each cell has an unknown: the length of the stretch that starts there. Once that is known, it is a plain sum."""
    digits, cells = model.layer(kit.Digits), tuple(dict.fromkeys(route))
    joins = [share_a_region(model, *step) for step in pairwise(route)]
    total = shared_total(model, name, [cells[: digits.size]], line_title("region sum line", route))
    for start, cell in enumerate(cells):
        stretches = dict(_stretches_from(start, route, joins, digits.size))
        length = model.variable(
            f"{name} stretch {cell}",
            mask_of(map(len, stretches)),
            noun=f"the length of the stretch from {cell}",
            phrase=partial(_length_words, cell),
        )
        for stretch, borders in stretches.items():
            is_this_long = length.is_(len(stretch))
            if borders:
                outline = kit.Count(f"the outline of the stretch at {cell}", borders, len(borders), source=name)
                model.add(outline, only_if=is_this_long)
            if stretch:
                model.add(Stretch(digits, stretch, _stretch_title(stretch), total, name), only_if=is_this_long)
    model.mark(Line(route, "blue"))


@kit.addon(kit.DIGIT_ADDONS, REGION_SUM_LINES)
def region_sum_lines(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """The borders of the boxes or regions cut a blue line into stretches, which all have the same sum."""
    are_hidden = bool(model.rules_of(EqualSizes)) and not outlined(model)
    add_line = _add_in_hidden_regions if are_hidden else _add_in_outlined_regions
    for name, route in clues(REGION_SUM_LINES, puzzle[REGION_SUM_LINES], model.layer(kit.Digits), tuple):
        with blamed(REGION_SUM_LINES, name):
            add_line(model, name, route)
