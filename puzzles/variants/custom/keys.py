"""The `constraints` key, and how its entries are drawn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, groupby

from deducer import kit
from deducer.basics.bits import mask_of
from deducer.basics.board import Cell
from deducer.basics.words import capital, count, some
from deducer.model.variables import Json
from deducer.shapes import HUES, Cage, Caption, Line, Shape, Tone

from .._reading import blamed
from .base import Among, Constraint, Setting, rules_of
from .either import constraint_of
from .extra_cells import EXTRA_CELLS
from .groups import Added
from .lines import Paired, Read
from .machines import MACHINES
from .scope import Scope
from .tables import TABLES, few_pairs, usual_rule

MOST_CONSTRAINTS = 3000
_MOST_LINES, _MOST_CAPTIONS, _LONGEST_CAPTION = 30, 16, 200


class _Constraints(kit.Items[Constraint]):
    def read(self, raw: Json) -> tuple[Constraint, ...]:
        if isinstance(raw, list | tuple) and len(raw) > MOST_CONSTRAINTS:
            raise kit.PuzzleError(f"there are {len(raw)}, and the most is {MOST_CONSTRAINTS}")
        return super().read(raw)


CONSTRAINTS = _Constraints(
    "constraints", constraint_of, lambda it: it.write(), lambda it: f"{it.kind} {it.places[0]}", at=lambda *_: ()
)


@kit.addon(kit.DIGIT_ADDONS, CONSTRAINTS, TABLES, MACHINES, EXTRA_CELLS)
def constraints(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """The puzzle has rules of its own. They are named under the grid, and its file states them in full."""
    scope = Scope(puzzle, model)
    for name, constraint in CONSTRAINTS.named(puzzle[CONSTRAINTS]).items():
        with blamed(CONSTRAINTS, name):
            model.add(*rules_of(constraint, Setting(scope, name, is_sure=True)))
    model.mark(*_drawn(puzzle[CONSTRAINTS], scope))


def _drawn(constraints: Sequence[Constraint], scope: Scope) -> Iterator[Shape]:
    """Lines of one name share a colour. What no shape can say is said under the board."""
    lines: dict[tuple[str, str], list[Paired | Read]] = defaultdict(list)
    captions = []
    for constraint in constraints:
        cells = [place for place in constraint.places if isinstance(place, Cell)]
        if isinstance(constraint, Paired | Read):
            lines[constraint.kind, constraint.name].append(constraint)
        elif isinstance(constraint, Added) and _is_plain(constraint, cells):
            yield Cage(mask_of(cells), f"+{constraint.total}")
            captions.append("Digits in a cage marked + add up to its number, and may repeat")
        elif cells or not (isinstance(constraint, Among) and len(constraint.digits) == 1):
            captions.append(capital(constraint.saying(scope)))
    keys = []
    for alike, tone in zip(lines.values(), cycle(HUES), strict=False):
        shapes = [shape for line in alike for shape in _lines(line, tone)] if len(alike) <= _MOST_LINES else []
        yield from shapes
        keys.append(_key(alike, tone if shapes else None, scope))
    captions = list(dict.fromkeys([*keys, *captions]))
    for text in captions[:_MOST_CAPTIONS]:
        yield Caption(text if len(text) <= _LONGEST_CAPTION else f"{text[:_LONGEST_CAPTION]}...")
    if len(captions) > _MOST_CAPTIONS:
        yield Caption(f"The puzzle's file has {count(len(captions) - _MOST_CAPTIONS, 'more rule')}")


def _is_plain(constraint: Added, cells: Sequence[Cell]) -> bool:
    """Each of its cells is in the grid, counts once, and touches another."""
    touch = all(any(cell.distance(other) == 1 for other in cells) for cell in cells)
    return touch and len(set(cells)) == len(constraint.cells) and set(constraint.weights) == {1}


def _lines(constraint: Paired | Read, tone: Tone) -> Iterator[Line]:
    """Its stretches in the grid. A line that is read in order has an arrowhead."""
    is_read = isinstance(constraint, Read)
    line = constraint.line if isinstance(constraint, Read) else constraint.cells
    for _, stretch in groupby(line, lambda place: isinstance(place, Cell)):
        cells = tuple(cell for cell, _ in groupby(stretch) if isinstance(cell, Cell))
        if len(cells) > 1:
            yield Line(cells, tone, 0.07, arrowhead=is_read, meaning=f'"{constraint.name:.60}"')


def _key(alike: Sequence[Paired | Read], tone: Tone | None, scope: Scope) -> str:
    first = alike[0]
    starts = some(dict.fromkeys(scope.var(it.places[0]) for it in alike), 4)
    key = f'{capital(tone)} lines: "{first.name}"' if tone else f'Lines from {starts}: "{first.name}"'
    if not isinstance(first, Paired):
        return key
    pairs = scope.table(first.name).pairs
    if usual := usual_rule(pairs, scope.values_of(first.cells)):
        return f"{key}, where a digit {usual.words} {'each other' if first.is_group else 'the next'}"
    return f"{key}, where a pair is {few_pairs(pairs)}" if few_pairs(pairs) else key
