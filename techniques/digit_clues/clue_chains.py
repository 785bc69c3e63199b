"""Alternating chains whose weak links may pass through a clue: a dot, a line, or the last two cells of a sum."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import CELLS, Cell, first_cell
from deducer.basics.words import listed
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, digit_grid
from deducer.rules.digits.pairs import rules_of, web
from deducer.rules.sums.linear import linear_sums

from ..latin._chain_text import along, by_sight, link_by_link
from ..latin._links import Node, Strong, both_ways, cell_links, chains_over, house_links, plain_clashes
from ..sums._open_sum import OpenSum, open_sum


class Reason(NamedTuple):
    """Why a digit in one cell rules out some of another. `words` go after `by`, and are empty within one cell."""

    rules: Sequence[Rule]
    facts: Sequence[Fact]
    words: str
    is_clue: bool


class Clues:
    def __init__(self, model: Model) -> None:
        self.grid = grid = model.view(DigitGrid)
        self.pairs = {cells: pair for view in web(model) for cells, pair in view.pairs.items()}
        self.pairs_of = {cell: pairs for view in web(model) for cell, pairs in view.pairs_of.items()}
        self.sums = [rule for rule in linear_sums(model) if rule not in model.conditions]
        self.variables = list(dict.fromkeys([*grid.variables, *(var for rule in self.sums for var in rule.variables)]))
        self.plane = grid.digits.board.all.bit_length()


class WeakLinks:
    """What each candidate rules out in one state."""

    def __init__(self, clues: Clues, state: State) -> None:
        self.clues, self.state, self.grid = clues, state, clues.grid
        self.sums_of: dict[Cell, dict[Cell, OpenSum]] = defaultdict(dict)
        for rest in (open_sum(rule, state) for rule in clues.sums):
            if len(rest.terms) == rest.cells.bit_count() == 2:
                one, other = (first_cell(var.cells) for var in rest.variables)
                self.sums_of[one][other] = self.sums_of[other][one] = rest

    def clashes(self, node: Node) -> int:
        """As `plain_clashes`, with those of the clues."""
        cell, digits = first_cell(node.cells), self.grid.digits
        kept = [(pair.other, pair.partners[node.digit]) for pair in self.clues.pairs_of.get(cell, ())]
        kept += [(other, _balancing(rest, node)) for other, rest in self.sums_of[cell].items()]
        return plain_clashes(self.grid, self.state, node, True) | union(
            other.bit << digit * self.clues.plane
            for other, values in kept
            for digit in bits(self.state[digits[other]] & ~values)
        )

    def reason(self, node: Node, target: Cell, digit: int) -> Reason:
        cell = first_cell(node.cells)
        if cell == target:
            return Reason((), (), "", False)
        if digit == node.digit and self.grid.peers[cell] & target.bit:
            rule = self.grid.sight(cell, target)
            return Reason([rule], (), rule.name, False)
        if (pair := self.clues.pairs.get((cell, target))) and not pair.partners[node.digit] >> digit & 1:
            rules = rules_of(pair.grounds(1 << node.digit, 1 << digit))
            return Reason(rules, (), listed(rules), True)
        rest = self.sums_of[cell][target]
        placed = [self.state.fact(var) for var in rest.settled]
        return Reason(rest.rule.grounds, placed, f"{rest.rule} ({rest.equation})", True)


def _balancing(rest: OpenSum, node: Node) -> Values:
    """The digit, if any, that a sum of two open cells then needs in the other."""
    own, other = rest.terms if rest.variables[0].cells == node.cells else reversed(rest.terms)
    needed = rest.constant - own.weight * node.digit
    return mask_of(digit for digit in rest.digits.values if other.weight * digit == needed)


def _clues(model: Model) -> list[Clues]:
    return [view for _ in digit_grid(model) if (view := Clues(model)).pairs or view.sums]


@technique(on=_clues, difficulty=7.2)
def clue_chain(clues: Clues, state: State) -> Iterator[Deduction]:
    """An alternating chain in which a digit may also rule out the next candidate through a clue: a dot, a line, the
    lack of a mark, or a sum with two open cells.
    """
    grid, weak = clues.grid, WeakLinks(clues, state)
    arcs = both_ways(house_links(grid, state) + cell_links(grid, state))
    clashes = {node: weak.clashes(node) for node in dict.fromkeys(arc.on for arc in arcs)}
    starting: dict[int, list[int]] = defaultdict(list)
    for number, ((digit, cells), _, _) in enumerate(arcs):
        starting[first_cell(cells) + digit * clues.plane].append(number)
    onward = {node: [number for bit in bits(struck) for number in starting[bit]] for node, struck in clashes.items()}
    # Through a clue, even the two ends of one link can clash with the same candidate.
    singles = [[arc] for arc in arcs if arc.off < arc.on and clashes[arc.off] & clashes[arc.on]]
    for chain in singles or chains_over(arcs, clashes, [onward[arc.on] for arc in arcs]):
        yield from _step(weak, chain, clashes[chain[0].off] & clashes[chain[-1].on])


def _step(weak: WeakLinks, chain: Sequence[Strong], targets: int) -> Iterator[Deduction]:
    grid, start, end = weak.grid, chain[0].off, chain[-1].on
    steps = {
        (link.on, following.off): weak.reason(link.on, first_cell(following.off.cells), following.off.digit)
        for link, following in pairwise(chain)
    }
    reasons, losses = list(steps.values()), defaultdict[tuple[Cell, str], Values](int)
    either = grid.digits[first_cell(end.cells)].within(1 << start.digit | 1 << end.digit)
    if start.cells == end.cells and weak.state.is_news(either):
        conclusions = [either]
    else:
        for digit, number in (divmod(bit, weak.clues.plane) for bit in bits(targets)):
            reasons += (both := [weak.reason(node, CELLS[number], digit) for node in (start, end)])
            losses[CELLS[number], listed(dict.fromkeys(one.words for one in both if one.words), "or")] |= 1 << digit
        conclusions = [grid.digits[cell].without(gone) for (cell, _), gone in losses.items()]

    def aside(true: Node, false: Node) -> str:
        return f", by {steps[true, false].words}," if steps[true, false].is_clue else by_sight(grid, true, false)

    @later
    def text() -> str:
        if not losses:
            return f"{link_by_link(chain, aside)} So {conclusions[0]}, and nothing else."
        lost = "; and ".join(f"{fact}, by {words}" for fact, (_, words) in zip(conclusions, losses, strict=True))
        return f"{link_by_link(chain, aside)} So {start}, or {end}. Either way {lost}."

    if any(reason.is_clue for reason in reasons):
        yield along(
            grid,
            chain,
            conclusions,
            rules=[rule for reason in reasons for rule in reason.rules],
            facts=list(dict.fromkeys(fact for reason in reasons for fact in reason.facts)),
            text=text,
            difficulty=round(7.2 + 0.1 * max(len(chain) - 2, 0), 1),
        )
