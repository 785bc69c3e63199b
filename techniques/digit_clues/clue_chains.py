"""Alternating chains whose weak links may pass through a clue: a dot, a line, or one with few ways left."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from deducer.basics.bits import bits, highest, union
from deducer.basics.board import Cell, first_cell
from deducer.basics.words import listed
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import digit_grid
from deducer.rules.digits.pairs import rules_of, web
from deducer.rules.digits.ways import Candidates, listed_ways

from ..latin._chain_text import along, by_sight, link_by_link
from ..latin._links import Node, Strong, both_ways, cell_links, chains_over, house_links
from ._clue_ways import ClueWays, Implications, clue_ways


class WeakReason(NamedTuple):
    """Why a digit in one cell rules out some of another. `words` go after `by`, and are empty within one cell."""

    rules: Sequence[Rule]
    facts: Sequence[Fact]
    words: str
    is_clue: bool


class Clues:
    """All that a weak link may pass through."""

    def __init__(self, model: Model) -> None:
        self.ways = model.view(ClueWays)
        self.grid, self.variables = self.ways.grid, self.ways.variables
        self.pairs = {cells: pair for view in web(model) for cells, pair in view.pairs.items()}
        self.pairs_of = {cell: pairs for view in web(model) for cell, pairs in view.pairs_of.items()}


class WeakLinks:
    """What each candidate rules out in one state. A pair of tied cells is easier to follow than the ways of a clue."""

    def __init__(self, clues: Clues, state: State, *, by_ways: bool) -> None:
        self.clues, self.grid = clues, clues.grid
        self.state = state
        self._by_ways = by_ways
        self.implied = state.memo(Implications, clues.ways)

    def clashes(self, node: Node) -> Candidates:
        cell, view = first_cell(node.cells), self.clues.ways
        pairs = self.clues.pairs_of.get(cell, ())
        tied = (view.at(pair.other.bit, self.state[pair.other_var] & ~pair.partners[node.digit]) for pair in pairs)
        own = self.implied[cell, node.digit] if self._by_ways else view.strikes(cell, node.digit) & self.implied.left
        return own | union(tied)

    def reason(self, node: Node, target: Cell, digit: int) -> WeakReason:
        cell = first_cell(node.cells)
        if cell == target:
            return WeakReason((), (), "", False)
        if digit == node.digit and self.grid.peers[cell] & target.bit:
            rule = self.grid.sight(cell, target)
            return WeakReason([rule], (), rule.name, False)
        pair = self.clues.pairs.get((cell, target))
        if pair and not pair.partners[node.digit] >> digit & 1:
            rules = rules_of(pair.grounds(1 << node.digit, 1 << digit))
            return WeakReason(rules, (), listed(rules), True)
        clue, ways, rules = self.implied.through((cell, node.digit), self.clues.ways.bit(target, digit))
        rest = listed_ways([way.without(cell) for way in ways])
        return WeakReason(rules, clue.facts, f"{clue.short_name} (with only {rest} left)", True)


def _clues(model: Model) -> list[Clues]:
    return [Clues(model) for _ in digit_grid(model) if web(model) or clue_ways(model)]


@technique(on=_clues, difficulty=7.2)
def clue_chain(clues: Clues, state: State) -> Iterator[Deduction]:
    """An alternating chain in which a digit may also rule out the next candidate through a clue: a dot, a line, the
    lack of a mark, or a sum, quadruple or numbered room that it leaves at most three ways to meet.
    """
    arcs = both_ways(house_links(clues.grid, state) + cell_links(clues.grid, state))
    by_pairs = list(_chains(WeakLinks(clues, state, by_ways=False), arcs)) if clues.pairs else []
    return iter(by_pairs) if by_pairs else _chains(WeakLinks(clues, state, by_ways=True), arcs)


def _chains(weak: WeakLinks, arcs: Sequence[Strong]) -> Iterator[Deduction]:
    clashes = {node: weak.clashes(node) for node in dict.fromkeys(arc.on for arc in arcs)}
    starting: dict[int, list[int]] = defaultdict(list)
    for number, arc in enumerate(arcs):
        candidate = weak.clues.ways.bit(first_cell(arc.off.cells), arc.off.digit)
        starting[highest(candidate)].append(number)
    onward = {node: [number for bit in bits(struck) for number in starting[bit]] for node, struck in clashes.items()}
    # Through a clue, even the two ends of one link can clash with the same candidate.
    singles = [[arc] for arc in arcs if arc.off < arc.on and clashes[arc.off] & clashes[arc.on]]
    for chain in singles or chains_over(arcs, clashes, [onward[arc.on] for arc in arcs]):
        yield from _step(weak, chain, clashes[chain[0].off] & clashes[chain[-1].on])


def _step(weak: WeakLinks, chain: Sequence[Strong], targets: Candidates) -> Iterator[Deduction]:
    grid, start, end = weak.grid, chain[0].off, chain[-1].on
    steps = {
        (link.on, following.off): weak.reason(link.on, first_cell(following.off.cells), following.off.digit)
        for link, following in pairwise(chain)
    }
    reasons = list(steps.values())
    losses: dict[tuple[Cell, str], Values] = defaultdict(int)  # by cell, and by the words that say why
    either = grid.digits[first_cell(end.cells)].within(1 << start.digit | 1 << end.digit)
    if start.cells == end.cells and weak.state.is_news(either):
        conclusions = [either]
    else:
        for cell, digit in weak.clues.ways.each(targets):
            from_the_ends = [weak.reason(node, cell, digit) for node in (start, end)]
            reasons += from_the_ends
            why = listed(dict.fromkeys(reason.words for reason in from_the_ends if reason.words), "or")
            losses[cell, why] |= 1 << digit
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
